"""The free fonts that cards are drawn from, named by their Debian packages."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

TRAINING_PACKAGES = (
    "fonts-adf-gillius", "fonts-adf-romande", "fonts-adf-tribun", "fonts-adf-universalis", "fonts-b612",
    "fonts-bebas-neue", "fonts-cabin", "fonts-century-catalogue", "fonts-cmu", "fonts-courier-prime",
    "fonts-crosextra-carlito", "fonts-dosis", "fonts-freefont-ttf", "fonts-go", "fonts-jura", "fonts-karla",
    "fonts-league-spartan", "fonts-liberation", "fonts-linuxlibertine", "fonts-ocr-b", "fonts-oldstandard",
    "fonts-opendin", "fonts-paratype", "fonts-play", "fonts-quattrocento", "fonts-roboto-slab",
    "fonts-routed-gothic", "fonts-stix", "fonts-symbola", "fonts-tuffy", "fonts-urw-base35",
    "fonts-vollkorn", "fonts-yanone-kaffeesatz",
)  # fmt: skip
# Never trained on, so that tables drawn with them are a fair test.
HELD_OUT_PACKAGES = ("fonts-dejavu-core", "fonts-clear-sans", "fonts-crosextra-caladea", "fonts-sil-charis")

# Slanted, hairline and ornamental faces, and those that hold only signs. FreeSerifBold swaps ♠ and ♣.
UNLIKE_CARDS = re.compile(
    r"ita|obli|thin|extralight|D050000L|Z003|StandardSym|STIX(Int|Non|Siz|Var|Math-)|STIXMathJax"
    r"|_(I|K|R\w?I|aBL)[._]|Keyb|cmun\w*[iol]\.|PT\w(56|76)|Outline|OCRB[EX]|FreeSerifBold",
    re.IGNORECASE,
)


def font_files(package: str) -> list[Path]:
    """The upright faces of an installed package."""
    listing = subprocess.run(["dpkg-query", "--listfiles", package], capture_output=True, text=True)
    paths = sorted(Path(line) for line in listing.stdout.splitlines() if line.endswith((".ttf", ".otf")))
    if not paths:
        raise SystemExit(f"A font is missing. Install it with: apt-get install {package}")
    return [path for path in paths if not UNLIKE_CARDS.search(path.name)]


def families(packages: Sequence[str]) -> list[list[Path]]:
    return [files for package in packages if (files := font_files(package))]


if __name__ == "__main__":
    print(*TRAINING_PACKAGES, *HELD_OUT_PACKAGES)
