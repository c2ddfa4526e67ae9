"""What the rule sets that rate event by event share."""
