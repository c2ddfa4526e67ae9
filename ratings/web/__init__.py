"""What the pages of every audience share: paging, charts, forms and template tags."""
