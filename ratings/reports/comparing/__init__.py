"""A report's games beside those on record: earlier versions, and copies."""
