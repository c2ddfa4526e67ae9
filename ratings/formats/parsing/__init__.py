"""What all readers share: text, tables, dates, scores and time controls."""
