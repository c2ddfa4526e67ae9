"""How mail and feeds write a rating's move from one list to another."""

from django.utils.translation import gettext

from ratings.web.templatetags.figures import signed


def rating_move(old: int | None, new: int | None) -> str:
    """Write “1700 → 1712 (+12)”."""
    if old and new:
        return f"{old} → {new} ({signed(new - old)})"
    return " → ".join(str(rating or gettext("unrated")) for rating in (old, new))
