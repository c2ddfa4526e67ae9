"""An index of a long edition by what it does not store: names, sexes and birth years."""
