"""The desk's long work, which runs as jobs."""
