"""The locks hold all that pyproject.toml asks for, within its ranges."""

import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.processes.installation import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
TO_RUN, TO_DEVELOP = PYPROJECT["project"]["dependencies"], PYPROJECT["dependency-groups"]["dev"]


def applicable(lines, extras=()):
    """Parse the requirements, and keep those that hold on this platform."""
    return [
        each
        for each in map(Requirement, lines)
        if not each.marker or any(each.marker.evaluate({"extra": x}) for x in ("", *extras))
    ]


def locked_versions(file):
    lines = (ROOT / file).read_text().splitlines()
    pins = applicable(line for line in lines if not line.startswith("#"))
    return {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}


@pytest.mark.parametrize(
    ("file", "asked"), [("requirements.txt", TO_RUN), ("requirements-dev.txt", TO_RUN + TO_DEVELOP)]
)
def test_a_lock_pins_every_dependency_within_its_range_and_no_other(file, asked):
    locked, needed, seen = locked_versions(file), applicable(asked), set()
    while needed:
        each = needed.pop()
        name = canonicalize_name(each.name)
        assert name in locked, f"Run make lock: {file} lacks {each}."
        assert locked[name] in each.specifier, f"Run make lock: {file} does not satisfy {each}."
        if each not in seen:
            seen.add(each)
            needed += applicable(requires(name) or (), each.extras)
    assert locked.keys() == {canonicalize_name(each.name) for each in seen}


def test_developers_test_the_versions_that_are_deployed():
    deployed = locked_versions("requirements.txt")
    assert deployed.items() <= locked_versions("requirements-dev.txt").items()
