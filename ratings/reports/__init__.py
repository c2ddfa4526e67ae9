"""A report's whole life, from the upload to its games on record, and back."""
