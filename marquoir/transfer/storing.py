"""Add a file's matches to a scorebook: all of them or none, and none twice."""

from sqlalchemy import bindparam, insert, select, update

from marquoir.common.i18n import _, ngettext
from marquoir.common.refusal import Refusal
from marquoir.scores import direct_sql, ids, names, quotas
from marquoir.scores.direct_sql import NewMatch
from marquoir.scores.models import Match, OpeningTally, Player, Scorebook
from marquoir.storage.database import db, run, run_many
from marquoir.transfer import planning
from marquoir.transfer.archive import Archive, Entry, as_rounds
from marquoir.transfer.planning import Plan
from marquoir.transfer.questions import Question

_MOST_EDITS = 300  # each is slow, and other writers are waiting


def store(book: Scorebook, archive: Archive, edited: str | None = None) -> Plan:
    """`edited` says what to do with the matches that were edited: "update", "add" or "keep"."""
    with book.changing():
        plan = planning.plan(book, archive, edited)
        if edited is None and plan.has_unsure_edits:
            raise edit_question(plan)
        if edited != "update":
            plan.left_as_they_were, plan.edits = len(plan.edits), []
            planning.keep_needed_players(plan, archive)
        _require_room(book, plan)
        _Writer(book, archive, plan).write()
    return plan


def edit_question(plan: Plan) -> Question:
    cause = ngettext(
        "%(num)s match of this file is in the scorebook with another score, date or name.",
        "%(num)s matches of this file are in the scorebook with another score, date or name.",
        len(plan.edits),
    )
    choices = {"update": _("Update the scorebook from the file"), "keep": _("Keep what the scorebook says")}
    if plan.has_unsure_edits:
        choices["add"] = _("They are different matches: keep both")
    return Question("edited", _("Was the sheet edited?"), cause, choices)


def summary(plan: Plan) -> str:
    sentences = [ngettext("%(num)s match added.", "%(num)s matches added.", len(plan.new))]
    if plan.edits:
        sentences.append(ngettext("%(num)s match updated.", "%(num)s matches updated.", len(plan.edits)))
    if plan.restored:
        sentences.append(ngettext("%(num)s match restored.", "%(num)s matches restored.", len(plan.restored)))
    return " ".join(sentences)


def _require_room(book: Scorebook, plan: Plan) -> None:
    if len(plan.edits) > _MOST_EDITS:
        message = _(
            "An import updates %(count)s matches at most. Import this file into a new scorebook.",
            count=_MOST_EDITS,
        )
        raise Refusal("too_large", message, 413)
    rounds = sum(len(entry.rounds) for entry in plan.new)
    rounds += sum(max(0, len(edit.after.rounds) - len(edit.before.rounds)) for edit in plan.edits)
    quotas.require_room(book.id, len(plan.new), rounds, len(plan.new_players))
    quotas.admit_import(len(plan.new), rounds, len(plan.new_players))


class _Writer:
    def __init__(self, book: Scorebook, archive: Archive, plan: Plan) -> None:
        self._book = book
        self._book_id = book.id
        self._archive = archive
        self._plan = plan
        self._player_ids = dict(plan.player_ids)
        # An imported match never joins a series that is already here: its link would open the newcomer.
        taken = set(run(select(Match.series).filter_by(book_id=book.id)).scalars())
        self._renamed_series = {each.series: ids.new_id() for each in plan.new if each.series in taken}
        self._places: set[tuple[str, int]] = set()

    def write(self) -> None:
        self._add_players()
        self._add_matches(self._plan.new)
        self._change_stored_matches()
        self._fill_in_settings()

    def _add_players(self) -> list[int]:
        """Add those who are not there yet, and return their ids."""
        newcomers = dict.fromkeys(
            player for name, player in self._plan.spellings.items() if name not in self._player_ids
        )
        if not newcomers:
            return []
        owners = {uid: name for name, uid in self._archive.players.items()}
        uids = {name: uid for uid, name in owners.items()}
        rows = [
            {"uid": uids.get(name) or ids.new_id(), "name": name, "name_key": names.stored_key(name)}
            for name in newcomers
        ]
        run_many(insert(Player).values(book_id=self._book_id), rows)
        stored = select(Player.name, Player.id).filter_by(book_id=self._book_id)
        numbers = {row.name: row.id for row in run(stored)}
        self._player_ids.update({name: numbers[player] for name, player in self._plan.spellings.items()})
        return [numbers[name] for name in newcomers]

    def _seats(self, players: tuple[str, str]) -> tuple[int, int]:
        return self._player_ids[players[0]], self._player_ids[players[1]]

    def _add_matches(self, entries: list[Entry]) -> list[int]:
        return direct_sql.add_matches(self._book_id, [self._new_match(entry) for entry in entries])

    def _new_match(self, entry: Entry) -> NewMatch:
        series = self._renamed_series.get(entry.series, entry.series)
        if series is None or (series, entry.position) in self._places:
            series = ids.new_id()
        self._places.add((series, entry.position))
        return NewMatch(
            origin=entry.origin,
            player_ids=self._seats(entry.players),
            target=entry.target,
            rounds=as_rounds(entry.rounds),
            played=entry.played,
            stopped=entry.stopped,
            series=series,
            position=entry.position,
            ordered=entry.ordered,
        )

    def _change_stored_matches(self) -> None:
        back = update(Match).where(Match.id == bindparam("number"))
        run_many(
            back.values(deleted_at=None, version=Match.version + 1),
            [{"number": number} for number in self._plan.restored],
        )
        for edit in self._plan.edits:
            if match := db.session.get(Match, edit.stored.id):
                entry = edit.after
                match.rewrite(entry.target, as_rounds(entry.rounds), entry.day, entry.stopped, entry.ordered)
                match.origin = entry.origin
                match.player0, match.player1 = (
                    db.session.get_one(Player, n) for n in self._seats(entry.players)
                )

    def _fill_in_settings(self) -> None:
        """A scorebook keeps the choices that it has already made."""
        book, archive = self._book, self._archive
        book.name = book.name or archive.name
        if book.house_rules is None and book.customs is None:
            book.house_rules, book.customs = archive.house_rules, archive.customs
        tallies = []
        for opening in self._plan.openings:
            first, second = sorted(zip(self._seats(opening.players), opening.wins, strict=True))
            tallies.append(
                {"player0_id": first[0], "wins0": first[1], "player1_id": second[0], "wins1": second[1]}
            )
        run_many(insert(OpeningTally).values(book_id=self._book_id), tallies)
