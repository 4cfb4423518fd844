"""Ways in which a table can play: few, but any two settings meet in every way in one of them."""

from itertools import combinations, product

from marquoir.crapette import STANDARD, Customs, HouseRules

_SWITCHES = len(STANDARD.switches())
_EVERY_WAY = list(product(*["01"] * _SWITCHES, *Customs.CHOICES.values()))


def _pairs(settings):
    return set(combinations(enumerate(settings), 2))


def _covering_every_pair():
    """The first has every rule off, and the last every rule on."""
    pairs = {settings: _pairs(settings) for settings in _EVERY_WAY}
    first, last, between = _EVERY_WAY[0], _EVERY_WAY[-1], []
    missing = set().union(*pairs.values()) - pairs[first] - pairs[last]
    while missing:
        between.append(max(pairs, key=lambda settings: len(pairs[settings] & missing)))
        missing -= pairs[between[-1]]
    return [first, *between, last]


def _table(settings):
    customs = dict(zip(Customs.CHOICES, settings[_SWITCHES:], strict=True))
    return HouseRules.read("".join(settings[:_SWITCHES])), Customs(**customs)


TABLES = [_table(settings) for settings in _covering_every_pair()]
HOUSES = [HouseRules.read("".join(digits)) for digits in product("01", repeat=_SWITCHES)]
