"""Tables of games or of placings."""
