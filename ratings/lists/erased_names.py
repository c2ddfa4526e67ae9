"""The digests by which an erased name is recognised in an old file."""

import hashlib
from collections.abc import Iterable

from ratings.lists.models import ErasedName
from ratings.names.folding import name_key


def name_digest(name: str) -> str:
    return hashlib.sha256(f"erased name: {name_key(name)}".encode()).hexdigest()


def erased_among(names: Iterable[str]) -> dict[str, int | None]:
    """Map those of the names that were erased to their player's id, or to None for a guest."""
    players = dict(ErasedName.objects.values_list("digest", "player"))
    digests = {name: name_digest(name) for name in names} if players else {}
    return {name: players[digest] for name, digest in digests.items() if digest in players}
