"""A campaign's history for reading: timeline, recaps, standings, search and the public link."""
