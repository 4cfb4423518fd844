"""Record, undo, correct and retry, against a list of winners."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

winners = st.sampled_from([0, 1, None])
near = st.sampled_from([0, 0, 0, -1, -2, 1])


@pytest.mark.databases
def test_the_api_agrees_with_a_simple_model(api):
    class Match(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.url, self.rounds, self.sent, self.answered = api.start(target=2), [], [], set()

        def result(self):
            for played in (self.rounds[:length] for length in range(len(self.rounds) + 1)):
                score = [played.count(0), played.count(1)]
                if 2 in score:
                    return score, score.index(2)
            return score, None

        def send(self, number, winner, token):
            if token in self.answered or self.rounds[number - 1 : number] == [winner]:
                expected = 200
            elif number == len(self.rounds) + 1 and self.result()[1] is None:
                expected = 201
                self.rounds.append(winner)
            else:
                expected = 409
            if expected != 409:
                self.answered.add(token)
            assert api.put(self.url, number, winner, token=token).status_code == expected

        @rule(offset=near, winner=winners)
        def record(self, offset, winner):
            self.sent.append((max(1, len(self.rounds) + 1 + offset), winner, f"tap{len(self.sent)}"))
            self.send(*self.sent[-1])

        @precondition(lambda self: self.sent)
        @rule(data=st.data())
        def retry(self, data):
            self.send(*data.draw(st.sampled_from(self.sent)))

        @precondition(lambda self: self.rounds)
        @rule(offset=near)
        def undo(self, offset):
            number = max(1, len(self.rounds) + offset)
            last = number == len(self.rounds)
            assert api.ask("DELETE", f"{self.url}/rounds/{number}").status_code == (200 if last else 409)
            self.rounds = self.rounds[:-1] if last else self.rounds

        @precondition(lambda self: self.rounds)
        @rule(index=st.integers(0, 9), winner=winners)
        def correct(self, index, winner):
            self.rounds[index := index % len(self.rounds)] = winner
            assert api.ask("PATCH", f"{self.url}/rounds/{index + 1}", {"winner": winner}).status_code == 200

        @invariant()
        def agrees(self):
            match = api.ask("GET", self.url).json
            assert [each["winner"] for each in match["rounds"]] == self.rounds
            assert (match["score"], match["winner"]) == self.result()

    run_state_machine_as_test(Match, settings=settings(max_examples=30, stateful_step_count=25))
