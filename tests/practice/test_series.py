import pytest

from marquoir.crapette import STANDARD, UNKNOWN, HouseRules, Pile, judge, write_notation
from marquoir.practice import series

ALWAYS = {"missed_centre", "crapette_face_down", "crapette_playable"}


@pytest.mark.parametrize("number", range(16))
def test_half_the_moves_are_fine_every_fault_comes_up_and_the_table_grows(number):
    rules = HouseRules.read(f"{number:04b}")
    questions = [series.question(number, index, rules) for index in range(10)]
    rulings = [judge(*question, rules) for question in questions]
    fine = [ruling.verdict == "legal" for ruling in rulings]
    assert (fine, sum(fine)) == ([series.is_fine(kind) for kind in series.kinds(number, rules)], 5)
    optional = {
        "turned_playable": rules.must_play_turned,
        "crapette_to_centre_first": rules.crapette_to_centre_first,
    }
    expected = ALWAYS | {reason for reason, applies in optional.items() if applies}
    assert {ruling.reason for ruling in rulings if ruling.verdict == "fault"} == expected
    shown = [sum(position[pile] is not UNKNOWN for pile in Pile) for position, _move in questions]
    assert (shown[0] <= 6, shown[7:]) == (True, [14] * 3)


def test_a_shared_series_stays_the_same():
    assert [write_notation(*series.question(123456, index, STANDARD)) for index in (0, 4, 9)] == [
        "b.-.x.b.x.x.JCxxx8H.x~turn",
        "9S.-.x.b.5H.x.5CQCxx7D9SJH.2Sx~row7-row2",
        "5D.2C.9H.b.JC.6H.4HTS6DQC5DQH4C3H.AC2D~turned-discard",
    ]
