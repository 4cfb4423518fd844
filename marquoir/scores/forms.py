"""The forms of the score pages. The access check has verified the CSRF token before any is read."""

from datetime import date
from typing import Any
from urllib.parse import parse_qsl, urlencode

from werkzeug.datastructures import MultiDict
from wtforms import DateField, Field, Form, HiddenField, IntegerField, SelectField, StringField
from wtforms.validators import NumberRange, Optional, StopValidation, ValidationError

from marquoir.common import dates
from marquoir.common.i18n import _, lazy
from marquoir.common.refusal import Refusal
from marquoir.crapette import Seat
from marquoir.scores import ids, names
from marquoir.scores.beginning import Game, Named
from marquoir.scores.models import Match, Scorebook
from marquoir.scores.outcome import DEFAULT_TARGET, TARGETS, Round, require_target

WINNERS = {"0": Seat.FIRST, "1": Seat.SECOND, "blocked": None}


def _reject(field: Field, message: str) -> StopValidation:
    field.errors = []  # ours replaces the library's
    return StopValidation(message)


def _a_target(_form: Form, field: Field) -> None:
    try:
        require_target(field.data)
    except Refusal as refusal:
        raise _reject(field, refusal.message) from None


def _a_name(_form: Form, field: Field) -> None:
    try:
        names.clean(field.data or "")
    except Refusal as refusal:
        raise StopValidation(refusal.message) from None


class TargetForm(Form):
    target = SelectField(
        lazy("Rounds to win"),
        [_a_target],
        coerce=int,
        choices=[str(count) for count in TARGETS],  # type: ignore[misc]
        default=DEFAULT_TARGET,
        validate_choice=False,
    )


class PairForm(Form):
    player1 = StringField(lazy("First player"), [_a_name])
    player2 = StringField(lazy("Second player"), [_a_name])

    def validate_player2(self, field: Field) -> None:
        if not self.player1.errors:
            try:
                names.clean_pair(self.player1.data or "", field.data)
            except Refusal as refusal:
                raise ValidationError(refusal.message) from None

    @property
    def pair(self) -> tuple[str, str]:
        return self.player1.data or "", self.player2.data or ""


class StartForm(PairForm, TargetForm):
    """Every form that begins a match. templates/scores/begin.html writes its hidden fields."""

    offered = HiddenField()  # a query string: the id of each player whose name the page showed
    seen = HiddenField()  # match ids, between spaces, as is the next
    apart_from = HiddenField()

    def _named(self, name: str) -> Named:
        uids = {names.stored_key(shown): uid for shown, uid in parse_qsl(self.offered.data or "")}
        return Named(name, uids.get(names.stored_key(name)))

    @property
    def game(self) -> Game:
        first, second = map(self._named, self.pair)
        seen, apart_from = (ids.ID.findall(field.data or "") for field in (self.seen, self.apart_from))
        return Game((first, second), self.target.data, seen=seen, apart_from=apart_from)

    def show_current_names(self, book: Scorebook) -> None:
        """Before the form is drawn again, as that page will offer each player under today's name."""
        for field in (self.player1, self.player2):
            if player := book.player_once_known_as(self._named(field.data or "").uid):
                field.data = player.name

    def pick(self, name: str) -> None:
        """A tap on a known player's chip, without JavaScript."""
        if name != self.player1.data:
            (self.player2 if self.player1.data else self.player1).data = name


class OptionsForm(PairForm, TargetForm):
    """It carries the values that it first showed, so that it changes only what its reader changed."""

    day = DateField(lazy("Date of the match"))
    future_day = StringField()  # the date to come that the reader has confirmed
    shown = HiddenField()

    asks_about_future = False

    @classmethod
    def of(cls, match: Match, sent: MultiDict[str, str]) -> "OptionsForm":
        now = {
            "player1": match.player0.name,
            "player2": match.player1.name,
            "target": str(match.target),
            "day": match.day.isoformat(),
        }
        return cls(MultiDict({**now, "shown": urlencode(now), **sent.to_dict()}))

    def changed(self, field: Field) -> Any:
        """The field's value, or None if it was left as shown."""
        shown = dict(parse_qsl(self.shown.data or ""))
        return None if str(field.data) == shown.get(field.name) else field.data

    def validate_player2(self, field: Field) -> None:
        if self.changed(self.player1) or self.changed(field):
            super().validate_player2(field)

    def validate_day(self, field: Field) -> None:
        if not (isinstance(field.data, date) and dates.EARLIEST <= field.data <= dates.LATEST):
            raise _reject(field, _("Enter a date such as 2026-03-14."))
        is_to_come = field.data > dates.local_day(dates.now())
        if is_to_come and self.changed(field) and self.future_day.data != field.data.isoformat():
            self.asks_about_future = True
            day = dates.written(field.data)
            raise ValidationError(_("%(day)s is in the future. Is that the right date?", day=day))


class ScorebookNameForm(Form):
    name = StringField(lazy("Name of the scorebook"), [Optional(), _a_name])

    @property
    def cleaned_name(self) -> str | None:
        text = (self.name.data or "").strip()
        return names.clean(text) if text else None


class LinkForm(Form):
    link = StringField(lazy("Link"))


class NameForm(Form):
    name = StringField(lazy("Name"), [_a_name])


def _a_score(_form: Form, field: Field) -> None:
    if field.data not in ("", "0", "1"):
        raise ValidationError(_("A round is worth 1: write 1 for the winner, and nothing else."))


def _trimmed(text: str | None) -> str:
    return (text or "").strip()


class RoundForm(Form):
    """One round: a tap on a `winner` button, or a line typed in the two cells."""

    number = IntegerField(validators=[NumberRange(min=1)])
    token = HiddenField()
    version = HiddenField(filters=[_trimmed])
    winner = StringField()
    score0 = StringField(validators=[_a_score], filters=[_trimmed])
    score1 = StringField(validators=[_a_score], filters=[_trimmed])

    def validate_score1(self, field: Field) -> None:
        if self.winner.data in WINNERS or self.score0.errors or field.errors:
            return
        typed = [self.score0.data, field.data]
        if typed.count("1") == 2:
            raise ValidationError(_("Only one player wins a round: write a single 1."))
        if "1" not in typed:
            raise ValidationError(_("Write 1 under the winner’s name, or use “Blocked round”."))
        self.winner.data = str(typed.index("1"))

    @property
    def seen(self) -> list[str]:
        """The version of the sheet that the page showed."""
        return [self.version.data or ""]

    @property
    def round(self) -> Round:
        return Round(winner=WINNERS[self.winner.data or ""])
