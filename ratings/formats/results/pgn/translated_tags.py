"""The names that programs and people give the basic tags in other languages."""

_NAMES = {
    "event": "evento torneo gara dati evenement événement toernooi tournoi turnier torneio турнир",
    "site": "luogo sito plaats lieu ort lugar local место",
    "date": "data datum fecha дата anno jaar année annee jahr año ano год",
    "round": "turno ronde runde ronda rodada тур",
    "white": "bianco wit blanc blancs weiss weiß blancas brancas białe белые",
    "black": "nero zwart noir noirs schwarz negras pretas czarne черные чёрные",
    "result": "risultato uitslag resultaat résultat resultat ergebnis resultado wynik результат",
}
"""The preferred first, as a whole date is to a year."""
_TAG_OF = {name: tag for tag, names in _NAMES.items() for name in names.split()}
_DRAWS = {"patta", "pari", "x", "tablas", "empate", "ничья"}


def add_standard_tags(tags: dict[str, str]) -> None:
    """Add the standard name of each translated tag, unless the game has that tag too."""
    if not _TAG_OF.keys().isdisjoint(tags):
        for name, tag in _TAG_OF.items():
            if name in tags:
                tags.setdefault(tag, tags[name])
    if tags.get("result", "").lower() in _DRAWS:
        tags["result"] = "draw"
