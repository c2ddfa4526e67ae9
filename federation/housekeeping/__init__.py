"""Clearing what is no record, so that the database grows only with the records."""
