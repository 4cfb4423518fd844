import pytest

from marquoir.crapette import CrapetteError, run_steps


@pytest.mark.parametrize("onto_empty", [False, True])
@pytest.mark.parametrize("spaces", range(1, 7))
@pytest.mark.parametrize("length", range(1, 14))
def test_a_run_moves_by_legal_steps_exactly_when_it_is_short_enough(length, spaces, onto_empty):
    steps = run_steps(length, spaces, onto_empty_row=onto_empty)
    assert (steps is not None) == (length <= 2 ** (spaces - onto_empty))
    rows = [list(range(length)), [] if onto_empty else [-1], *([] for _ in range(spaces - onto_empty))]
    for card, source, target in steps or ():
        assert rows[source].pop() == card
        assert rows[target][-1:] in ([], [card - 1])
        rows[target].append(card)
    assert not steps or rows[1][-length:] == list(range(length))


def test_without_an_empty_row_one_card_moves():
    assert (len(run_steps(1, 0)), run_steps(2, 0)) == (1, None)


def test_no_card_moves_more_than_it_needs_to():
    assert len(run_steps(4, 3)) == 7


@pytest.mark.parametrize(("length", "spaces", "onto_empty"), [(0, 1, 0), (14, 6, 0), (2, 7, 0), (2, 0, 1)])
def test_impossible_runs_are_refused(length, spaces, onto_empty):
    with pytest.raises(CrapetteError):
        run_steps(length, spaces, onto_empty_row=onto_empty)
