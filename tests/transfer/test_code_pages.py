"""Names in a sheet that does not say how its accents are written."""

import pytest

from marquoir.common import i18n
from marquoir.transfer import files
from marquoir.transfer.questions import Answers, Question


@pytest.fixture(autouse=True, scope="module")
def _language():
    with i18n.standalone():
        yield


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ("Michał", "Małgosia")),
        ("cp1250", ("Jiří", "Tomáš")),
        ("cp1254", ("İlker", "Çağla")),
        ("cp1252", ("Hélène", "François")),
        ("cp1252", ("Íñigo", "Jürgen")),
        ("cp1252", ("Søren", "Bjørn")),
    ],
)
def test_a_code_page_is_told_from_the_spelling(encoding, names):
    sheet = f"Date,{','.join(names)}\n2026-05-01,3,1".encode(encoding)
    assert files.read(sheet).matches[0].players == names


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("cp1250", name) for name in ("Kovač", "Gergő", "Łukasz", "Staś", "Szűcs", "Anică", "Vlaďka")),
        ("cp1254", "Ayşe"),
        ("cp1251", "Иван"),
    ],
)
def test_a_doubtful_code_page_is_asked_or_right(encoding, name):
    sheet = f"Date,{name},Bo\n2026-05-01,3,1".encode(encoding)
    try:
        spellings = [files.read(sheet).matches[0].players[0]]
    except Question as question:
        spellings = question.choices.values()
    assert name in spellings
    assert files.read(sheet, Answers(encoding=encoding)).matches[0].players[0] == name
