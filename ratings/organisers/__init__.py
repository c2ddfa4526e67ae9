"""For organisers: accounts, upload and preview."""
