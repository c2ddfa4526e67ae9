"""Who may sign in, and how: passwords, second factors, tokens, invitations and groups."""
