import assert from "node:assert/strict";
import { test } from "node:test";
import { confirm, forgetCopy, keep, replace } from "../../marquoir/static/js/evening.js";
import * as screen from "../../marquoir/static/js/match-state.js";
import { answer, copy, kinds, opening, served, tap, tapSeat, tapUndo, winners } from "./table.js";

/** The server turns down the first waiting step, and says how the match stands. */
function refused(state, code, facts) {
  const step = { ...state.evening.steps[0], onBlank: false };
  const refusal = { step, code, message: "No.", gone: !facts };
  const answered = replace(state.evening, step, step);
  const evening = facts ? keep(answered, copy(facts)) : forgetCopy(answered, "mq1");
  return screen.exchanged(screen.reread(state, evening, 9000), { sent: 0, refusals: [refusal] }, 9000);
}

test("quick taps on alternate players are all recorded", () => {
  const state = [0, 1, 0, 1, 0, 1].reduce((s, seat, n) => tapSeat(s, seat, n * 200), opening({ target: 5 }));
  assert.deepEqual(screen.shownSheet(state).score, [3, 3]);
});

test("a double tap is one tap", () => {
  const once = tapSeat(opening(), 0, 1000);
  assert.deepEqual(tapSeat(once, 0, 1300), once);
});

test("a second tap half a second later is refused in words", () => {
  const state = tapSeat(tapSeat(opening(), 0, 1000), 0, 1500);
  assert.deepEqual(winners(state), [0]);
  assert.equal(state.remark.key, "tooQuick");
});

test("when a paper sheet is copied, later taps do not hide one that was refused", () => {
  const refused = tapSeat(tapSeat(opening({ target: 5 }), 0, 1000), 0, 1500);
  assert.equal(tapSeat(refused, 0, 2000).remark.key, "missedTap");
  assert.equal(tapSeat(tapSeat(refused, 1, 2000), 0, 2500).remark.key, "missedTap");
  assert.equal(tapSeat(refused, 0, 4000).remark, null, "it was read, and the tap made again");
});

test("the winning tap guards the buttons that appear under the finger", () => {
  const won = tapSeat(opening({ rounds: [0, 0] }), 0, 1000);
  assert.deepEqual(winners(tapUndo(won, 1900)), [0, 0, 0]);
  assert.deepEqual(winners(tapUndo(won, 2300)), [0, 0]);
});

test("a typed line is one round, or an error", () => {
  const write = (cells) => screen.typed(opening(), cells, tap("write", 0));
  assert.deepEqual(winners(write(["0", " 1 "])), [1]);
  for (const cells of [
    ["", ""],
    ["1", "1"],
    ["2", ""],
  ]) {
    assert.equal(write(cells).wrongLine, true);
    assert.deepEqual(winners(write(cells)), []);
  }
});

test("a tap just after the other phone's is asked about", () => {
  const state = opening({ rounds: [0] }, { recordedElsewhere: 40 });
  assert.equal(tapSeat(state, 0, 1000).question.key, "sameWinner");
  const asked = tapSeat(state, 1, 1000);
  assert.deepEqual(winners(answer(asked, "drop")), [0]);
  assert.deepEqual(winners(answer(asked, "correct")), [1]);
  assert.deepEqual(winners(answer(asked, "record")), [0, 1]);
  assert.deepEqual(winners(tapSeat(state, 1, 41_000)), [0, 1]);
});

test("Undo just after the other phone's is shown, then asked about", () => {
  const undone = served({ rounds: [0], version: 2 }, { undoneElsewhere: 44, undoneWinner: 1 });
  const state = screen.heard(opening({ rounds: [0, 1] }), undone, 1000);
  assert.equal(state.remark.key, "undoneElsewhere");
  const asked = tapUndo(state, 4000);
  assert.equal(asked.question.key, "secondUndo");
  assert.deepEqual(winners(answer(asked, "drop")), [0]);
  assert.deepEqual(winners(answer(asked, "undo")), []);
});

test("a question about an older sheet is withdrawn in words", () => {
  const asked = tapSeat(opening({ rounds: [0] }, { recordedElsewhere: 40 }), 1, 1000);
  const report = { sent: 0, refusals: [] };
  assert.equal(screen.exchanged(asked, report, 2000).question, asked.question);
  const changed = screen.exchanged(screen.heard(asked, served({ version: 2 }), 2000), report, 2000);
  assert.equal(changed.question, null);
  assert.equal(changed.remark.key, "changed");
});

test("two different rounds keep the later waiting ones in order", () => {
  const waiting = tapSeat(tapSeat(opening(), 1, 1000), 0, 2000);
  const asked = refused(waiting, "disagreement", { rounds: [0], version: 2 });
  assert.deepEqual(winners(answer(asked, "record")), [0, 1, 0]);
  assert.deepEqual(winners(answer(asked, "correct")), [1, 0]);
  assert.deepEqual(winners(answer(asked, "drop")), [0, 0]);
});

test("a refusal that was answered meanwhile is not asked about again", () => {
  const asked = refused(tapSeat(opening(), 1, 1000), "disagreement", { rounds: [0], version: 2 });
  const late = { sent: 0, refusals: asked.refusals };
  assert.equal(screen.exchanged(answer(asked, "record"), late, 61_000).question, null);
});

test("a refused undo depends on what the other phone did", () => {
  const waiting = tapUndo(opening({ rounds: [0, 1] }), 1000);
  const after = (rounds) => refused(waiting, "stale", { rounds, version: 5 });
  assert.deepEqual(kinds(after([0]).evening), []);
  assert.equal(after([0]).question, null);
  assert.equal(after([0, 1, 1]).question.key, "lateUndo");
  assert.equal(after([0, 0]).question.key, "staleUndo");
  assert.equal(answer(after([0, 0]), "undo").evening.steps[0].version, 5);
});

test("the rounds of a deleted match stay until the players give them up", () => {
  const asked = refused(tapSeat(opening(), 1, 1000), "not_found");
  assert.equal(asked.question.values.count, 1);
  assert.deepEqual(kinds(answer(asked, "later").evening), ["round"]);
  assert.equal(refused(answer(asked, "later"), "not_found").question, null);
  assert.deepEqual(kinds(answer(asked, "forget").evening), []);
});

test("names that the server refuses can be changed without losing a round", () => {
  const begin = (state, players, at) => screen.started(state, { players, target: 3 }, tap("begin", at));
  assert.equal(begin(screen.INITIAL, ["Léa", "LÉA"], 0).remark.key, "noName");
  const played = tapSeat(begin(screen.INITIAL, ["Straße", "Strasse"], 0), 1, 1000);
  const refusal = { step: played.evening.steps[0], code: "same_player", message: "No.", gone: false };
  const asked = screen.exchanged(played, { sent: 0, refusals: [refusal] }, 2000);
  const renamed = begin(answer(asked, "rename"), ["Straße", "Tom"], 70_000);
  assert.deepEqual(kinds(renamed.evening), ["start", "round"]);
  assert.deepEqual(renamed.evening.steps[0].players, ["Straße", "Tom"]);
  assert.deepEqual(winners(renamed), [1]);
});

test("looking at another match does not make it the one being played", () => {
  const playing = tapSeat(opening(), 0, 1000);
  const looked = screen.loaded(playing, served({ id: "mq2", rounds: [1] }), null, 2000);
  assert.equal(looked.evening.playing, "mq1");
});

test("a page brought back by Back does not put an older score back", () => {
  const state = screen.loaded(opening({ rounds: [0, 1], version: 3 }), served({ version: 1 }), null, 0);
  assert.deepEqual(winners(state), [0, 1]);
});

test("a fault is never passed off as a lost connection", () => {
  const faulty = screen.troubled(opening(), "bug");
  assert.equal(screen.troubled(faulty, "offline").trouble, "bug");
});

test("a first round tapped again keeps its own sheet, though another game has taken the server's", () => {
  const { evening } = tapSeat(tapUndo(opening({ rounds: [0], target: 2 }), 1000), 1, 3000);
  const after = confirm(evening, evening.steps[0], copy({ rounds: [1], target: 3, version: 5 }));
  assert.deepEqual([after.matches[0].rounds, after.matches[0].target], [[], 2]);
  assert.equal(after.steps[0].onBlank, true);
});
