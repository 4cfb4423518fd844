"""Keep the catalogs in step with the source: `python -m tools.catalogs update [LANG]` or `check`."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")


def source_messages() -> Catalog:
    catalog = Catalog(project="Marquoir", version="")
    found = extract_from_dir(
        ROOT / "marquoir",
        [("**.py", "python"), ("**.html", "jinja2")],
        {"**.html": {"silent": "false"}},
        keywords={**DEFAULT_KEYWORDS, "lazy": None},
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    )
    for path, _line, text, comments, context in found:
        catalog.add(text, locations=[(path, 0)], auto_comments=comments, context=context)
    return catalog


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def write(path: Path, catalog: Catalog) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=110, ignore_obsolete=True, include_lineno=False)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _fault(wanted: Message, found: Message | None) -> str | None:
    if found is None or not all(_forms(found.string)):
        return "untranslated"
    if found.fuzzy:
        return "fuzzy"
    placeholders = set(PLACEHOLDER.findall(_forms(wanted.id)[-1]))
    if any(set(PLACEHOLDER.findall(form)) != placeholders for form in _forms(found.string)):
        return "wrong placeholders"
    return None


def faults(source: Catalog, catalog: Catalog) -> Iterator[str]:
    for message in source:
        if message.id and (fault := _fault(message, catalog.get(message.id, message.context))):
            yield f"{fault}: {message.id}"
    for message in catalog:
        if message.id and source.get(message.id, message.context) is None:
            yield f"unused: {message.id}"


def main(command: str, *new_languages: str) -> int:
    source = source_messages()
    for language in new_languages:
        path = ROOT / "translations" / language / "LC_MESSAGES" / "messages.po"
        if not path.exists():
            header = "# Marquoir's messages."
            write(path, Catalog(language, header_comment=header, project="Marquoir", fuzzy=False))
    problems = []
    for path in sorted(ROOT.glob("translations/*/LC_MESSAGES/messages.po")):
        catalog = read(path)
        if command == "update":
            catalog.update(source, no_fuzzy_matching=True, update_creation_date=False)
            write(path, catalog)
        problems += [f"{catalog.locale}: {fault}" for fault in faults(source, catalog)]
    print("\n".join([*problems, f"{len(source)} messages, {len(problems)} to mend"]))
    return int(bool(problems) and command == "check")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
