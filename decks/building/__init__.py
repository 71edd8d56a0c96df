"""What a deck builder needs to know about a deck: whether it is legal, and whether it is wise. Pure."""
