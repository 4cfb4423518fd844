"""The workbooks in tests/data/workbooks were saved by LibreOffice Calc."""

import pytest

from marquoir.common import i18n
from marquoir.transfer import files
from tests.clients import DATA

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_the_scores_are_found_on_their_tabs(kind):
    with i18n.standalone():
        archive = files.read((DATA / "workbooks" / f"family.{kind}").read_bytes())
    assert [(str(match.day), match.players, match.outcome.score) for match in archive.matches] == [
        ("2025-12-06", ("Léa", "Michał"), (3, 1)),
        ("2025-12-13", ("Léa", "Michał"), (2, 3)),
        ("2026-01-03", ("Léa", "Michał"), (0, 3)),
    ]
    assert "Tabs left out: Notes." in archive.report.notes
    assert "2025, Line 6 (a total) Total · 5 · 4" in archive.report.skipped
