"""A page's body: Markdown as Obsidian writes it. Nothing here reads the database."""
