"""Removing a person's name and birth data everywhere. Their games and figures stay."""

from ratings.members.erasing.person import erase_guest, erase_person

__all__ = ["erase_guest", "erase_person"]
