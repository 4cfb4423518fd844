from dataclasses import replace
from random import Random

import pytest

from marquoir.crapette import DOWN, UNKNOWN, Action, HouseRules, Pile, read_notation
from marquoir.crapette.partial_table import PartialTable
from tests.checker.table.deals import RULE_SETS, whole_round


def test_the_mover_s_discards_and_stock_are_left_out_unless_they_count():
    def extra_piles(notation, rules="standard"):
        table = PartialTable(read_notation(notation)[0], HouseRules.read(rules))
        return set(table.piles_that_matter) & {Pile.DISCARD, Pile.TALON}

    assert extra_piles("9C.-.x.x.x.x.x.x") == set()
    assert extra_piles("9C.-.x.x.x.x.x.x", "1101") == {Pile.DISCARD, Pile.TALON}
    assert extra_piles("9C.-.x.-.x.x.x.x") == {Pile.DISCARD}
    assert extra_piles("-.-.x.x.x.x.x.x") == {Pile.DISCARD, Pile.TALON}


@pytest.mark.slow
def test_what_is_certain_on_a_part_of_a_table_is_true_of_the_whole():
    random, certain = Random(2), 0
    for deal in [*whole_round(1), *whole_round(2)] * 2:
        whole = part = deal.position
        rules = random.choice(RULE_SETS)
        for pile in random.sample(list(Pile), random.randint(1, 5)):
            if pile is Pile.CENTRE:
                part = replace(part, centre=part.centre[::2], centre_complete=False)
            else:
                part = part.with_top(pile, UNKNOWN)
        table, owed = PartialTable(part, rules), whole.compulsory_moves(rules)
        if whole.crapette is DOWN:
            owed += (Action.FLIP,)  # listed only once nothing goes to the centre, but owed all the same
        if table.certain:
            certain += 1
            assert table.owed[0] in owed if table.owed else owed == (), (part, rules)
    assert certain > 100
