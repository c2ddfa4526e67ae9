"""For staff: the admin pages, their jobs, the commands and the demo."""
