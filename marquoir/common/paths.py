"""Where Marquoir's own files are: beside the package in a checkout, inside it once installed."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent
IN_CHECKOUT = not (PACKAGE / "migrations").is_dir()
RESOURCES = PACKAGE.parent if IN_CHECKOUT else PACKAGE
MIGRATIONS = RESOURCES / "migrations"
TRANSLATIONS = RESOURCES / "translations"
