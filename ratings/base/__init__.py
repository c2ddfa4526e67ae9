"""What all the records share: the federation, files, jobs, locks and the log of changes."""
