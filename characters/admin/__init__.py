from characters.admin import cast

__all__ = ["cast"]
