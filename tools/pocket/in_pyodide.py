"""The steps of the build that need the phone's own Python. `parts.py` mounts the folders."""

import py_compile
from pathlib import Path


def _compile(folder: str, optimize: int) -> None:
    """Replace each module with its bytecode. Alembic reads migrations as source."""
    for source in sorted(Path(folder).rglob("*.py")):
        if "migrations" not in source.parts:
            py_compile.compile(
                str(source),
                f"{source}c",
                doraise=True,
                optimize=optimize,
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )
            source.unlink()


def compile_runtime() -> None:
    for folder in ("/python", "/libraries"):
        _compile(folder, optimize=2)  # docstrings would add megabytes


def compile_application() -> None:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    for source in Path("/app").rglob("*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text))
        source.unlink()
    _compile("/app", optimize=0)

    from marquoir.pocket import publishing

    publishing.prepare(Path("/site"))
