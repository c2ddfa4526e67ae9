"""The small words that open a surname, such as “van” and “de”, and tell nobody apart."""

from collections.abc import Iterable

PARTICLES = frozenset(
    (
        *("van", "vd", "vande", "vanden", "vander", "de", "den", "der", "het", "ten", "ter", "te"),
        *("von", "le", "la", "du", "des", "di", "da", "del", "della", "dos", "el"),
    )
)


def without_particles(words: Iterable[str]) -> list[str]:
    return [word for word in words if word not in PARTICLES]
