"""The built-in rule sets that fit in one file each."""
