"""Invented people and towns, put together from common parts."""

from random import Random

WOMEN = """Agathe Amélie Anke Annelies Aurore Britt Camille Céline Chloé Elke Élodie Emma Fien
Greet Hanne Ilse Inès Jolien Juliette Karen Lara Leen Lotte Louise Maëlle Margaux Marijke Mila
Nadia Nele Noor Odile Roos Saartje Sofie Tine Veerle Yasmine Zoë"""
MEN = """Adrien Alain André Arne Aurélien Bart Benoît Bram Cédric Daan Dirk Dries Émile Erik
Étienne Fabrice Filip François Frederik Gaëtan Geert Gilles Guido Hugo Ilias Jasper Jef Jelle
Jérôme Joris Jules Karel Kobe Koen Lander Laurent Lennert Loïc Louis Luc Maarten Marc Mathis
Mehdi Michiel Milan Nand Nicolas Olivier Pascal Pieter Quentin Raf Rémi Robbe Roger Ruben Sander
Seppe Simon Stijn Thibault Thierry Tijl Toon Victor Ward Wim Wout Xavier Yannick Yves"""
FLEMISH_ROOTS = """Aal Berk Bies Braam Dors Dren Eik Els Gaver Haag Hazel Heul Hulst Kamp Kers
Leem Lis Maal Mergel Mispel Moer Olm Pluim Riet Rogge Schel Sparre Stal Tarw Turf Varen Vlas Vlier
Wald Wilg Zavel Zeel"""
FLEMISH_ENDINGS = "aerts beek broeck daele donck gem hove huys inck kens laer mans meers rode velde"
FRENCH_ROOTS = """Aub Bell Bois Bruy Carr Chas Cord Dors Épin Fav Font Gen Grév Houss Jonc Lav Marl
Mér Noy Orm Pern Quén Ronc Saul Till Val Vern"""
FRENCH_ENDINGS = "ain ard eau elle enne et ier in ois on ot oux"
TOWN_ENDINGS = "beke berg dam gem hout hoven schoot voorde"
CLUB_WORDS = """De Pion|De Toren|Het Paard|De Loper|Caïssa|Rokade|En Passant|Gambiet|Le Cavalier|\
La Tour|L'Échiquier|Le Fou du Roi|Zugzwang"""

_GIVEN = {"F": WOMEN.split(), "M": MEN.split()}
_SURNAMES = [
    *(
        f"{particle}{root}{ending}"
        for particle in ("", "Van ", "De ")
        for root in FLEMISH_ROOTS.split()
        for ending in FLEMISH_ENDINGS.split()
    ),
    *(
        f"{particle}{root}{ending}"
        for particle in ("", "Le ", "Du ")
        for root in FRENCH_ROOTS.split()
        for ending in FRENCH_ENDINGS.split()
    ),
]


def person(random: Random, sex: str) -> str:
    return f"{random.choice(_SURNAMES)}, {random.choice(_GIVEN[sex])}"


def towns(random: Random, count: int) -> list[str]:
    """Return distinct town names, numbered once the names run out."""
    names = [root + ending for root in FLEMISH_ROOTS.split() for ending in TOWN_ENDINGS.split()]
    names += [f"{root}ville" for root in FRENCH_ROOTS.split()]
    random.shuffle(names)
    return [
        names[index]
        if index < len(names)
        else f"{names[index % len(names)]} {index // len(names) + 1}"
        for index in range(count)
    ]


def club(random: Random, town: str) -> str:
    return f"{random.choice(CLUB_WORDS.split('|'))} {town}"
