"""Every way in which a table can play."""

from itertools import product

from marquoir.crapette import STANDARD, Customs, HouseRules

HOUSES = [HouseRules.read("".join(digits)) for digits in product("01", repeat=len(STANDARD.switches()))]
CUSTOMS = [
    Customs(**dict(zip(Customs.CHOICES, values, strict=True)))
    for values in product(*Customs.CHOICES.values())
]
TABLES = list(product(HOUSES, CUSTOMS))
