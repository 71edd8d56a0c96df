"""The campaign's own rule book: what the group has voted to play by, beyond any game."""
