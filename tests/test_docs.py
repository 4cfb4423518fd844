"""The manual's examples run, and its links lead somewhere."""

import doctest
import json
import re
from pathlib import Path

import pytest

from marquoir import crapette

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"(?s)```{kind}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))


@pytest.mark.parametrize(
    "text", [crapette.__doc__, "".join(blocks("api.md", "pycon"))], ids=["engine", "api"]
)
def test_the_python_examples(text):
    example = doctest.DocTestParser().get_doctest(text, dict(vars(crapette)), "example", None, None)
    failed, tried = doctest.DocTestRunner().run(example)
    assert (failed, tried > 0) == (0, True)


def test_the_api_examples(api):
    match, request, answer = map(json.loads, blocks("api.md", "json"))
    assert {**api.ask("GET", api.start([0])).json, "id": match["id"]} == match
    assert api.ask("POST", "/api/check", request).json == answer


@pytest.mark.parametrize("kind", ["csv", "json"])
def test_the_example_files_import(phone, kind):
    phone.import_(blocks("formats.md", kind)[0].encode())
    [match] = phone.get("/en/scorebook/export.json").json["matches"]
    assert (match["played"], match["players"], match["rounds"]) == (
        "2026-03-14",
        ["Léa", "Tom"],
        [0, None, 0],
    )


def test_the_example_of_the_notation():
    text = blocks("formats.md", "text")[0].splitlines()[1]
    assert crapette.write_notation(*crapette.read_notation(text)) == text


def test_the_rulings_name_every_reason_and_house_rule():
    named = set(re.findall(r"`(\w+)`", (ROOT / "docs" / "rulings.md").read_text("utf-8")))
    assert {*crapette.Reason, *crapette.STANDARD.switches()} <= named


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"`[^`\n]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r'(?:\]\(|src=")([\w./-]*)#?([\w-]*)[)"]', text):
        target = page.parent / path if path else page
        assert target.is_file()
        if anchor:
            titles = re.findall("(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
