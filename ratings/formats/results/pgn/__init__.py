"""PGN and PDN."""
