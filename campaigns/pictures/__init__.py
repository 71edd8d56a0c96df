"""Portraits, put together from the SVG parts in `art/`."""
