"""Deck lists as people paste, save and share them: text, CSV and JSON. Pure."""
