"""The rule set `icu`: the Irish Chess Union, rated event by event."""
