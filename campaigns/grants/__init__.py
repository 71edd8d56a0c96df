"""The device flow of RFC 8628: a program gets a token by a link that a player approves."""
