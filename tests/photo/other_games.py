"""Cards laid out for games that are not crapette."""

from marquoir.crapette import Card, Place, misfit
from tools.photo.tables import Laid

PACK = [Card(rank, Card.read("A" + suit).suit) for suit in "SHDC" for rank in range(1, 14)]


def patience(cards, chance, columns=7, hidden=3, longest=3, lines=1):
    """Klondike by default: a stock, its waste and four foundations, above columns fanned downwards."""
    pack = chance.sample(PACK, len(PACK))
    across, fan, down = chance.uniform(1.2, 1.7), chance.uniform(0.32, 0.45), chance.uniform(1.75, 2.1)
    laid = []

    def put(card, column, y):
        at = complex((column - (columns - 1) / 2) * across, y - 2)
        at += complex(chance.gauss(0, 0.03), chance.gauss(0, 0.03))
        laid.append(Laid(cards.face(card) if card else cards.backs[0], at, chance.gauss(0, 0.02), card))
        if card:
            pack.remove(card)

    for place, suit in enumerate(chance.sample("SHDC", chance.randint(1, 4))):
        put(Card.read(chance.choice("A2346") + suit), columns - 1 - place, 0)
    put(None, 0, 0)
    put(pack[0], 1, 0)
    for line in range(1, lines + 1):
        for column in range(columns):
            run = [pack[0]]
            for _ in range(chance.randrange(longest)):
                run += [card for card in pack if misfit(card, Place.ROW, run[-1]) is None][:1]
            for depth, card in enumerate([None] * chance.randint(0, min(column, hidden)) + run):
                put(card, column, line * down + depth * fan)
    return laid
