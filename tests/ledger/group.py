"""A group with two phones. They do as the screens suggest, and answer every question truthfully."""

from contextlib import contextmanager
from datetime import datetime, time, timedelta
from random import Random
from unittest.mock import patch

from marquoir.common import dates
from marquoir.scores.models import Scorebook
from marquoir.web import receipts
from tests.forms import buttons
from tests.ledger.phones import Clock, Phone, winners
from tests.ledger.truth import Game, Ledger, evening_of


@contextmanager
def gathered(app, nodes, seed=0):
    """A group with a new scorebook, on a server whose clock is the ledger's."""
    clock = Clock()
    with (
        patch.object(dates, "now", lambda: clock.now),
        patch.object(receipts, "_now", lambda: int(clock.seconds * 10**6)),
    ):
        group = Group(app, nodes, clock, seed)
        for phone in group.phones:
            phone.load_home()
        yield group


class Group:
    def __init__(self, app, nodes, clock, seed):
        self.app, self.clock, self.chance, self.ledger = app, clock, Random(seed), Ledger(clock)
        self.key = app.test_client().post("/api/scorebooks").json["key"]
        self.people = [self.ledger.add_name(text) for text in ("Léa", "Tom", "Ana")]
        self.phones = [
            Phone(name, node, app, f"/b?k={self.key}", self.chance, self.ledger)
            for name, node in nodes.items()
        ]

    def next_evening(self, days, hour=20):
        self.clock.now = datetime.combine(evening_of(self.clock.now) + timedelta(days=days), time(hour))

    def new_game(self, first, second, target):
        self.ledger.games.append(game := Game((first, second), target))
        self.ledger.note(f"GAME {len(self.ledger.games)}: {first.text} and {second.text}, to {target}")
        return game

    # Reading a screen

    def seated(self, sheet):
        return [self.ledger.names[text].current for text in sheet["copy"]["players"]]

    def rounds_on(self, sheet):
        return [None if seat is None else self.seated(sheet)[seat] for seat in winners(sheet)]

    def game_on(self, phone, sheet):
        """None for a blank sheet."""
        if not sheet["lines"]:
            return None
        match = sheet["copy"]["id"]
        if not sheet["lines"][0]["waiting"]:
            return self.ledger.game_of_match[match]
        first = next(
            step
            for step in phone.view["steps"]
            if step["match"] == match and step["kind"] in ("round", "correct")
        )
        return self.ledger.game_of_tap[first["token"]]

    def is_like(self, sheet, game):
        return set(self.seated(sheet)) == game.pair and sheet["copy"]["target"] == game.target

    def shows(self, phone, game):
        sheet = phone.view["shown"]
        return bool(sheet) and self.is_like(sheet, game) and self.game_on(phone, sheet) in (None, game)

    # The ways to begin. Each returns False if the phone does not offer it for this game.

    def rematch(self, phone, game):
        """From the last match of this pair that it keeps, by Back if need be."""
        over = [
            sheet for sheet in phone.view["kept"] if not sheet["inProgress"] and self.is_like(sheet, game)
        ]
        if over:
            phone.do("open", id=over[-1]["copy"]["id"])
            phone.do("rematch")
        return bool(over)

    def play_again(self, phone, game):
        offers = [dict(each.fields) for each in buttons(phone.home) if each.label.startswith("Play again")]
        for offer in offers:
            pair = {self.ledger.names[offer[field]].current for field in ("player1", "player2")}
            if pair == game.pair and offer["target"] == str(game.target):
                phone.press(phone.home, "Play again")
                return True
        return False

    def winner_stays(self, phone, game, typed=None):
        sheet = phone.view["shown"]
        if phone.loss or not sheet or sheet["winner"] is None or sheet["hasSteps"]:
            return False
        winner = self.seated(sheet)[sheet["winner"]]
        if winner not in game.pair or sheet["copy"]["target"] != game.target:
            return False
        page = phone.load(f"/en/matches/{sheet['copy']['id']}/next")
        if page.request.path.endswith("/next"):  # unless the other phone has undone that victory
            phone.press(page, "Start the match", player2=typed or (game.pair - {winner}).pop().text)
        return True

    def new_match(self, phone, game):
        first, second = self.chance.sample(sorted(name.text for name in game.pair), 2)
        page = phone.press(phone.home, "Start the match", player1=first, player2=second, target=game.target)
        if page and page.request.path.endswith("/again"):
            if self.ledger.game_of_match[page.request.path.split("/")[-2]] is game:
                phone.load(page.request.path.removesuffix("/again"))
            else:
                phone.press(page, "Start another match")
        return True

    def look_for(self, phone, game):
        """When the phone shows something else: resume the game from Home, or else begin it."""
        for _attempt in range(6):
            self.answer(phone, game)
            if self.shows(phone, game):
                return
            if phone.is_connected():
                phone.load_home()
            if kept := [sheet for sheet in phone.view["kept"] if self.game_on(phone, sheet) is game]:
                phone.do("open", id=kept[-1]["copy"]["id"])
            elif phone.loss:  # the phone's own Home, which lists its unfinished matches
                seen = [sheet["copy"]["id"] for sheet in phone.view["kept"] if sheet["lines"]]
                players = sorted(name.text for name in game.pair)
                phone.do("begin", wanted={"players": players, "target": game.target, "seen": seen})
            else:
                self.new_match(phone, game)
            phone.do("exchange")
        raise AssertionError("no button leads to a sheet for this game")

    # Scoring

    def play_round(self, game, winner):
        self.clock.wait(minutes=self.chance.randint(4, 15))
        game.won_by.append(winner)
        game.last_played = self.clock.now
        self.ledger.note(
            f"ROUND {len(game.rounds)} of game {self.ledger.games.index(game) + 1}: {winner and winner.text}"
        )

    def tap(self, phone, game, winner):
        token = f"round{len(self.ledger.game_of_tap)}"
        self.ledger.game_of_tap[token] = game
        phone.do("record", winner=winner and self.seated(phone.view["shown"]).index(winner), token=token)

    def score(self, phone, game):
        """Undo and tap until the phone's sheet is true."""
        for _tap in range(60):
            self.look_for(phone, game)
            written = self.rounds_on(phone.view["shown"])
            if written == game.rounds:
                return
            if written == game.rounds[: len(written)]:
                self.tap(phone, game, game.rounds[len(written)])
            else:
                phone.do("undo")
            self.answer(phone, game)
            phone.do("exchange")
        raise AssertionError("the sheet cannot be made true")

    def answer(self, phone, playing=None):
        while question := phone.view["question"]:
            self.ledger.note(f"{phone.name} is asked {question['key']}")
            phone.do("answer", **self._true_answer(phone, question, playing))
            phone.do("exchange")

    def _true_answer(self, phone, question, playing):
        key, step, sheet = question["key"], question["step"], phone.view["shown"]
        if key in ("sameGame", "unfinished"):
            game = self.game_on(phone, sheet) or playing
            same = [
                each["id"] for each in question["theirs"] if self.ledger.game_of_match[each["id"]] is game
            ]
            return {"choice": "same", "sameAs": same[0]} if same else {"choice": "different"}
        if key in ("lateUndo", "notDone"):
            return {"choice": "drop"}
        assert sheet, f"asked {key}"
        game = self.ledger.game_of_tap.get(step["token"]) or self.game_on(phone, sheet)
        saved = [None if seat is None else self.seated(sheet)[seat] for seat in sheet["copy"]["rounds"]]
        number = question["number"]
        is_saved_right = saved[number - 1 : number] == game.rounds[number - 1 : number]
        if key in ("secondUndo", "staleUndo"):
            return {"choice": "drop" if is_saved_right else "undo"}
        if key in ("sameWinner", "otherWinner"):
            return {"choice": "record" if step["number"] <= len(game.rounds) else "drop"}
        assert key in ("disagreement", "lastDisagreement"), f"asked {key}"
        return {"choice": "drop" if is_saved_right else "correct"}

    # The scorebook

    def _player_id(self, name):
        """None while the scorebook does not list them, or a phone has typed their name and not sent it."""
        for step in (step for phone in self.phones for step in phone.view["steps"] if "players" in step):
            for text, uid in zip(step["players"], step.get("playerIds", (None, None)), strict=True):
                if uid is None and self.ledger.names[text] is name:
                    return None
        with self.app.app_context():
            [book] = Scorebook.opened_by([self.key])
            return next((player.uid for player in book.listed_players() if player.name == name.text), None)

    def _post(self, phone, path, **fields):
        self.ledger.note(f"{phone.name}: {path} {fields}")
        phone.post(path, {"csrf_token": dict(buttons(phone.home)[0].fields)["csrf_token"], **fields})

    def rename(self, phone, name):
        if uid := self._player_id(name):
            name.text = f"{name.text[:3]} {len(self.ledger.names)}"
            self.ledger.names[name.text] = name
            self._post(phone, f"/en/players/{uid}", name=name.text)

    def merge(self, phone, nickname):
        uid, kept = self._player_id(nickname), self._player_id(nickname.nickname_of)
        if uid and kept:
            nickname.is_merged = True
            self._post(phone, f"/en/players/{uid}/merge", into=kept)

    def settle(self):
        """Both phones find the network, and every question is answered. The scorebook must then be true."""
        for phone in self.phones:
            phone.loss = 0
        for phone in self.chance.sample(self.phones, 2):
            for _question in range(100):
                phone.do("exchange")
                self.answer(phone)
                if not phone.view["steps"]:
                    break
                phone.do("open", id=phone.view["refused"][0])
            assert not phone.view["steps"], "steps that never leave"
        self.ledger.check(self.app, self.key)
