"""Tournaments, reports, games, matching and review.

A report's way: `receiving`, `details` and `settling` make the draft; `preview`, `send_report` and
`accept_report` are in `ratings.lists.reports`, which adds what the lists know; `returning` takes
it back. `voiding` and `amending` change accepted games, and `access` says who may see what.
"""
