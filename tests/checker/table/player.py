"""A truthful player at the table screen: presses only what a page offers, and answers from the real table."""

import re
from collections import Counter
from html import unescape
from urllib.parse import urlencode

from marquoir.checker.table.pages import SCREEN_ONLY
from marquoir.crapette import DISCARDING, DOWN, Action, Card, Pile, read_notation

_KEY = re.compile(r'<button form="keys" name="key" value="([^"]+)"([^>]*)>')
_FIELD = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')


def text_of(markup):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", markup)).split())


def key_for(top):
    if isinstance(top, Card):
        return str(top)
    return "face_down" if top is DOWN else "empty"


class Screen:
    """One page, as a browser without JavaScript has it."""

    def __init__(self, client, url, whole_page=False):
        self.client, self.whole_page = client, whole_page
        response = client.get(url, headers={} if whole_page else {SCREEN_ONLY: "1"}, follow_redirects=True)
        self.status, self.html = response.status_code, response.text
        state_form = self._first(r'<form id="keys"(.*?)</form>') or ""
        self.fields = {name: unescape(value) for name, value in _FIELD.findall(state_form)}
        self.keys = {key: rest for key, rest in _KEY.findall(self.html) if " disabled" not in rest}

    def _first(self, pattern):
        found = re.search(pattern, self.html, re.DOTALL)
        return found[1] if found else None

    @property
    def heading(self):
        return text_of(self._first(r"<h1[^>]*>(.*?)</h1>"))

    @property
    def question(self):
        return text_of(self._first(r'id="asking"[^>]*>(.*?)</h[12]>'))

    @property
    def link_to_send(self):
        return unescape(self._first(r'class="link" readonly value="([^"]*)"'))

    @property
    def ruling(self):
        """The verdict's headline, its reason and what follows a call."""
        return text_of(self._first(r'<div class="paper verdict"[^>]*>(.*?)<(?:a|button|div) '))

    @property
    def announcement(self):
        return text_of(self._first(r'<p class="status"[^>]*>(.*?)</p>'))

    @property
    def words(self):
        return text_of(self.html)

    @property
    def verdict(self):
        return self._first(r'data-verdict="(\w+)"')

    @property
    def because(self):
        return text_of(self._first(r'<p class="because">(.*?)</p>'))

    @property
    def position(self):
        return read_notation(self.fields["p"])[0]

    @property
    def asked(self):
        """The pile that the page marks as the one in question."""
        key = self._first(r'value="([^"]+)" class="pile chosen')
        return Pile(key.partition("-")[0]) if key else None

    @property
    def suit(self):
        return self._first(r'name="suit" id="pad-\w" value="(\w)" checked')

    def marked(self, mark):
        return re.findall(rf'value="([^"]+)" class="pile [^"]*{mark}', self.html)

    def press(self, *keys):
        screen = self
        for key in map(str, keys):
            assert key in screen.keys, f"{key} is not offered at “{screen.heading}”"
            query = {**screen.fields, **({"suit": screen.suit} if screen.suit else {}), "key": key}
            action = screen._first(r'<form id="keys" action="([^"]+)"')
            screen = Screen(self.client, f"{action}?{urlencode(query)}", self.whole_page)
        return screen

    def link(self, label):
        for href, text in re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', self.html, re.DOTALL):
            if text_of(text).startswith(label):
                return unescape(href)
        return None

    def follow(self, label):
        assert self.link(label), f"no link “{label}”"
        return Screen(self.client, self.link(label), self.whole_page)


def true_key(pile, real, entered_centre, suit_shown):
    """The answer about one pile, or about the centre piles of the suit that the keypad shows."""
    if pile is not Pile.CENTRE:
        return key_for(real[pile])
    untold = Counter(real.centre) - Counter(entered_centre)
    if not untold:
        return "centre_done"
    return next((str(card) for card in untold if card.suit == suit_shown), "suit_done")


def enter(screen, real):
    while screen.asked:
        screen = screen.press(true_key(screen.asked, real, screen.position.centre, screen.suit))
    return screen


def _pile_key(screen, pile, centre_top=None):
    """A centre pile that was not entered is pointed at by a place with no card."""
    return f"centre-{centre_top}" if pile is Pile.CENTRE and centre_top in screen.position.centre else pile


def judge_before(screen, case):
    """Choose the move on the table as it stood before it."""
    move = case.move
    if isinstance(move, Action):
        return _answer_questions(screen.press(move), case)
    screen = screen.press(_pile_key(screen, move.source, case.card))
    return _answer_questions(screen.press(_pile_key(screen, move.target, case.covered)), case)


def judge_after(screen, case):
    """Choose the move on the table that it left."""
    move = case.move
    if isinstance(move, Action):
        screen = screen.press(move)
    elif move == DISCARDING:
        screen = screen.press("discard_turned")
    else:
        screen = screen.press(_pile_key(screen, move.target, case.card))
        came_from = next(key for key in screen.keys if key.partition("-")[0] == move.source)
        screen = screen.press(came_from)
    return _answer_questions(screen, case)


def _answer_questions(screen, case):
    if "One question before the verdict" in screen.html:
        screen = screen.press(key_for(case.covered))
    for _question in range(40):
        if not screen.verdict:
            screen = screen.press(true_key(screen.asked, case.before, screen.position.centre, screen.suit))
        elif "Enter those piles" in screen.html:
            screen = screen.follow("Enter those piles")
        elif case.can_dig and "can_dig" in screen.keys:
            screen = screen.press("can_dig")
        else:
            return screen
    raise AssertionError("the questions never end")
