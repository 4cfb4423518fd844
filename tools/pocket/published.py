"""The published folder. Every name but a few holds a digest, so that two releases cannot be mixed."""

import base64
import hashlib
import json
import shutil
import tempfile
from pathlib import Path

from tools.pocket import licences, parts

_PIECE_BYTES = 256 * 1024  # all that an interrupted download can lose of a file

_WORKER = """\
import createPyodideModule from "./{runtime}/pyodide.asm.js";
import {{ loadPyodide }} from "./{runtime}/pyodide.js";
import {{ serve }} from "./{code}/worker.js";

serve({release}, (options) => loadPyodide({{ ...options, createPyodideModule }}));
"""


def _write_folder(site: Path, files: dict[str, bytes]) -> str:
    folder = site / "code" / parts.digest(*files.values())
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder.relative_to(site).as_posix()


def _write_pieces(site: Path, compressed: bytes) -> dict[str, object]:
    """`Download` in the worker's shapes.d.ts."""
    (site / "pieces").mkdir(exist_ok=True)
    pieces = []
    for start in range(0, len(compressed), _PIECE_BYTES):
        piece = compressed[start : start + _PIECE_BYTES]
        path = f"pieces/{parts.digest(piece)}.bin"
        (site / path).write_bytes(piece)
        checksum = base64.b64encode(hashlib.sha256(piece).digest()).decode()
        pieces.append({"path": path, "integrity": f"sha256-{checksum}"})
    return {"digest": parts.digest(compressed), "pieces": pieces}


def _write_worker(source: Path, site: Path, downloads: dict[str, bytes]) -> None:
    pyodide = parts.npm_package("pyodide")
    # Some hosts do not know that ".mjs" is JavaScript.
    loader = {f"{name}.js": (pyodide / f"{name}.mjs").read_bytes() for name in ("pyodide", "pyodide.asm")}
    scripts = sorted(source.glob("marquoir/pocket/worker/*.js"))
    release = json.loads((site / "routes.json").read_text("utf-8"))
    (site / "routes.json").unlink()
    release["pyodideInfo"] = json.loads((pyodide / "pyodide-lock.json").read_text("utf-8"))["info"]
    release["downloads"] = {name: _write_pieces(site, content) for name, content in downloads.items()}
    release["id"] = parts.digest(json.dumps(release).encode())
    text = _WORKER.format(
        runtime=_write_folder(site, loader),
        code=_write_folder(site, {path.name: path.read_bytes() for path in scripts}),
        release=json.dumps(release),
    )
    (site / "sw.js").write_text(text, "utf-8")


def build(source: Path, site: Path) -> Path:
    """Replace `site` with the pocket edition of the checkout at `source`."""
    languages = ["en", *sorted(path.name for path in source.glob("translations/*") if path.is_dir())]
    runtime, notices = parts.runtime(languages), licences.text()
    shutil.rmtree(site, ignore_errors=True)
    site.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as app:
        parts.application(source, runtime, Path(app), site, notices)
        for package in ("cli", "photo"):  # they serve only a host
            shutil.rmtree(Path(app, "marquoir", package))
        marquoir = parts.compress(parts.bundle(Path(app)))
    _write_worker(source, site, {**parts.files_in(runtime / "download"), "app": marquoir})
    (site / "licences.txt").write_text(notices, "utf-8")
    return site
