"""Naming and drawing cards and tables. Private."""

from flask import Flask

from marquoir.cards import names
from marquoir.crapette import DOWN, UNKNOWN, Card, Suit


def init_app(app: Flask) -> None:
    app.jinja_env.filters.update(
        cards=names.with_card_pictures,
        spoken=names.spoken_name,
        corner=names.corner_index,
        after_colon=names.after_colon,
    )
    app.jinja_env.globals.update(Card=Card, Suit=Suit, DOWN=DOWN, UNKNOWN=UNKNOWN, suit_name=names.suit_name)
