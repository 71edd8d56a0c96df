from campaigns.world.admin import chat, images, pages, pins

__all__ = ["chat", "images", "pages", "pins"]
