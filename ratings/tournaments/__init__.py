"""Tournaments, their games and reports as records, and what staff may change of them."""
