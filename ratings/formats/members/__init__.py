"""Reading files of members. `reading.read_members` is the entry point."""
