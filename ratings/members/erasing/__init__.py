"""Remove a person's name and birth data everywhere. Their games and figures stay."""
