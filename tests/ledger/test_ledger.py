"""Once all is sent and every question is answered, the scorebook says what was really played."""

import pytest

from tests.bench.common import UNLIMITED
from tests.ledger import histories
from tests.ledger.group import gathered
from tests.ledger.phones import node_processes

pytestmark = pytest.mark.slow


@pytest.fixture
def setup(setup):
    return {**setup, **UNLIMITED}


@pytest.fixture
def nodes():
    with node_processes() as nodes:
        yield nodes


# In these, a game scored offline finds its blank sheet given another target, for a later game.
RARE = [1026, 1088, 5114, 6908, 8812]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in [*range(2, 30), *RARE])]
)
def test_a_seeded_history(app, nodes, seed):
    with gathered(app, nodes, seed) as group:
        histories.play(group)


@pytest.fixture
def group(app, nodes):
    """Léa has beaten Tom. Both phones have seen that victory, and then opened Home."""
    with gathered(app, nodes) as group:
        group.next_evening(1)
        first = another_game(group)
        for phone in group.phones:
            group.new_match(phone, first)
        play(group, first, "LL", *group.phones)
        for phone in group.phones:
            phone.load_home()
        yield group


def another_game(group):
    return group.new_game(*group.people[:2], 2)


def play(group, game, initials, *phones):
    """Tap as players would who do not look twice, on whichever sheet each phone shows."""
    for initial in initials:
        group.play_round(game, winner := group.people["LT".index(initial)])
        for phone in phones:
            group.tap(phone, game, winner)
        for phone in phones:
            phone.do("exchange")
            group.answer(phone, game)


def test_play_again_on_one_phone_and_rematch_on_the_other(group):
    (one, other), game = group.phones, another_game(group)
    assert group.play_again(one, game)
    assert group.rematch(other, game)
    play(group, game, "TT", one, other)
    group.settle()


def test_play_again_on_two_phones_with_no_network(group):
    game = another_game(group)
    for phone in group.phones:
        phone.loss = 1
        assert group.play_again(phone, game)
    play(group, game, "TLT", *group.phones)
    group.settle()


def test_play_again_then_back_and_rematch(group):
    phone, game = group.phones[0], another_game(group)
    assert group.play_again(phone, game)
    assert group.rematch(phone, game)
    play(group, game, "TT", phone)
    group.settle()


@pytest.mark.parametrize("is_begun_online", [False, True])
def test_mondays_rematch_arrives_during_thursdays(group, is_begun_online):
    (one, other), monday = group.phones, another_game(group)
    one.loss = 0 if is_begun_online else 1
    assert group.rematch(one, monday)
    one.do("exchange")
    one.loss = 1
    play(group, monday, "LL", one)
    group.next_evening(3)
    thursday = another_game(group)
    assert group.rematch(other, thursday)
    play(group, thursday, "L", other)
    group.settle()


def test_a_fast_clock_replays_a_rematch_whose_reply_was_lost(group):
    (one, other), game = group.phones, another_game(group)
    one.hours_off, one.loses_next_reply = 1, True
    for phone in (one, other):
        assert group.rematch(phone, game)
        phone.do("exchange")
    one.loss = 1
    play(group, game, "TT", one, other)
    group.settle()


def test_a_slow_clock(group):
    phone, game = group.phones[0], another_game(group)
    phone.loss, phone.hours_off = 1, -5
    group.new_match(phone, game)
    play(group, game, "TT", phone)
    group.settle()


def test_a_wrong_name_in_winner_stays_on(group):
    phone = group.phones[0]
    phone.do("open", id=phone.view["kept"][0]["copy"]["id"])
    assert group.winner_stays(phone, another_game(group), typed=group.ledger.add_name("Tim").text)
    group.settle()


def test_a_home_with_no_network_names_a_player_who_was_renamed(group):
    (one, other), game = group.phones, another_game(group)
    one.loss = 1
    group.rename(other, group.people[1])
    assert group.play_again(one, game)
    play(group, game, "TT", one)
    group.settle()


@pytest.mark.parametrize("last_week", ["", "T"])
def test_a_match_of_last_week_is_won_tonight(group, last_week):
    phone, game = group.phones[0], another_game(group)
    assert group.rematch(phone, game)
    phone.do("exchange")
    play(group, game, last_week, phone)
    group.next_evening(7)
    play(group, game, "LL", phone)
    group.settle()
