import json

import pytest

from marquoir.crapette import CLASSIC, Customs, HouseRules, Unreadable
from marquoir.house import stored
from marquoir.house.table_rules import TableRules, clean_own_text
from tests.rulebook.tables import TABLES


def test_every_table_reads_back_as_it_was_written_and_exported():
    for house, customs in TABLES:
        for own_text in ("", "Pas de triche\nà table"):
            rules = TableRules(house, customs, own_text)
            columns = stored.write(rules)
            exported = json.loads(json.dumps(stored.export_customs(columns.customs)))
            assert stored.read(*columns) == rules
            assert stored.import_customs(exported) == columns.customs


def test_a_scorebook_of_the_first_release_has_the_usual_customs_of_its_rules():
    assert stored.read(None, None) == TableRules()
    assert stored.read("1101", None).house == HouseRules(own_discard_playable=True)
    assert stored.read("classic", None) == TableRules(CLASSIC, Customs(who_starts="lower"))


def test_customs_can_be_added_later():
    assert stored.read(None, '{"crapette_size": 12, "jokers": 2}').customs == Customs(crapette_size=12)
    assert stored.import_customs({"crapette_size": 12, "jokers": 2}) == '{"crapette_size": 12}'


@pytest.mark.parametrize("damaged", ["{", "[]", '{"crapette_size": 99}'])
def test_damaged_customs_leave_the_house_rules_alone(damaged):
    assert stored.read("classic", damaged) == stored.read("classic", None)


@pytest.mark.parametrize(
    "wrong",
    [[], "x", {"crapette_size": "12"}, {"wrong_call": None}, {"own_rules": 1}, {"own_rules": "x" * 501}],
)
def test_wrong_customs_in_an_export_are_refused(wrong):
    with pytest.raises(Unreadable):
        stored.import_customs(wrong)


def test_own_text_keeps_its_lines_and_drops_what_cannot_be_shown():
    assert clean_own_text(" One\0two \r\n\r\n\u202eThree\ud800") == "One two\nThree"


def test_four_digits_leave_digging_off():
    assert stored.read("1101", None).house == stored.read("11010", None).house == HouseRules(True)
    assert stored.write(TableRules(HouseRules(must_dig=True))).house_rules == "01011"
