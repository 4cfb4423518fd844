"""What the match screen says. Templates and scripts fill the same {placeholders}, so each is worded once."""

from functools import cache
from typing import NamedTuple

from flask import current_app
from markupsafe import Markup, escape

from marquoir.common.i18n import _, language, ngettext
from marquoir.scores import names
from marquoir.scores.outcome import TARGETS

_NAME, _NUMBER, _NEXT = "{name}", "{number}", "{next}"
_PAIR = {"first": "{first}", "second": "{second}"}


def words() -> dict[str, str]:
    """An edition may word some notices its own way."""
    own_notices: dict[str, str] = current_app.extensions.get("marquoir.own_notices", dict)()
    return _words_in(language()) | own_notices


@cache
def _words_in(_language: str) -> dict[str, str]:
    return {**_sheet_words(), **_list_words(), **_notices()}


def _sheet_words() -> dict[str, str]:
    targets = {
        f"target{count}": ngettext("%(num)s round wins the match", "First to %(num)s rounds", count)
        for count in TARGETS
    }
    return {
        **targets,
        "versus": _("%(first)s and %(second)s", **_PAIR),
        "prompt": _("Who won round %(number)s?", number=_NUMBER),
        "victory": _("%(name)s wins the match!", name=_NAME),
        "won": _("%(name)s won", name=_NAME),
        "blocked": _("Blocked round"),
        "waiting": _("waiting"),
        "correct": _("Correct round %(number)s", number=_NUMBER),
        "cell": _("%(name)s: write 1 if they won this round", name=_NAME),
        "wrongLine": _("A round is worth 1: write 1 for the winner, and nothing else."),
        "laterRounds": _(
            "The match was won at round %(number)s. Later rounds are kept, but do not count.", number=_NUMBER
        ),
        "joinRematch": _("Join the rematch"),
        "seeRematch": _("See the rematch"),
        "headToHead": _("Head to head"),
        "allSquare": _("All square at %(score)s", score="{score}"),
        "leads": _("%(name)s leads %(score)s", name=_NAME, score="{score}"),
    }


def _list_words() -> dict[str, str]:
    return {
        "resume": _("Resume at round %(number)s", number=_NUMBER),
        "over": _("Match over"),
        "onThisPhone": _("On this phone"),
        "alreadySaved": _("Already saved"),
        "unfinished": _("%(first)s and %(second)s have not finished this match.", **_PAIR),
        "carryOn": _("Carry on with this match"),
        "startAfresh": _("Start another match"),
        "noName": _("It takes two: enter two different names."),
        "longName": _("A name has %(count)s characters at most.", count=names.MAX_LENGTH),
    }


def _notices() -> dict[str, str]:
    return {
        "offline": _("No connection. Carry on: this phone will send the rounds later."),
        "offlineInMemory": _("No connection. Keep this page open until the rounds are sent."),
        "unsentRounds": _(
            "Rounds not sent yet: %(count)s."
            " Open Marquoir with a connection this week, or this phone may erase them.",
            count="{count}",
        ),
        "storage": _("The server cannot save for now. Rounds stay on this phone until it can."),
        "gone": _("This match has been deleted, or its link was renewed: ask for the new link."),
        "bug": _("Marquoir has run into a fault of its own. Please reload the page."),
        "needsNetwork": _("That needs the connection. Try again when it is back."),
        "sent": _("The waiting rounds have been sent."),
        "tooQuick": _("Too quick: that tap was not counted. Tap again if you meant it."),
        "missedTap": _("One tap was too quick and was not counted. Check the score."),
        "changed": _("The sheet has just changed, so your tap was not counted."),
        "undone": _("Round %(number)s undone.", number=_NUMBER),
        "undoneElsewhere": _undone_elsewhere(_NUMBER),
    }


def _undone_elsewhere(number: str) -> str:
    return _(
        "Round %(number)s was just undone on the other phone (%(result)s).", number=number, result="{theirs}"
    )


def say(key: str, **values: object) -> Markup:
    return escape(words()[key]).format(**values)


class Prompt(NamedTuple):
    text: str
    answers: list[tuple[str, str]]  # what it does (a `Choice` of shapes.d.ts), and its label

    def filled(self, **values: object) -> "Prompt":
        answers: list[tuple[str, str]] = [
            (choice, escape(label).format(**values)) for choice, label in self.answers
        ]
        return Prompt(escape(self.text).format(**values), answers)


def questions() -> dict[str, Prompt]:
    return {**_about_rounds(), **_about_undoing(), **_about_games(), **_about_matches()}


def _about_rounds() -> dict[str, Prompt]:
    echo = _("Round %(number)s was just recorded on the other phone.", number=_NUMBER)
    which = _("Which result is right?")
    disagreement = _("The two phones disagree about round %(number)s.", number=_NUMBER)
    theirs = "drop", _("Other phone: %(result)s", result="{theirs}")
    mine = "correct", _("This phone: %(result)s", result="{mine}")
    new_round = "record", _("It is a new round: record round %(number)s", number=_NEXT)
    refused, leave_out = f"{{message}} ({mine[1]})", ("drop", _("Do not record it"))
    return {
        "sameWinner": Prompt(f"{echo} ({{theirs}})", [("drop", _("It is the same round")), new_round]),
        "otherWinner": Prompt(f"{echo} {which}", [theirs, mine, new_round]),
        "disagreement": Prompt(disagreement, [theirs, mine, ("record", _("These are two different rounds"))]),
        "lastDisagreement": Prompt(disagreement, [theirs, mine]),
        "gap": Prompt(refused, [("record", _("Record it as round %(number)s", number=_NEXT)), leave_out]),
        "notRecorded": Prompt(refused, [leave_out, _later()]),
    }


def _about_undoing() -> dict[str, Prompt]:
    changed = _("The other phone has changed the sheet, so round %(number)s was not undone.", number=_NUMBER)
    keep = "drop", _("Keep round %(number)s", number=_NUMBER)
    undo = "undo", _("Undo round %(number)s (%(result)s)", number=_NUMBER, result="{theirs}")
    undo_too = "undo", _("Undo round %(number)s as well", number=_NUMBER)
    pencil = _("Use its pencil to correct it.")
    understood = "drop", _("Back to the match")
    return {
        "secondUndo": Prompt(_undone_elsewhere(_NEXT), [("drop", _("That is the one I meant")), undo_too]),
        "staleUndo": Prompt(changed, [keep, undo]),
        "lateUndo": Prompt(f"{changed} {pencil}", [understood]),
        "notDone": Prompt("{message}", [understood]),
    }


def _about_games() -> dict[str, Prompt]:
    listed = _list_words()
    both_scored = _(
        "%(first)s and %(second)s were also scored on another sheet. Is it the same game?", **_PAIR
    )
    same, different = (
        ("same", _("It is the same game")),
        ("different", _("It is another game")),
    )
    return {
        "sameGame": Prompt(both_scored, [same, different, _later()]),
        "unfinished": Prompt(
            listed["unfinished"], [("same", listed["carryOn"]), ("different", listed["startAfresh"])]
        ),
    }


def _about_matches() -> dict[str, Prompt]:
    waiting = _("Rounds waiting on this phone: %(count)s.", count="{count}")
    forget = "forget", _("Throw these rounds away")
    separate = "separate", _("Save it as a new match")
    no_scorebook = _("This phone no longer has the scorebook in which this match was begun.")
    no_match = _("The match before this rematch has been deleted, or its link was renewed.")
    not_saved = _("This match could not be saved.")
    return {
        "gone": Prompt(f"{_notices()['gone']} {waiting}", [_later(), forget]),
        "notStarted": Prompt(
            f"{not_saved} {{message}} {waiting}", [("rename", _("Change the names")), _later(), forget]
        ),
        "noScorebook": Prompt(
            f"{no_scorebook} {waiting}",
            [separate, _later(), forget],
        ),
        "noRematch": Prompt(
            f"{no_match} {waiting}",
            [separate, _later(), forget],
        ),
    }


def _later() -> tuple[str, str]:
    return "later", _("Decide later")


def for_scripts() -> dict[str, object]:
    return {"words": words(), "questions": {key: each._asdict() for key, each in questions().items()}}
