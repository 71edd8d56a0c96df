from campaigns.world.admin import chat, images, pages

__all__ = ["chat", "images", "pages"]
