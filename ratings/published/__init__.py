"""What anyone may read of lists, players and tournaments, for the pages and the API alike."""
