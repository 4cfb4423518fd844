"""Reading and tapping the screens of the lesson and the round, with no JavaScript."""

import html
import re
from dataclasses import replace

from marquoir.crapette import Action, Pile, Suit
from marquoir.learn.round import LEARNER

RANKS = "ace two three four five six seven eight nine ten jack queen king"
SUITS = dict(zip(Suit, ("spades", "hearts", "diamonds", "clubs"), strict=True))


def fields(page):
    found = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return {name: html.unescape(value) for name, value in found}


def tap(phone, page, *keys):
    for key in keys:
        assert re.search(rf'name="key" value="{key}"(?![^>]* disabled)', page.text), key
        page = phone.get(page.request.path, query_string={**fields(page), "key": key})
        assert page.status_code == 200
    return page


def taps_for(position, move):
    if isinstance(move, Action):
        return ["crapette" if move is Action.FLIP else "talon"]
    if move.target is Pile.CENTRE:
        return [move.source, f"centre:{position.landing(move) or '-'}"]
    return [move.source, move.target]


def follow_coach(phone, page):
    [address] = re.findall(r'data-step="next"[^>]* href="([^"]*)"', page.text)
    return phone.get(html.unescape(address))


def over(page):
    found = re.search(r'data-over="(\w+)"', page.text)
    return found and found[1]


def sentence(page):
    said = re.search(r'(?s)<p id="sentence">(.*?)</p>', page.text)[1]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", said)).split())


def assert_shows(page, deal):
    """An English page names every card that lies face up, on its pile, and draws no other."""

    def name(card):
        return f"{RANKS.split()[card.rank - 1]} of {SUITS[card.suit]}"

    seen, phone_hand = replace(deal, mover=LEARNER).position, deal.hands[LEARNER.other]
    piles = {f"Row {number}": row for number, row in enumerate(deal.rows, 1)}
    piles |= {
        "Crapette": [seen.crapette],
        "Turned card": [seen.turned],
        "Discard pile": [seen.discard],
        "Opponent’s crapette": [seen.opponent_crapette],
        "Opponent’s turned card": [phone_hand.turned],
        "Opponent’s discard pile": [seen.opponent_discard],
    }
    face_up = [(pile, cards) for pile, cards in piles.items() if cards and hasattr(cards[0], "rank")]
    face_up += [("Centre", [top]) for top in deal.centre]
    expected = [f"{pile}: {', '.join(map(name, cards))}" for pile, cards in face_up]
    labels = re.findall(r'class="pile[^>]* aria-label="([^"]* of [^"]*)"', page.text)
    assert sorted(labels) == sorted(expected)
    assert len(re.findall(r'class="(?:card|strip)\b', page.text)) == sum(
        len(cards) for _pile, cards in face_up
    )
