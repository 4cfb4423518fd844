"""Put the migrations and the compiled catalogs, which live beside the package, into the wheel."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Resources(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a checkout reads both folders where they are
            return
        root = Path(self.root)
        for source in root.glob("translations/*/LC_MESSAGES/*.po"):
            with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(text))
        for path in [*root.glob("translations/**/*.mo"), *root.glob("migrations/**/*.py")]:
            build_data["force_include"][str(path)] = f"marquoir/{path.relative_to(root).as_posix()}"
