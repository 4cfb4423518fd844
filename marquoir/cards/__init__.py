"""Cards and tables as the reader sees and hears them. Private."""

from flask import Flask

from marquoir.cards import names, table
from marquoir.crapette import DOWN, UNKNOWN, Card, Suit


def init_app(app: Flask) -> None:
    app.jinja_env.filters.update(
        cards=names.drawn, spoken=names.spoken, corner=names.corner, continued=names.continued
    )
    app.jinja_env.globals.update(
        Card=Card, Suit=Suit, DOWN=DOWN, UNKNOWN=UNKNOWN, suit_name=names.suit_name, draw=table.draw
    )
