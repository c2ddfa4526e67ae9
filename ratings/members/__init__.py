"""Actions on members that span apps: importing, merging and erasing."""
