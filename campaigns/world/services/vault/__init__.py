"""Importing and exporting pages as a zip of Markdown notes, such as an Obsidian vault."""
