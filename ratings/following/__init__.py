"""Following a player by mail, with no account."""
