"""Recording, correcting and undoing the rounds of a match, from two phones that may both be late."""

from collections.abc import Container
from datetime import datetime, timedelta
from typing import NamedTuple

from marquoir.common import dates
from marquoir.common.i18n import _
from marquoir.common.refusal import Refusal
from marquoir.scores import quotas, tap_sql
from marquoir.scores.models import Match, RecordedRound
from marquoir.scores.outcome import MAX_ROUNDS, Round, too_many_rounds
from marquoir.storage.database import writing

MAX_TOKEN = 200

# A round takes many minutes, so a tap this soon after the other phone's is probably for the same one.
DUPLICATE_WINDOW = timedelta(seconds=45)
# No round is played in less: two taps this close together are about the same one.
SAME_ROUND = timedelta(minutes=2)
# Play that is further apart than this belongs to two sittings.
SITTING = timedelta(hours=4)

Versions = Container[str] | None  # those that the sender has seen; None when it does not say


class Tap(NamedTuple):
    """A request to record a round."""

    number: int
    round: Round
    token: str | None = None  # names this tap, so that it acts once however often it is sent
    phone: str | None = None
    played_at: datetime | None = None  # None is now
    refuse_duplicate: bool = False  # refuse it if the other phone has only just recorded a round
    blank_target: int | None = None  # the target of the sheet that was tapped, if that sheet was blank


class Conflict(Refusal):
    """The match is not as the sender thought."""

    def __init__(self, code: str, message: str, match: Match, status: int = 409) -> None:
        super().__init__(code, message, status)
        self.match = match


def require_token(token: str) -> None:
    if not (0 < len(token) <= MAX_TOKEN and token.isprintable()):
        raise Refusal("bad_token", _("A token is 1 to %(count)s printable characters.", count=MAX_TOKEN))


def require_over(match: Match) -> None:
    if match.in_progress:
        raise Conflict("in_progress", _("This match is not over yet."), match)


def duplicate_window_seconds(match: Match, phone: str | None) -> float:
    """For how much longer a tap on `phone` may repeat the last round, entered on the other phone."""
    if not match.recorded_rounds:
        return 0
    last = match.recorded_rounds[-1]
    return _window_left(last.tapped_at, last.tapped_by, phone)


def duplicate_undo_window_seconds(match: Match, phone: str | None) -> float:
    """For how much longer Undo on `phone` may be meant for a round already undone on the other phone."""
    return _window_left(match.undone_at, match.undone_by, phone)


def _window_left(done_at: datetime | None, done_by: str | None, phone: str | None) -> float:
    if done_at is None or (phone is not None and done_by == phone):
        return 0
    return max(0, (done_at + DUPLICATE_WINDOW - dates.now()).total_seconds())


def first_round_was_at(match: Match, instant: datetime) -> bool:
    played_at = match.recorded_rounds[0].played_at
    return played_at is not None and abs(played_at - instant) <= SAME_ROUND


def was_begun_again_since(unscored: Match, instant: datetime) -> bool:
    """Whether a blank sheet is waiting for the game of a later sitting."""
    return unscored.typed_day is None and unscored.played_at - instant > SITTING


def is_sheet_for(match: Match, target: int, first_played_at: datetime) -> bool:
    """Whether a game with that target and that first round belongs on this match's sheet."""
    if match.recorded_rounds:
        return first_round_was_at(match, first_played_at)
    return target == match.target and not was_begun_again_since(match, first_played_at)


def record(tapped: Match, tap: Tap) -> tuple[Match, bool]:
    """The match after a tap, and whether the tap added its round. Safe to repeat, from any phone."""
    with writing(tapped.book_id):
        match = tap_sql.read(tapped.id)
        if not _is_new_token(match, tap.token):
            return match, False
        played_at = tap.played_at or dates.now()
        if tap.blank_target is not None:
            _require_same_game(match, tap.blank_target, played_at)
        if tap.number <= len(match.recorded_rounds):
            _agree_with_recorded(match, tap)
            return match, False
        _require_next_round(match, tap)
        quotas.require_storage()
        quotas.require_room_for_a_tap(tapped.book_id)
        _add_round(match, tap, played_at)
        tap_sql.save_new_round(match)
        return match, True


def _is_new_token(match: Match, token: str | None) -> bool:
    """A conflict rolls the transaction back, and so forgets the token."""
    if token is None:
        return True
    require_token(token)
    quotas.require_storage()
    return tap_sql.remember_token(match, token)


def _require_same_game(match: Match, target: int, played_at: datetime) -> None:
    """While a phone was cut off, the other may have used its blank sheet for another game."""
    if not is_sheet_for(match, target, played_at):
        raise Conflict("other_game", _("This sheet may have been used for another game since."), match)


def _agree_with_recorded(match: Match, tap: Tap) -> None:
    recorded = match.recorded_rounds[tap.number - 1]
    if recorded.round != tap.round:
        message = _("Round %(number)s is already recorded with another result.", number=tap.number)
        raise Conflict("disagreement", message, match)
    if recorded is match.recorded_rounds[-1] and duplicate_window_seconds(match, tap.phone):
        tap_sql.end_duplicate_window(match)  # both phones have had their say, so the next tap is a new round


def _require_next_round(match: Match, tap: Tap) -> None:
    if not match.in_progress:
        raise Conflict("finished", _("This match is over, so the round was not recorded."), match)
    next_number = len(match.recorded_rounds) + 1
    if tap.number != next_number:
        message = _("The sheet has changed: the next round is number %(number)s.", number=next_number)
        raise Conflict("gap", message, match)
    if tap.number > MAX_ROUNDS:
        raise Conflict("too_many_rounds", too_many_rounds(), match)
    if tap.refuse_duplicate and duplicate_window_seconds(match, tap.phone):
        message = _("Round %(number)s was just recorded on the other phone.", number=tap.number - 1)
        raise Conflict("duplicate", message, match)


def _add_round(match: Match, tap: Tap, played_at: datetime) -> None:
    previous = match.recorded_rounds[-1] if match.recorded_rounds else None
    added = RecordedRound(number=tap.number, winner=tap.round.winner, token=tap.token)
    added.tapped_at, added.tapped_by = dates.now(), tap.phone
    if match.undone_at and abs(played_at - match.undone_at) <= SAME_ROUND:
        added.played_at = match.undone_played_at  # Undo and a tap mend a round, which stays in its evening
    else:
        added.played_at = played_at
        if previous and previous.played_at is None:
            match.typed_day = None  # it was imported unfinished, and is being played on
    match.recorded_rounds.append(added)
    match.undone_at, match.draft = None, False
    match.date_by_last_round()
    match.mark_changed()


def correct(match: Match, number: int, corrected: Round, seen: Versions = None) -> None:
    with match.changing():
        _require_version(match, seen)
        if match.round(number) != corrected:
            match.recorded_rounds[number - 1].round = corrected
            match.mark_changed()


class Undo(NamedTuple):
    """Who takes a round back, and when."""

    phone: str | None = None
    at: datetime | None = None  # None is now


def undo(match: Match, number: int, by: Undo, seen: Versions = None, token: str | None = None) -> None:
    """With a `token`, it acts once however often it is sent."""
    with match.changing():
        if _is_new_token(match, token):
            _require_version(match, seen)
            _remove_last_round(match, number, by)


def withdraw(match: Match, token: str, by: Undo) -> None:
    """Undo a tap whose reply never came: remove its round if it arrived, and ignore it if it is late."""
    with match.changing():
        _is_new_token(match, token)
        if number := next((each.number for each in match.recorded_rounds if each.token == token), None):
            _remove_last_round(match, number, by)


def _remove_last_round(match: Match, number: int, by: Undo) -> None:
    if not match.recorded_rounds or number != len(match.recorded_rounds):
        raise Conflict("not_last", _("Only the last round can be undone. Correct an earlier one."), match)
    undone = match.recorded_rounds.pop()
    match.undone_at, match.undone_by = by.at or dates.now(), by.phone
    match.undone_winner, match.undone_played_at = undone.winner, undone.played_at
    if match.recorded_rounds:
        # The round before is the last again, but the next tap is no duplicate of it.
        match.recorded_rounds[-1].tapped_at = None
    match.draft = not match.recorded_rounds
    match.date_by_last_round()
    match.mark_changed()


def _require_version(match: Match, seen: Versions) -> None:
    if seen is not None and str(match.version) not in seen:
        message = _("The sheet changed in the meantime, so nothing was done. Look at it and try again.")
        raise Conflict("stale", message, match, 412)
