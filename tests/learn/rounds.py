"""Rounds played without their pages."""

from random import Random

from marquoir.crapette import STANDARD, Customs, Deal
from marquoir.crapette.ending import Progress
from marquoir.crapette.opponent import best_move
from marquoir.learn.round import CoachedRound
from marquoir.practice.series import _next_move as simple_move


def coached(seed):
    """Each state of a round in which the learner does as the coach says, to the last but one."""
    game = CoachedRound.starting_from(Deal.shuffled(seed, STANDARD, Customs()), seed)
    while not game.outcome:
        yield game
        if game.phone_is_at_fault:
            game = game.after_call()
        else:
            game = game.after_learner_move(game.suggestion) if game.learner_plays else game.after_phone_move()


def against_simple_player(seed):
    """The opponent's result. Seats alternate with the seed."""
    deal, seat, random = Deal.shuffled(seed), seed % 2, Random(seed)
    progress = Progress.at(deal)
    while deal.winner is None and not progress.is_blocked(deal):
        position, mover = deal.position, deal.mover
        if mover == seat:
            move = best_move(position, deal.rows, STANDARD)
        else:
            move = simple_move(position, STANDARD, random, careless=False)
        deal = deal.play(move)
        progress = progress.after(deal, deal.mover != mover)
    return "blocked" if deal.winner is None else "won" if deal.winner == seat else "lost"
