import pytest

from ratings.names.mentions import NameFinder, blot

NAMES = [
    *("Van den Berghe, Sofie Anna", "Quaghebeur, Zoë", "Jan", "D'Hondt, Jean-Pierre"),
    *("Müller, Anke", "Sen, Han", "Beek, Ada van der", "García López, Inés", "Wout Tielemans"),
    *("Ostyn, K.", "Vandamme, Lies", "Ek, Bo", "Иванов, Пётр", "1234", ""),
]
FINDER = NameFinder(enumerate(NAMES), spellings=[(1, "kwagebeur zoe")])


def marked(text):
    """Put sure mentions in <>, and doubtful ones in {}."""
    for each in reversed(FINDER.find(text)):
        left, right = "<>" if each.sure else "{}"
        text = f"{text[: each.start]}{left}{text[each.start : each.stop]}{right}{text[each.stop :]}"
    return text


@pytest.mark.parametrize(
    "expected",
    [
        "Cup <Sofie Van den Berghe> 2026",
        "<VANDENBERGHE, SOFIE ANNA> won",
        "<Berghe, Sofie van den>",
        "<Sofie v.d. Berghe>",
        "<Sofie A. Vanden Berghe>",
        "<S. Vandenberghe> and <Van den Berghe, S.A>.",
        "<sofievandenberghe>@example.org",
        "results_<sofie_van_den_berghe>2026.trf",
        "<Lies Van Damme>",
        "<Zoe\u0308 Quaghebeur>'s game",
        "<quaghebeur;zoe>;1850",
        "<Zoë Kwagebeur>, but not Kwagebeur",
        "<J.-P. D’Hondt> or <JP Dhondt> or <Jeanpierre d Hondt>",
        "la partie d'<Anke Mueller> et d'<Anke Muller>",
        "<Ada Vanderbeek> or <A. van der Beek>",
        "<Tielemans, Wout> or <W. Tielemans>",
        "<K. Ostyn>",
        "<Bo Ek> and <B. Ek>, but not Ek",
        "<Пётр Иванов>",
        "Match {Quaghebeur}-Lemmens",
        "Catan night {Jan} 2026",
        "P. {Quaghebeur}",
        "{Van den Berghe}'s game",
        "a {Müller} game à {Müller}",
        "Inés {García}",
        "Hansen, Kostyn, Janssens, Sofie, Quaghebeurs and 1234",
        "",
    ],
)
def test_mentions_are_sure_or_doubtful(expected):
    assert marked(expected.translate(dict.fromkeys(map(ord, "<>{}")))) == expected


def test_a_mention_says_whom_it_may_name():
    finder = NameFinder([(1, "Maes, Jan"), (2, "Maes, Jo"), (3, "Maes, Els")])
    found = finder.find("Maes beat J. Maes, and Els Maes")
    assert [each.people for each in found] == [{1, 2, 3}, {1, 2}, {3}]


def test_names_that_overlap_are_blotted_whole():
    text = "By Peeters, Jan Maes."
    finder = NameFinder([(1, "Peeters, Jan"), (2, "Maes, Jan")])
    assert blot(text, finder.find(text)) == "By […]."


@pytest.mark.parametrize(
    ("name", "people"),
    [
        ("Vandenberghe, Sofie", {0}),
        ("Quaghebeur Z.", {1}),
        ("Zoe Quaghebeur 1850", {1}),
        ("Verbeek, Jan", set()),
        ("De Quaghebeur, Zoë", set()),
        ("Quaghebeur", set()),
        ("", set()),
    ],
)
def test_a_name_as_a_whole(name, people):
    assert FINDER.called(name) == people
