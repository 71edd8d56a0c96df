from campaigns.world.models.images import Image, ImageFile

__all__ = ["Image", "ImageFile"]
