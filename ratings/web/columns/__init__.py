"""“Name the columns”: the one page on which anyone says how their table is read."""
