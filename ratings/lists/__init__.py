"""Rating lists, rating dates, editions, computing, publishing and sheets."""
