"""The rule set `uschess`: US Chess, rated event by event."""
