"""What a column can be, and the French and English headings that say so."""

import re
from enum import StrEnum

from marquoir.common.i18n import N_
from marquoir.transfer.sheet.cells import plain, squeezed


class Role(StrEnum):
    IGNORE = "ignore"
    DATE = "date"
    TIME = "time"
    NUMBER = "number"  # of the line
    MATCH = "match"
    ROUND = "round"
    TARGET = "target"
    PLAYER1 = "player1"
    PLAYER2 = "player2"
    SCORE1 = "score1"
    SCORE2 = "score2"
    NAMED = "named"  # the scores of the player whose name heads the column
    RESULT = "result"  # "3-1", or what the first player got: 1, ½ or 0
    WINNER = "winner"
    LOSER = "loser"
    STATUS = "status"
    GAME = "game"  # which game was played, in a log of several


LABELS = {  # short, as each stands above a column of a phone's screen
    Role.IGNORE: N_("Not used"),
    Role.DATE: N_("Date"),
    Role.NAMED: N_("Scores"),
    Role.PLAYER1: N_("Player 1"),
    Role.PLAYER2: N_("Player 2"),
    Role.SCORE1: N_("Score 1"),
    Role.SCORE2: N_("Score 2"),
    Role.RESULT: N_("Result"),
    Role.WINNER: N_("Who won"),
    Role.LOSER: N_("Who lost"),
    Role.MATCH: N_("Match no."),
    Role.ROUND: N_("Round no."),
    Role.NUMBER: N_("Line no."),
    Role.TIME: N_("Time"),
    Role.TARGET: N_("Rounds to win"),
    Role.STATUS: N_("If stopped"),
    Role.GAME: N_("Which game"),
}

# The export's own headings come first: where a sheet has them, a synonym in another column is left out.
OWN = {
    **{role.value: role for role in (Role.MATCH, Role.DATE, Role.TARGET, Role.ROUND)},
    **{role.value: role for role in (Role.PLAYER1, Role.PLAYER2, Role.SCORE1, Role.SCORE2)},
    **{"partie": Role.MATCH, "objectif": Role.TARGET, "manche": Role.ROUND},
    **{"joueur1": Role.PLAYER1, "joueur2": Role.PLAYER2},
}

_NUMBER = "(n|no|nr|num|numero|number|id)?(de|dela|du)?"
_PLAYER = "(player|joueur|joueuse|name|nom|prenom|team|equipe|p|j)"
_SCORE = "(scores?|points?|pts|rounds(won)?|manches(gagnees)?|wins|games|result|resultat|s)"
_WINNER = "(winner|wonby|whowon|gagnante?|vainqueur|gagneepar|quiagagne)"
_LOSER = "(loser|wholost|perdante?|quiaperdu)"
_FIRST = f"({_PLAYER}?(1|a|one|un)|home|domicile|white|{_WINNER})"
_SECOND = f"({_PLAYER}?(2|b|two|deux)|away|exterieur|black|opponent|adversaire|{_LOSER})"
_OF = "(of|de|du|s)?"
_PATTERNS = {
    Role.DATE: "date.*|(match|game|play|round|start|la)date|day|jour|when|quand"
    "|played(on|at)?|timestamp|horodat(eur|age)|soiree|evening",
    Role.TIME: "time|heure|hour|start(time)?|debut",
    Role.MATCH: f"{_NUMBER}(match|partie|rencontre){_NUMBER}",
    Role.ROUND: f"{_NUMBER}(round|manche|hand|deal|donne){_NUMBER}",
    Role.GAME: f"{_NUMBER}(game|jeu){_NUMBER}",
    Role.NUMBER: "n|no|nr|num|numero|number|id|index",
    Role.TARGET: "target|objectif|firstto|roundstowin|manchesgagnantes",
    Role.PLAYER1: f"(name|nom)?(?=..)({_PLAYER}(1|a|one|un)|home|domicile|white|firstplayer)(name)?"
    "|player|joueur|joueuse|name|nom",
    Role.PLAYER2: f"(name|nom)?(?=..)({_PLAYER}(2|b|two|deux)|away|exterieur|black|secondplayer)(name)?"
    "|opponent|adversaire|against|contre",
    Role.SCORE1: f"{_SCORE}{_OF}{_FIRST}|{_FIRST}s?{_SCORE}",
    Role.SCORE2: f"{_SCORE}{_OF}{_SECOND}|{_SECOND}s?{_SCORE}",
    Role.RESULT: "(final)?(scores?|result|resultat|outcome|points|pts)(final)?",
    Role.WINNER: f"(round|match|game)?{_WINNER}((dela|ofthe)?(manche|partie|round|match|game))?",
    Role.LOSER: _LOSER,
    Role.STATUS: "status|statut|etat",
}
_COMPILED = {role: re.compile(pattern) for role, pattern in _PATTERNS.items()}

# Columns that hold figures, but that nobody would take for a player.
_NOT_A_NAME = re.compile(
    r"\b(totale?s?|totaux|cumul\w*|running|sum|somme|diff\w*|ecart|margin|lead|avance|average|moyenne"
    r"|duration|duree|minutes?|year|annee|month|mois|week|semaine|season|saison|table|n|no|nr|num\w*|id"
    r"|notes?|comment\w*|remar\w*|place|lieu|location|draws?|ties?|nul(le)?s?|blocked|bloquees?|egalites?"
    r"|streak|serie|dealer|donneur|starts|started|column|colonne|unnamed|index|rank|rang|stake|mise"
    r"|played|jouees|matches|parties|games|losses|defaites|balance|solde|bilan|tally|won|lost|gagnee?s|perdue?s|for|against|pour)\b|%"
)
_SCORE_WORDS = "scores?|points?|pts|wins|won|rounds|victoires?|manches( gagnées)?"
_AROUND_A_NAME = re.compile(
    rf"^({_SCORE_WORDS})[ :_-]+(of |de |d['’])?|(['’]s)?[ _-]+\(?({_SCORE_WORDS})\)?$", re.IGNORECASE
)


def role_of(heading: str) -> Role | None:
    text = squeezed(re.sub(r"\(.*", "", heading[:80]) or heading)
    if heading == "#":
        return Role.NUMBER
    return OWN.get(text) or next((role for role, form in _COMPILED.items() if form.fullmatch(text)), None)


def is_own(heading: str) -> bool:
    return squeezed(heading) in OWN


def may_be_a_name(heading: str) -> bool:
    is_bare_score = re.fullmatch(_SCORE_WORDS, heading, re.IGNORECASE)
    is_numbered = re.search(r"\d\W*$", heading)  # “R1”, “Punkte 2”
    is_sign = len(heading) < 2 and heading.isascii() and not heading.isalpha()
    return not (is_bare_score or is_numbered or is_sign or _NOT_A_NAME.search(plain(heading)))


def name_in(heading: str) -> str:
    """« Nora », from « Score de Nora » or “Nora’s points”."""
    return _AROUND_A_NAME.sub("", heading[:200])


def names_a_round(heading: str) -> bool:
    return bool(re.search(r"\b(round|manche)\b", plain(heading)))


def names_our_game(text: str) -> bool:
    return bool(re.search("crapet|russianbank|zankpatience|streitpatience", squeezed(text)))
