"""The rule sets by name."""

from collections.abc import Mapping
from typing import Any

from ratings.engine.codes import STEP_KINDS
from ratings.engine.elo.rules import Elo
from ratings.engine.fide.rules import Fide
from ratings.engine.glicko.ages import Glicko2Age
from ratings.engine.glicko.rules import Glicko2
from ratings.engine.icu.rules import Icu
from ratings.engine.kbsb.rules import Kbsb, KbsbPractice
from ratings.engine.kndb.table_2022 import Kndb2022
from ratings.engine.kndb.v3 import KndbV3
from ratings.engine.options import describe_options, read_option
from ratings.engine.other_rules.fide_classic import FideClassic
from ratings.engine.other_rules.harkness import Harkness
from ratings.engine.other_rules.multiplayer import Multiplayer
from ratings.engine.rule_set import RuleSet
from ratings.engine.uschess.rules import UsChess
from ratings.words import Message, Refusal, say

_RULE_SETS: dict[str, type[RuleSet]] = {
    cls.name: cls
    for cls in (
        Kbsb,
        KbsbPractice,
        Fide,
        FideClassic,
        Harkness,
        KndbV3,
        Kndb2022,
        Multiplayer,
        Elo,
        Glicko2,
        Glicko2Age,
        UsChess,
        Icu,
    )
}


def register(cls: type[RuleSet]) -> type[RuleSet]:
    """Add a federation's own rule set. Refuse a name in use, as editions store it."""
    if _RULE_SETS.setdefault(cls.name, cls) is not cls:
        raise Refusal(
            say("There is a rule set “{name}” already. Give yours another name.", name=cls.name)
        )
    return cls


def rule_set_names() -> list[str]:
    return list(_RULE_SETS)


def make_rules(name: str, options: Mapping[str, object] | None = None) -> RuleSet:
    """Build the named rule set. Options are JSON values or text, and the rest keep defaults."""
    cls = _RULE_SETS.get(name) or _RULE_SETS.get(name.strip().lower())
    if cls is None:
        raise Refusal(
            say(
                "There is no rule set “{name}”. Choose from: {valid}.",
                name=name,
                valid=", ".join(_RULE_SETS),
            )
        )
    known = {info.key: info for info in describe_options(cls())}
    values: dict[str, Any] = {}
    for key, given in (options or {}).items():
        info = known.get(key) or known.get(key.strip().lower().replace("-", "_"))
        if info is None:
            raise Refusal(
                say(
                    "The rule set {name} has no option “{key}”. Choose from: {valid}.",
                    name=cls.name,
                    key=key,
                    valid=", ".join(known),
                )
            )
        values[info.key] = read_option(info, given)
    return cls(**values)


def label_of(code: str) -> Message:
    """Return the label of the step with this code, or the code if it has none."""
    kind = STEP_KINDS.get(code)
    return Message(kind.label) if kind and kind.label else Message("{code}", {"code": code})


def gives_first_rating(code: str) -> bool:
    """Tell whether the step with this code gives a player their first rating."""
    return code in STEP_KINDS and STEP_KINDS[code].gives_first_rating
