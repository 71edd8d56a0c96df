"""Portraits and other small pictures, put together from the SVG parts in `art/`."""
