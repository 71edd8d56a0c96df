"""The Table: a pure wrapper round any game. It owns the lobby, seats, clocks, pause, skipping and undo."""
