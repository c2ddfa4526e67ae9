"""For staff: the admin, the commands, and actions that span apps."""
