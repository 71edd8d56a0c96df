"""A newcomer's way in: a practice table in one click, and a demo campaign to look round."""
