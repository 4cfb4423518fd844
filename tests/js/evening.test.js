import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as beginning from "../../marquoir/static/js/beginning.js";
import * as evenings from "../../marquoir/static/js/evening.js";
import { copy, kinds, tap } from "./table.js";

const { EMPTY, add, adoptFormat1, completeFormat2, confirm, keep, nextStep, sheetOf } = evenings;
const round = (match, number, winner, facts) => ({
  kind: "round",
  match,
  number,
  winner,
  token: `t${number}`,
  ...facts,
});
const undo = (evening, token) => evenings.undo(evening, sheetOf(evening, "mq1"), tap(token, 0));
const winners = (evening, id = "mq1") => sheetOf(evening, id).lines.map((line) => line.winner);
const fixture = (name) => JSON.parse(readFileSync(new URL(`../data/${name}`, import.meta.url), "utf8"));

/** A match begun offline and won, then its rematch. */
function twoMatches() {
  const first = add(
    beginning.begin(EMPTY, { players: ["Léa", "Tom"], target: 1 }, tap("a", 0)),
    round("new-a@0", 1, 0),
  );
  return beginning.rematch(first, sheetOf(first, "new-a@0").copy, tap("b", 0));
}

test("rounds after the deciding one, and blocked ones, do not count", () => {
  const sheet = sheetOf(keep(EMPTY, copy({ target: 2, rounds: [1, null, 0, 1, 0] })), "mq1");
  assert.deepEqual(sheet.score, [1, 2]);
  assert.equal(sheet.winner, 1);
  assert.equal(sheet.counted, 4);
});

test("a round that arrived without its reply shows once", () => {
  assert.deepEqual(winners(add(keep(EMPTY, copy({ rounds: [1] })), round("mq1", 1, 1))), [1]);
});

test("undoing a waiting round tells the server only if it was tried", () => {
  const kept = keep(EMPTY, copy());
  assert.deepEqual(kinds(undo(add(kept, round("mq1", 1, 0)), "u")), []);
  const withdrawn = undo(add(kept, round("mq1", 1, 0, { tried: true })), "u");
  assert.deepEqual(kinds(withdrawn), ["withdraw"]);
  const arrived = confirm(withdrawn, round("mq1", 1, 0), copy({ rounds: [0], version: 2 }));
  assert.deepEqual(winners(arrived), []);
});

test("several saved rounds can be undone, each about the sheet that the last leaves", () => {
  const waiting = undo(undo(keep(EMPTY, copy({ rounds: [0, 1], version: 3 })), "u1"), "u2");
  assert.deepEqual(winners(waiting), []);
  const versionAfter = (version) =>
    confirm(waiting, waiting.steps[0], copy({ rounds: [0], version })).steps[0].version;
  assert.equal(versionAfter(4), 4);
  assert.equal(versionAfter(6), 3, "somebody else has written, so the server must refuse it");
});

test("the server's id reaches the rounds and the rematch", () => {
  const before = twoMatches();
  const after = beginning.confirmStart(before, before.steps[0], copy({ target: 1 }), false);
  assert.equal(after.steps[0].match, "mq1");
  assert.equal(after.steps[1].after, "mq1");
  assert.deepEqual(winners(after, "new-a@0"), [0]);
});

test("a refused step holds back its match and the rematch, and no other", () => {
  const evening = add(twoMatches(), round("mq9", 2, 1));
  assert.equal(nextStep(evening, []).kind, "start");
  assert.equal(nextStep(evening, [evening.steps[0]]).match, "mq9");
});

test("a rematch waits for the rounds that were later added to the match before it", () => {
  const won = add(keep(EMPTY, copy({ target: 1 })), round("mq1", 1, 0));
  const rematched = beginning.rematch(won, copy({ target: 1 }), tap("b", 0));
  const mended = add(undo(rematched, "u"), round("mq1", 1, 1));
  assert.deepEqual(kinds(mended), ["start", "round"]);
  assert.equal(nextStep(mended, []).kind, "round");
});

test("giving up a match keeps its rematch", () => {
  const { steps } = beginning.giveUp(twoMatches(), "new-a@0");
  assert.deepEqual(
    steps.map((step) => [step.kind, step.match]),
    [["start", "new-b@0"]],
  );
});

test("old copies make room, but never one with waiting steps", () => {
  let evening = { ...add(keep(EMPTY, copy()), round("mq1", 1, 0)), playing: null };
  for (let n = 2; n < 40; n++) evening = keep(evening, copy({ id: `mq${n}` }));
  assert.deepEqual(winners(evening), [0]);
  assert.equal(sheetOf(evening, "mq2"), null);
});

test("format 1 is taken in once, without the taps that had arrived", () => {
  const { taps } = fixture("waiting-1.json");
  const once = adoptFormat1(EMPTY, "mq1", taps);
  assert.deepEqual(kinds(once), ["withdraw", "round", "round"]);
  assert.deepEqual(adoptFormat1(once, "mq1", taps), once);
  assert.deepEqual(adoptFormat1(EMPTY, "mq1", [{ ...taps[1], version: 4 }]).steps, []);
});

test("format 2 opens whole", () => {
  const evening = completeFormat2(fixture("waiting-2.json"));
  assert.deepEqual(kinds(evening), ["start", "round", "round", "round", "start", "round"]);
  assert.equal(evening.steps[5].at, "2026-12-24T21:00:00.000Z");
  assert.deepEqual(completeFormat2(evening), evening);
  const scores = evenings.currentSheets(evening).map((sheet) => sheet.score);
  assert.deepEqual(scores, [
    [0, 1],
    [2, 0],
  ]);
});

test("after a switch of scorebook, the other one's match is no longer offered", () => {
  const home = evenings.inBook(EMPTY, { id: "1", players: [], title: "Home" });
  const asGuest = keep(home, copy({ id: "mq2", book: null }));
  const playing = { ...keep(asGuest, copy({ book: "1" })), playing: "mq1" };
  const offered = (book) => evenings.currentSheets(evenings.inBook(playing, book)).map(({ copy }) => copy.id);
  assert.deepEqual(offered({ id: "1", players: [] }), ["mq1", "mq2"]);
  assert.deepEqual(offered({ id: "2", players: [] }), ["mq2"]);
});

test("a scorebook's title is kept until the phone leaves that scorebook", () => {
  const home = evenings.inBook(EMPTY, { id: "1", players: [], title: "Home" });
  assert.equal(evenings.inBook(home, { id: "1", players: ["Léa"] }).book.title, "Home");
  assert.equal(evenings.inBook(home, { id: "2", players: [] }).book.title, undefined);
});
