"""A fourth game, built by docs/adding-a-game.md alone. The tests of the Table and the write path play it."""
