"""What the pages of every audience share: paging, charts, crosstables, rate limits and tags."""
