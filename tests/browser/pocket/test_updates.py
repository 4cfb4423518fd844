import shutil

import pytest

from tests.browser import steps
from tests.browser.pocket.phone import ROOT
from tools.pocket import parts, published

pytestmark = pytest.mark.thorough

MIGRATION = """
from alembic import op

revision, down_revision = "9999", "{head}"

def upgrade():
    for statement in {statements}:
        op.execute(statement)
"""

UPDATE = """async () => {
  const registration = await (await navigator.serviceWorker.ready).update();
  const worker = registration.installing ?? registration.waiting;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  }
}"""

STORED_FILES = """name => new Promise((resolve) => {
  indexedDB.open(name).onsuccess = ({ target: { result } }) => {
    const names = result.transaction("files").objectStore("files").getAllKeys();
    names.onsuccess = () => resolve(names.result);
    result.close();
  };
})"""


def release_with_migration(folder, *statements):
    for name in ("marquoir", "migrations", "translations"):
        shutil.copytree(parts.PROJECT / name, folder / name)
    versions = folder / "migrations" / "versions"
    head = max(versions.glob("*.py")).name[:4]
    (versions / "9999_next.py").write_text(MIGRATION.format(head=head, statements=statements))
    return published.build(folder, folder / "site"), f"marquoir.schema-{head}.sqlite"


def release_in_use(phone):
    return phone.open("en/privacy").get_attribute("body", "data-release")


def release_after_looking_for_an_update(phone):
    phone.open("en/privacy").evaluate(UPDATE)
    return release_in_use(phone)


def test_an_update_waits_for_the_match_to_end_arrives_whole_and_migrates(pocket, host, site, tmp_path):
    newer, copy = release_with_migration(tmp_path, "ALTER TABLE players ADD COLUMN nickname TEXT")
    url, old = pocket.play("00"), release_in_use(pocket)
    host.folders[ROOT] = newer
    assert release_after_looking_for_an_update(pocket) == old
    pocket.restart()  # when a browser would put a waiting worker into service
    assert release_in_use(pocket) == old

    new_pieces = {path.name for path in newer.glob("pieces/*")} - {
        path.name for path in site.glob("pieces/*")
    }
    host.answers = lambda path: not path.endswith(max(new_pieces))
    pocket.page.goto(url)
    steps.play(pocket.page, "0", first=3)
    assert release_after_looking_for_an_update(pocket) == old

    host.come_back()
    assert release_after_looking_for_an_update(pocket) != old
    assert {path.rpartition("/")[2] for path in host.served if "/pieces/" in path} == new_pieces
    host.go_away()
    pocket.restart()
    assert release_in_use(pocket) != old
    assert pocket.matches() == [(["Léa", "Tom"], [0, 0, 0])]
    assert copy in pocket.page.evaluate(STORED_FILES, f"marquoir-pocket {ROOT}")


def test_an_update_that_fails_changes_nothing(pocket, host, tmp_path):
    fails_on_real_scores = "CREATE UNIQUE INDEX one_player_a_scorebook ON players (book_id)"
    broken, _copy = release_with_migration(tmp_path, "DELETE FROM rounds", fails_on_real_scores)
    pocket.play("111")
    old = release_in_use(pocket)
    host.folders[ROOT] = broken
    assert release_after_looking_for_an_update(pocket) == old
    assert any("/pieces/" in path for path in host.served)

    pocket.restart()
    pocket.play("0", ("Ana", "Bob"))
    assert release_in_use(pocket) == old
    assert pocket.matches() == [(["Léa", "Tom"], [1, 1, 1]), (["Ana", "Bob"], [0])]
