"""Compiles the translations into the wheel, so that nobody needs gettext."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.compiled = TemporaryDirectory()
        for source in Path(self.root).glob("locale/*/LC_MESSAGES/*.po"):
            name = source.relative_to(self.root).with_suffix(".mo")
            target = Path(self.compiled.name, name)
            target.parent.mkdir(parents=True, exist_ok=True)
            with source.open("rb") as po, target.open("wb") as mo:
                write_mo(mo, read_po(po))
            build_data["force_include"][str(target)] = f"federation/bundled/{name.as_posix()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.compiled.cleanup()
