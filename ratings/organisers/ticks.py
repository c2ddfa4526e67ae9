"""Groups findings by kind, so that three hundred alike need one checkbox."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ratings.formats.findings import Finding

MOST_APART = 5
MOST_SHOWN = 3


@dataclass(frozen=True)
class FindingGroup:
    findings: Sequence[Finding]

    @property
    def tick(self) -> str:
        """The checkbox's value: a hash of the text, so that it cannot tick a later warning."""
        return hashlib.sha256("\n".join(map(str, self.findings)).encode()).hexdigest()[:16]

    @property
    def shown(self) -> Sequence[Finding]:
        return self.findings[:MOST_SHOWN]

    @property
    def more(self) -> int:
        return len(self.findings) - len(self.shown)


def grouped(findings: Sequence[Finding]) -> list[FindingGroup]:
    kinds = defaultdict(list)
    for finding in findings:
        kinds[finding.cause.template].append(finding)
    groups = []
    for alike in kinds.values():
        if len(alike) > MOST_APART:
            groups.append(FindingGroup(alike))
        else:
            groups += [FindingGroup([each]) for each in alike]
    return groups


def all_ticked(warnings: Sequence[Finding], ticks: Collection[str]) -> bool:
    return all(group.tick in ticks for group in grouped(warnings))
