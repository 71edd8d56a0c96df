from characters.admin import cast, records

__all__ = ["cast", "records"]
