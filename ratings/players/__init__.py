"""Players, clubs, memberships, outside ratings and privacy."""
