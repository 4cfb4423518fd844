"""The licences of all that the pocket edition bundles, as one text."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tools.pocket import parts

# What Pyodide's runtime is made of. Its npm package holds no licence file, so the terms are SPDX's texts.
_RUNTIME = [
    ("Pyodide and hiwire", "the Pyodide contributors and Mozilla", "MPL-2.0"),
    ("Python", "the Python Software Foundation", "Python-2.0.1"),
    ("Emscripten", "the Emscripten authors", "MIT"),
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


def _runtime() -> Iterator[tuple[str, str]]:
    lines = [f"{name}: copyright {holders}, under {licence}." for name, holders, licence in _RUNTIME]
    lines += ["SQLite and liblzma are in the public domain."]
    lines += ["Pyodide's source code is at https://github.com/pyodide/pyodide."]
    yield f"Pyodide {parts.NPM_PACKAGES['pyodide']}", "\n".join(lines)
    for licence in sorted({licence for _name, _holders, licence in _RUNTIME}):
        path = parts.npm_package("spdx-license-list") / "licenses" / f"{licence}.json"
        yield licence, json.loads(path.read_text("utf-8"))["licenseText"]


def _library(wheel: Path) -> tuple[str, str]:
    with zipfile.ZipFile(wheel) as archive:
        texts = [archive.read(name).decode() for name in archive.namelist() if _LICENCE_FILE.search(name)]
    if not texts:
        raise LookupError(f"{wheel.name} holds no licence")
    return " ".join(wheel.name.split("-")[:2]), "\n\n".join(texts)


def text() -> str:
    sections = [*_runtime(), *map(_library, parts.wheels())]
    return "\n\n".join(f"{title}\n{'=' * len(title)}\n\n{terms.strip()}\n" for title, terms in sections)
