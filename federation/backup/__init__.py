"""One file with all the records, which restores on either database and in any later release."""
