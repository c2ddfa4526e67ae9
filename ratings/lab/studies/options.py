"""Options as a committee reads them: by their labels."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from ratings.engine.options import OptionInfo, describe_options
from ratings.engine.rule_set import RuleSet
from ratings.lab.document import plain
from ratings.lab.switching import Switch, Trial
from ratings.words import Message, numeral, say

MOST_IN_A_SUBJECT = 3


def changed_options(own: RuleSet, proposal: RuleSet) -> list[tuple[OptionInfo, OptionInfo]]:
    """Return the options that differ from the list's own, or from another rule set's defaults."""
    usual = own if own.name == proposal.name else type(proposal)()
    pairs = zip(describe_options(usual), describe_options(proposal), strict=True)
    return [(old, new) for old, new in pairs if old.value != new.value]


def value_in_words(info: OptionInfo) -> Message | str:
    if info.kind == "boolean":
        return say("yes") if info.value else say("no")
    if info.kind == "choice":
        return Message(dict(info.choices)[info.value])
    return numeral(info.text) if info.bounds else info.text


def option_row(old: OptionInfo, new: OptionInfo) -> tuple[Message | str, ...]:
    return Message(new.label), value_in_words(old), value_in_words(new)


def switched_value(rules: RuleSet, switch: Switch) -> Message | str:
    info = _option(rules, switch.key)
    value = switch.value == "yes" if info.kind == "boolean" else switch.value
    return value_in_words(replace(info, value=value, text=switch.value))


def trials_in_words(rules: RuleSet, trials: Sequence[Trial]) -> Message:
    """Join the switches of a trial with “+”, and the trials with “|”."""

    def in_words(switch: Switch) -> Message:
        label = Message(_option(rules, switch.key).label)
        return say("{option}: {value}", option=label, value=switched_value(rules, switch))

    return _joined("|", [_joined("+", list(map(in_words, trial))) for trial in trials])


def _option(rules: RuleSet, key: str) -> OptionInfo:
    return next(info for info in describe_options(rules) if info.key == key)


def subject_of(own: RuleSet, proposal: RuleSet) -> Message:
    """Name the rule set, and the first few options that differ."""
    changed = [
        say("{option}: {value}", option=Message(new.label), value=value_in_words(new))
        for _, new in changed_options(own, proposal)
    ]
    if len(changed) > MOST_IN_A_SUBJECT:
        changed[MOST_IN_A_SUBJECT:] = [plain("…")]
    return _joined("·", [Message(proposal.title), *changed])


def _joined(sign: str, parts: Sequence[Message]) -> Message:
    template = f"{{one}} {sign} {{other}}"
    return reduce(lambda one, other: Message(template, {"one": one, "other": other}), parts)
