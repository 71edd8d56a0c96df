"""The OpenAPI file: what drf-spectacular cannot work out by itself."""
