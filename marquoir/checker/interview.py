"""Questions asked one page at a time. The answers are in the URL, so each choice is a plain link.

A flow is ordinary code that calls `choose` and `card`. The first answer that it lacks raises `Question`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlencode

from flask import request

from marquoir.cards.names import card_text
from marquoir.checker.refusals import refusal
from marquoir.common.i18n import _
from marquoir.common.jsonio import quoted
from marquoir.crapette import DOWN, Card, HouseRules, Suit, Top, Unreadable

_NO_CARD: dict[str, Top] = {"-": None, "b": DOWN}


class Option(NamedTuple):
    label: str
    url: str
    hint: str = ""


@dataclass
class Question(Exception):
    title: str
    hint: str = ""
    options: list[Option] = field(default_factory=list)
    card_url: Callable[[Card], str] | None = None  # shows the card picker
    suit: Suit | None = None  # already chosen in the picker
    trail: list[Option] = field(default_factory=list)  # earlier answers; each link asks that one again
    problem: str | None = None


class Interview:
    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        self.trail: list[Option] = []
        self._answers: dict[str, str] = {}

    def _url(self, /, **answers: str) -> str:
        return "?" + urlencode({**self._answers, **answers, "rules": self.rules})

    def _mending(self, name: str, value: str) -> str:
        """The address with one answer given. After a damaged link, the later answers are kept too."""
        later = {key[:10]: text[:20] for key, text in list(request.args.items())[:12] if name in request.args}
        return self._url(**{**later, **self._answers, name: value})

    def _accept(self, name: str, value: str, label: str) -> None:
        self.trail.append(Option(label, self._url()))
        self._answers[name] = value

    def _question(self, name: str, title: str, hint: str, options: Mapping[str, str]) -> Question:
        """In a label, a line break sets off its hint."""
        parts = {value: text.partition("\n") for value, text in options.items()}
        links = [
            Option(label, self._mending(name, value), more) for value, (label, _n, more) in parts.items()
        ]
        return Question(title, hint, links, trail=self.trail)

    def choose(self, name: str, title: str, options: Mapping[str, str], hint: str = "") -> str:
        value = request.args.get(name)
        if value is not None and value in options:
            self._accept(name, value, options[value].partition("\n")[0])
            return value
        question = self._question(name, title, hint, options)
        if value is not None:
            question.problem = _(
                "This link has an answer that cannot be read: “%(text)s”.", text=quoted(value)
            )
        raise question

    def top(self, name: str, title: str, others: Mapping[str, str], hint: str = "") -> Top:
        """A card, or one of `others`: "-" for an empty place, "b" for a face-down card."""
        value = request.args.get(name, "")
        if value in others:
            self._accept(name, value, others[value])
            return _NO_CARD[value]
        return self.card(name, title, hint, others)

    def card(self, name: str, title: str, hint: str = "", others: Mapping[str, str] | None = None) -> Card:
        try:
            card = Card.read(request.args.get(name, ""))
        except Unreadable as error:
            question = self._question(name, title, hint, others or {})
            question.card_url = lambda card: self._mending(name, str(card))
            question.problem = refusal(error).message if name in request.args else None
            raise question from None
        self._accept(name, str(card), card_text(card))
        return card
