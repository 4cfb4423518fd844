"""The licences of all that the pocket edition bundles, as one text."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tools.pocket import parts

# What Pyodide's runtime is made of. Its npm package holds no licence file, so the terms are SPDX's texts.
# For a new version, look for each library's symbols in pyodide.asm.wasm and pyodide.asm.mjs.
_RUNTIME = [
    ("Pyodide and hiwire", "the Pyodide contributors and Mozilla", "MPL-2.0"),
    ("Python", "the Python Software Foundation", "Python-2.0.1"),
    ("Emscripten", "the Emscripten authors", "MIT"),
    ("MiniLZ4", "Pierre Curto", "MIT"),
    ("error-stack-parser and stackframe", "Eric Wendelin and other contributors", "MIT"),
    ("musl", "Rich Felker and others", "MIT"),
    ("libc++ and compiler-rt", "the LLVM project's contributors", "Apache-2.0"),
    ("Expat", "Thai Open Source Software Center, Clark Cooper and the Expat maintainers", "MIT"),
    ("libffi", "Anthony Green, Red Hat and others", "MIT"),
    ("HACL*", "INRIA, CMU, Microsoft Corporation and the HACL* contributors", "MIT"),
    ("mpdecimal", "Stefan Krah", "BSD-2-Clause"),
    ("zlib", "Jean-loup Gailly and Mark Adler", "Zlib"),
    ("bzip2", "Julian Seward", "bzip2-1.0.6"),
    ("Zstandard", "Meta Platforms and its affiliates", "BSD-3-Clause"),
]
_LICENCE_FILE = re.compile(r"(\.dist-info/licenses/.*[^/]|/(LICEN[CS]E|COPYING|NOTICE)[^/]*)$")
_BILL = re.compile(r"\.dist-info/sboms/.*\.cyclonedx\.json$")


def _runtime() -> Iterator[tuple[str, str]]:
    lines = [f"{name}: copyright {holders}, under {licence}." for name, holders, licence in _RUNTIME]
    lines += ["SQLite and liblzma are in the public domain."]
    lines += ["Pyodide's source code is at https://github.com/pyodide/pyodide."]
    yield f"Pyodide {parts.NPM_PACKAGES['pyodide']}", "\n".join(lines)


def _crates(wheel: Path) -> Iterator[tuple[str, str]]:
    """The Rust crates that a wheel lists in its bill of materials, but for those that only built it."""
    with zipfile.ZipFile(wheel) as archive:
        bills = [json.loads(archive.read(name)) for name in archive.namelist() if _BILL.search(name)]
    crates = [crate for bill in bills for crate in bill["components"] if crate["scope"] == "required"]
    lines = ["Rust’s standard library: by the Rust project’s contributors, under MIT OR Apache-2.0."]
    for crate in crates:
        authors = re.sub(r" <.*?>", "", crate.get("author", "its contributors"))
        licence = " ".join(crate["licenses"][0]["expression"].split())
        lines.append(f"{crate['name']} {crate['version']}: by {authors}, under {licence}.")
    if crates:
        yield f"Rust crates of {_title(wheel)}", "\n".join(lines)


def _terms(notices: str) -> Iterator[tuple[str, str]]:
    """SPDX's text of each licence that a line names after “, under”."""
    expressions = " ".join(re.findall(r", under (.+)\.$", notices, re.MULTILINE))
    for licence in sorted(set(re.findall(r"[\w.-]+", expressions)) - {"AND", "OR"}):
        path = parts.npm_package("spdx-license-list") / "licenses" / f"{licence}.json"
        yield licence, json.loads(path.read_text("utf-8"))["licenseText"]


def _title(wheel: Path) -> str:
    return " ".join(wheel.name.split("-")[:2])


def _library(wheel: Path) -> tuple[str, str]:
    with zipfile.ZipFile(wheel) as archive:
        texts = [archive.read(name).decode() for name in archive.namelist() if _LICENCE_FILE.search(name)]
    if not texts:
        raise LookupError(f"{wheel.name} holds no licence")
    return _title(wheel), "\n\n".join(texts)


def text() -> str:
    listed = [*_runtime(), *(section for wheel in parts.wheels() for section in _crates(wheel))]
    notices = "\n".join(lines for _heading, lines in listed)
    sections = [*listed, *_terms(notices), *map(_library, parts.wheels())]
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{terms.strip()}\n" for title, terms in sections)
