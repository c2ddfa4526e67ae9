"""Gathering a rating date's inputs from the records, and running the engine on them."""
