"""Rating one period from files alone, as the `rate` command does. No Django."""
