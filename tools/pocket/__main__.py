"""`make pocket`."""

from tools.pocket.parts import PROJECT
from tools.pocket.published import build

folder = build(PROJECT, PROJECT / "build" / "pocket")
megabytes = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
print(f"Wrote {folder.relative_to(PROJECT)}/, {megabytes:.1f} MB. Any static host can serve it, over HTTPS.")
