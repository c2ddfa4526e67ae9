"""Reading result files into events. `reading.read_results` is the entry point."""
