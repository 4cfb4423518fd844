"""Callers who say what they see on a real table, even if mistaken or late, and follow the pages' links."""

import re
from html import unescape
from random import Random
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from marquoir.crapette import DISCARDING, DOWN, ROWS, UNKNOWN, Action, Card, Deal, Pile, Place, Play, misfit

OPPONENTS = (Pile.OPPONENT_CRAPETTE, Pile.OPPONENT_DISCARD)
OWN = (Pile.CRAPETTE, Pile.TURNED, Pile.DISCARD)


def moves_of_a_deal(seed, rules, length):
    """Each table of a deal, with moves that a player might make on it: good, careless and absurd."""
    random, deal = Random(seed), Deal.shuffled(seed, rules)
    for _step in range(length):
        if deal.winner is not None:
            return
        table = deal.position
        plays = [
            play
            for source in (*OWN, *ROWS, *OPPONENTS, Pile.CENTRE)
            for play in plays_from(table, source)
            if source is not play.target and card_taken(table, source)
        ]
        tempting = [play for play in plays if fits(table, play)]
        central = [play for play in tempting if play.target is Pile.CENTRE]
        astray = [
            play
            for play in plays
            if play.target is Pile.CENTRE
            and play not in central
            and for_the_centre(table, table[play.source])
        ]
        going_on = (
            DISCARDING if table.turned else Action.TURN if table.talon or table.discard else Action.PASS
        )
        for moves in (plays, tempting, central, astray, [going_on], list(Action)):
            move = random.choice(moves) if moves else None
            if move and can_be_done(table, move):
                yield deal, move
        legal = table.legal_moves(rules)
        useful = [move for move in legal if isinstance(move, Action) or not move.source.is_row]
        careless = random.random() < 0.25 and going_on is not Action.PASS
        deal = deal.play(going_on if careless else random.choice(useful or legal))


def plays_from(table, source):
    """Onto every pile, and each of the centre's."""
    yield from (Play(source, target) for target in (*ROWS, *OPPONENTS, Pile.CRAPETTE, Pile.DISCARD))
    yield from (Play(source, Pile.CENTRE, top) for top in (None, *table.centre))


def can_be_done(table, move):
    """No hand can turn or flip a card that is not there."""
    if move is Action.TURN:
        return bool(table.talon or table.discard)
    return move is not Action.FLIP or table.crapette is not None


def card_taken(table, source):
    top = next(iter(table.centre), None) if source is Pile.CENTRE else table[source]
    return top if isinstance(top, Card) else None


def for_the_centre(table, card):
    return isinstance(card, Card) and (card.rank == 1 or card.below in table.centre)


def fits(table, play):
    card = card_taken(table, play.source)
    if play.target is Pile.CENTRE:
        return for_the_centre(table, card) and play.centre_top in (UNKNOWN, card.below)
    return bool(play.target.place) and not misfit(card, play.target.place, table[play.target])


def has_a_place(table, pile):
    targets = (*ROWS, *OPPONENTS, Pile.CENTRE)
    return card_taken(table, pile) and any(fits(table, Play(pile, target)) for target in targets)


def yes_or_no(fact):
    return "yes" if fact else "no"


def kind_of(move):
    if isinstance(move, Action):
        return str(move)
    return "centre" if move.target is Pile.CENTRE else "discard" if move == DISCARDING else "elsewhere"


def accusations_that_are_true(table, move, can_dig=False):
    """Everything that a caller could truthfully say of this move: the answers, by question."""
    play = move if isinstance(move, Play) else None
    to_centre = play and play.target is Pile.CENTRE
    last = kind_of(move)
    # A card that has gone to the centre has not been neglected.
    left = [pile for pile in (*OWN, *ROWS, *OPPONENTS) if not (to_centre and pile is play.source)]

    yield {"why": "optional"}
    yield {"why": "dig", "freed": yes_or_no(can_dig), "move": last}
    for pile in left:
        if for_the_centre(table, table[pile]):
            yield {"why": "centre", "where": str(pile.place or pile), "move": last}
    if Pile.CRAPETTE in left and has_a_place(table, Pile.CRAPETTE) and move is not Action.FLIP:
        central = for_the_centre(table, table.crapette)
        room = "centre" if central else "empty_row" if None in table.rows else "neither"
        yield {"why": "crapette", "move": last, "room": room, "centre": yes_or_no(central)}
    if Pile.TURNED in left and has_a_place(table, Pile.TURNED) and last not in ("turn", "pass"):
        yield {"why": "turned", "move": last, "centre": yes_or_no(for_the_centre(table, table.turned))}
    if table.crapette is DOWN and move is not Action.FLIP:
        yield {"why": "face_down", "move": last}
    if play:
        yield from about_the_card_played(table, play)
    else:
        yield {
            "why": "too_soon",
            "move": last,
            "waiting": yes_or_no(table.turned),
            "left": yes_or_no(table.turned or table.talon or table.discard),
            "face_down": yes_or_no(table.crapette is DOWN),
        }


def about_the_card_played(table, play):
    unusual = play.source in (Pile.DISCARD, Pile.CENTRE, *OPPONENTS)
    yield {"why": "taken", "from": str(play.source.place or play.source) if unusual else "usual"}
    place = play.target.place
    if place is None:
        yield {"why": "misfit", "put": f"own_{play.target}", "was_turned": yes_or_no(play == DISCARDING)}
        return
    said = {"why": "misfit", "put": str(place)}
    yield {**said, f"fits_{place}": yes_or_no(fits(table, play))}
    onto = play.centre_top if place is Place.CENTRE else table[play.target]
    yield {**said, f"fits_{place}": "unsure", **cards_named(card_taken(table, play.source), onto)}


def cards_named(card, onto):
    return {"card": str(card), "onto": {None: "-", DOWN: "b"}.get(onto, str(onto))}


def mistaken_accusations(table, move):
    """A caller thinks that a card went on the first centre pile, and it did not."""
    onto = next(iter(table.centre), None)
    for pile, said in (
        (Pile.ROW1, {"why": "centre", "where": "row"}),
        (Pile.ROW2, {"why": "dig", "freed": "yes"}),
        (Pile.CRAPETTE, {"why": "crapette", "room": "centre", "centre": "yes"}),
        (Pile.TURNED, {"why": "turned", "centre": "yes"}),
    ):
        card = card_taken(table, pile)
        second_card = pile is Pile.TURNED and move in (Action.TURN, Action.PASS)
        if card and not for_the_centre(table, card) and not second_card:
            yield {**said, "move": kind_of(move)}, {"place": "centre", **cards_named(card, onto)}


def too_late(facts):
    """The same accusation, made once the player has gone on to flip their crapette."""
    return {**facts, "move": "flip", "put": "late", "from": "late", "face_down": "yes"}


class Screen(NamedTuple):
    verdict: str | None
    headline: str
    consequences: list
    links: list  # each with its address, and the parameters of that address
    sent_link: str | None

    @property
    def hedged(self):
        """It allows that the last move may have ended the turn."""
        return any("the turn ends as usual" in line for line in self.consequences)

    @property
    def fit_check(self):
        return next((address for address, given in self.links if given.get("check") == "fit"), None)


def read_screen(text):
    def plain(html):
        return unescape(re.sub(r"<[^>]*>", "", html))

    verdict = re.search(r'data-verdict="(\w+)"', text)
    sent = re.search(r'class="link" readonly value="([^"]*)"', text)
    addresses = map(unescape, re.findall(r'href="(/\w+/check/call\?[^"]*)"', text.partition("<h1")[2]))
    return Screen(
        verdict and verdict[1],
        plain(re.search(r"(?s)<h1.*?</h1>", text)[0]),
        [plain(line) for line in re.findall(r"<li>(.*?)</li>", text)],
        [(address, dict(parse_qsl(urlsplit(address).query))) for address in addresses],
        sent and unescape(sent[1]),
    )


class Caller:
    def __init__(self, phone):
        self.phone = phone
        # The same pages and the same answers come up thousands of times.
        self.screens = {}
        self.verdicts = {}

    def open(self, url):
        if url not in self.screens:
            self.screens[url] = read_screen(self.phone.get(url).text)
        return self.screens[url]

    def accuse(self, url, facts):
        """The verdict's screen, and the taps that it took."""
        case = url, *facts.items()
        if case not in self.verdicts:
            self.verdicts[case] = self.follow(url, facts)
        return self.verdicts[case]

    def follow(self, url, facts):
        taps = 0
        while (screen := self.open(url)).verdict is None:
            url = true_link(screen.links, url, facts)
            taps += 1
        return screen, taps


def true_link(links, url, facts):
    """The one link of the page at `url` that adds only true answers. A move not listed is "other",
    but a flip must be listed.
    """
    given = {"rules", "customs", *dict(parse_qsl(urlsplit(url).query))}

    def true_to(facts):
        return [
            address
            for address, parameters in links
            if all(facts.get(name) == value for name, value in parameters.items() if name not in given)
        ]

    true = true_to(facts)
    if not true and facts.get("move") != "flip":
        true = true_to({**facts, "move": "other"})
    assert len(true) == 1, f"{url} offers {len(true)} true answers to {facts}"
    return true[0]
