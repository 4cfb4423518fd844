import subprocess
import sys

import pytest

from marquoir.crapette import (
    CLASSIC,
    STANDARD,
    Card,
    HouseRules,
    ImpossibleTable,
    NotEntered,
    Place,
    Position,
    Unreadable,
    compulsory_moves,
    judge,
    legal_moves,
    misfit,
    read_move,
    read_notation,
    write_notation,
)

QUIET = "7CKDKHKCKS3S3CTS"  # eight rows on which nothing is owed


def ruling(text, rules="standard"):
    return judge(*read_notation(text), HouseRules.read(rules))


@pytest.mark.parametrize(
    ("text", "reason", "cause"),
    [
        ("JS.-.x.b.x.x.x.x~flip", "action_unavailable", "nothing_to_flip"),
        ("-.-.x.b.x.x.x.x~flip", "action_unavailable", "nothing_to_flip"),
        ("x.5D.x.-.x.x.x.x~turn", "action_unavailable", "turned_card_waits"),
        ("x.5D.-.-.x.x.x.x~pass", "action_unavailable", "turned_card_waits"),
        ("x.-.-.-.x.x.x.x~turn", "action_unavailable", "nothing_to_turn"),
        ("x.-.x.b.x.x.x.x~pass", "action_unavailable", "able_to_turn"),
        ("x.-.5D.-.x.x.x.x~pass", "action_unavailable", "able_to_turn"),
        ("b.-.x.b.x.x.-.x~crapette-row1", "source_unavailable", "from_face_down"),
        ("x.-.x.b.x.x.-.x~talon-row1", "source_unavailable", "from_face_down"),
        ("x.-.x.b.x.x.-.x~turned-row1", "source_unavailable", "from_empty"),
        ("x.-.x.b.x.x.--.x~row1-row2", "source_unavailable", "from_empty"),
        ("x.-.x.b.x.x.-.AH~centre-row1", "source_unavailable", "from_centre"),
        ("x.-.x.b.x.x.x.x~opponent_discard-row1", "source_unavailable", "from_opponent"),
        ("x.-.x.b.x.x.x.x~discard-row1", "source_unavailable", "from_own_discard"),
        ("x.-.x.b.x.x.7C.x~row1-row1", "target_forbidden", "onto_itself"),
        ("8C.-.x.b.x.x.7C.x~row1-crapette", "target_forbidden", "onto_own_pile"),
        ("x.8C.x.b.x.x.7C.x~row1-turned", "target_forbidden", "onto_own_pile"),
        ("x.-.x.b.x.x.x.x~crapette-discard", "target_forbidden", "onto_own_discard"),
        ("3H.-.x.b.x.x.x.AH~crapette-centre", "centre_mismatch", "no_centre_pile"),
        ("9H.-.x.b.x.x.x.AH2Hx~crapette-centre", "centre_mismatch", "no_centre_pile"),
        ("KH.-.x.b.x.x.AS.x~crapette-row1", "row_mismatch", "king_and_ace"),
        ("6S.-.x.b.x.x.7C.x~crapette-row1", "row_mismatch", "same_colour"),
        ("5H.-.x.b.x.x.7C.x~crapette-row1", "row_mismatch", "not_one_down"),
        ("7D.-.x.b.b.x.x.x~crapette-opponent_crapette", "load_mismatch", "onto_face_down"),
        ("7D.-.x.b.-.x.x.x~crapette-opponent_crapette", "load_mismatch", "onto_empty"),
        ("8D.-.x.b.8D.x.x.x~crapette-opponent_crapette", "load_mismatch", "not_neighbours"),
        ("7H.-.x.b.8D.x.x.x~crapette-opponent_crapette", "load_mismatch", "other_suit"),
    ],
)
def test_illegal_moves(text, reason, cause):
    found = ruling(text)
    assert (found.verdict, found.reason, found.cause, found.certain) == ("illegal", reason, cause, True)


@pytest.mark.parametrize(
    ("text", "rules", "reason", "required"),
    [
        ("2H.AS.x.b.x.x.AD.AH~turned-discard", "standard", "missed_centre", "crapette turned row1"),
        ("b.-.x.b.x.x.AD.x~turn", "standard", "missed_centre", "row1"),
        ("JS.-.AC.b.x.x.x.x~turn", "1101", "missed_centre", "discard"),
        ("2H.AS.x.b.x.x.x.AH~turned-centre", "classic", "crapette_to_centre_first", "crapette"),
    ],
)
def test_what_was_owed_to_the_centre(text, rules, reason, required):
    found = ruling(text, rules)
    assert (found.verdict, found.reason) == ("fault", reason)
    assert [str(move) for move in found.required] == [f"{pile}>centre" for pile in required.split()]


@pytest.mark.parametrize(
    ("text", "reason", "required"),
    [
        ("b.5D.x.b.x.x.x.x~turned-discard", "crapette_face_down", "flip"),
        (
            "6H.-.-.-.7H.x.7C-.x~pass",
            "crapette_playable",
            "crapette>row1 crapette>row2 crapette>opponent_crapette",
        ),
        ("x.5D.x.b.x.4D.x.x~turned-discard", "turned_playable", "turned>opponent_discard"),
    ],
)
def test_other_faults(text, reason, required):
    found = ruling(text)
    assert (found.reason, " ".join(map(str, found.required))) == (reason, required)


@pytest.mark.parametrize(
    "text",
    [
        "b.-.x.b.x.x.AD.x~row1-centre",  # the centre comes even before flipping
        "6H.QD.x.b.x.x.7C.x~turned-discard",  # the crapette's priority was judged at the turn
        "JS.-.AC.b.x.x.x.x~turn",  # one's own discards oblige nobody
        "JS.-.x.b.AC.AD.x.x~turn",  # nor do the opponent's cards
        "JS.-.x.b.8D.x.7D.x~turn",  # loading from a row is optional
        "AH.-.x.b.x.x.x.AH~crapette-centre",
    ],
)
def test_legal_moves_that_look_like_faults(text):
    assert ruling(text).verdict == "legal"


@pytest.mark.parametrize(
    ("text", "pile"),
    [
        ("x.-.x.b.x.x.7C.x~crapette-row1", "crapette"),
        ("6H.-.x.b.x.x.7C.x~crapette-row2", "row2"),
        ("6H.-.x.b.x.x.x.x~crapette-opponent_discard", "opponent_discard"),
        ("6H.-.x.b.x.x.x.AHx~crapette-centre", "centre"),
        ("x.-.x.b.x.x.x.x~flip", "crapette"),
        ("x.-.x.-.x.x.x.x~turn", "discard"),
        ("x.-.x.-.x.x.x.x~pass", "discard"),
        ("x.x.x.b.x.x.x.x~turned-discard", "turned"),
    ],
)
def test_a_pile_not_entered_is_never_taken_for_empty(text, pile):
    with pytest.raises(NotEntered) as error:
        ruling(text)
    assert error.value.pile == pile


@pytest.mark.parametrize(
    ("text", "rules", "doubts"),
    [
        (f"JS.-.-.b.8D.-.{QUIET}.-~turn", "standard", ""),
        (f"JS.-.x.b.8D.-.{QUIET}.-~turn", "standard", ""),
        (f"JS.-.x.b.8D.-.{QUIET}.-~turn", "1101", "discard"),
        (f"JS.-.-.b.x.-.{QUIET}.-~turn", "standard", "opponent_crapette"),
        (f"JS.-.-.b.x.-.{QUIET}.-~turn", "classic", ""),
        (f"JS.-.-.b.8D.-.{QUIET}.x~turn", "standard", "centre"),
        (f"JS.-.-.b.8D.-.{QUIET[:-4]}.-~turn", "standard", "row7 row8"),
        ("x.-.x.b.x.x.AD.x~row1-centre", "standard", ""),
        ("x.-.x.b.x.x.AD.x~row1-centre", "classic", "crapette"),
        ("b.-.x.b.x.x.x.x~flip", "classic", ""),
    ],
)
def test_doubts(text, rules, doubts):
    found = ruling(text, rules)
    assert (found.verdict, " ".join(found.doubts), found.certain) == ("legal", doubts, not doubts)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("6H.-.x.b.x.x.7C.x~turn", ("crapette_before_talon",)),
        ("6H.-.x.b.x.x.-.x~turn", ()),
        ("x.6H.x.b.x.x.7C.x~turned-discard", ("must_play_turned",)),
        ("x.-.6H.b.x.x.7C.x~discard-row1", ("own_discard_playable",)),
        ("x.-.6S.b.x.x.7C.x~discard-row1", ()),  # illegal either way
        ("AH.-.x.b.x.x.AS.x~row1-centre", ("crapette_to_centre_first",)),
    ],
)
def test_house_rules_that_would_change_the_verdict(text, keys):
    assert ruling(text).depends_on == keys


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("7C.7C.x.b.x.x.7C.x~turn", "7C"),
        ("2H.-.x.b.x.x.x.5H3H~turn", "2H"),
        ("x.-.x.b.x.x.x.AH2H9H~turn", "AH"),
    ],
)
def test_a_third_copy_is_refused(text, card):
    with pytest.raises(ImpossibleTable) as error:
        ruling(text)
    assert str(error.value.card) == card


@pytest.mark.parametrize(
    ("centre", "play", "cause"),
    [
        ("AHAD", "crapette-centre", None),
        ("AHAD", "crapette-centre:AD", None),
        ("AHAD", "crapette-centre:AH", "other_suit"),
        ("AD3D", "crapette-centre:3D", "not_one_up"),
        ("AHAD", "crapette-centre:-", "not_an_ace"),
        ("AH", "crapette-centre:AD", "no_centre_pile"),
        ("AHx", "crapette-centre:AD", None),
        ("x", "crapette-centre:AH", "other_suit"),
        ("AH", "row1-centre:-", None),
        ("AH", "row1-centre:AH", "other_suit"),
    ],
)
def test_a_card_is_judged_on_the_centre_pile_where_it_was_put(centre, play, cause):
    text = f"2D.-.x.b.x.x.AS.{centre}~{play}"
    found = ruling(text)
    assert (found.reason, found.cause) == (cause and "centre_mismatch", cause)
    assert write_notation(*read_notation(text)) == text


def test_a_named_pile_counts_as_entered():
    position, move = read_notation("2D.-.x.b.x.x.2D.x~row1-centre:AD")
    assert judge(position, move, CLASSIC).reason == "crapette_to_centre_first"
    assert position.after(move).centre == (Card.read("2D"),)
    assert ruling("2D.-.x.b.x.x.x.AD~crapette-centre:AD", "classic").verdict == "legal"


@pytest.mark.parametrize("text", ["row1>row2:AH", "row1>centre:", "row1>centre:ZZ", "centre:AH>row1"])
def test_only_a_centre_target_names_a_pile(text):
    with pytest.raises(Unreadable, match="move"):
        read_move(text)


@pytest.mark.parametrize(
    ("own_piles", "move", "bound"),
    [
        ("JS.-.-.b", "turn", True),
        ("JS.-.-.-", "pass", True),
        ("JS.5S.-.b", "turned-discard", True),
        ("6H.-.-.b", "crapette-row1", False),
        ("b.-.-.b", "flip", False),
    ],
)
def test_digging_comes_before_turning_passing_and_discarding(own_piles, move, bound):
    position, move = read_notation(f"{own_piles}.8D.-.{QUIET}.-~{move}")
    digging = HouseRules(must_dig=True)
    unsaid = judge(position, move, digging)
    assert (unsaid.verdict, unsaid.certain) == ("legal", not bound)
    assert judge(position, move, digging, can_dig=False).certain
    assert judge(position, move, digging, can_dig=True).reason == ("missed_dig" if bound else None)
    elsewhere = judge(position, move, can_dig=True)
    assert (elsewhere.verdict, "must_dig" in elsewhere.depends_on) == ("legal", bound)


def test_nine_rows_are_refused():
    with pytest.raises(ImpossibleTable):
        Position(rows=(None,) * 9)


@pytest.mark.parametrize(
    ("text", "rules", "compulsory", "legal"),
    [
        ("2H.-.-.b.x.x.AS.AH", STANDARD, "crapette>centre row1>centre", "crapette>centre row1>centre"),
        ("2H.-.-.b.x.x.AS.AH", CLASSIC, "crapette>centre", "crapette>centre"),
        ("b.-.-.b.x.x.7C6H.-", STANDARD, "flip", "flip"),
        ("6D.-.-.b.x.x.7C6H.-", STANDARD, "crapette>row1", "crapette>row1 row2>row1"),
        ("6D.-.-.b.x.x.7C.-", CLASSIC, "", "crapette>row1 turn"),
        ("6D.QS.-.b.x.x.7C.-", STANDARD, "", "crapette>row1 turned>discard"),
        ("JS.-.-.-.x.x.7C.-", STANDARD, "", "pass"),
    ],
)
def test_compulsory_and_legal_moves(text, rules, compulsory, legal):
    position, _move = read_notation(text)
    assert " ".join(map(str, compulsory_moves(position, rules))) == compulsory
    assert " ".join(map(str, legal_moves(position, rules))) == legal


def test_how_many_cards_fit_each_place():
    pairs = [(card, onto) for card in Card.deck() for onto in (*Card.deck(), None)]
    fitting = {place: sum(misfit(card, place, onto) is None for card, onto in pairs) for place in Place}
    assert fitting == {"centre": 48 + 4, "row": 48 * 2 + 52, "opponent": 48 * 2}


@pytest.mark.parametrize("given", [{"must_play_turned": 1}, {"crapette_before_talon": True}])
def test_house_rules_check_their_values(given):
    with pytest.raises(Unreadable):
        HouseRules(**given)


def test_the_engine_needs_the_standard_library_alone():
    program = "import marquoir.crapette as engine; print(engine.Deal.shuffled(1).mover)"
    assert subprocess.check_output([sys.executable, "-S", "-c", program], text=True) == "0\n"
