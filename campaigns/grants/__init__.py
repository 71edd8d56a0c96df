"""OAuth: a program gets a token that a player approves, by the device flow or by an authorization code."""
