"""Writing an accepted report into the records, and taking it out again."""
