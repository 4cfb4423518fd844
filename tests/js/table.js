// A match screen with no browser: a state, and the taps and replies that change it.
import * as screen from "../../marquoir/static/js/match-state.js";

export const copy = (facts = {}) => ({
  id: "mq1",
  players: ["Léa", "Tom"],
  target: 3,
  rounds: [],
  stopped: false,
  version: 1,
  ...facts,
});

export const served = (facts, elsewhere = {}) => ({
  copy: copy(facts),
  recordedElsewhere: 0,
  undoneElsewhere: 0,
  undoneWinner: null,
  ...elsewhere,
});

export const tap = (button, at) => ({ button, at, token: `${button}@${at}`, date: "2026-03-14T20:00:00Z" });

export const opening = (facts, elsewhere) => screen.loaded(screen.INITIAL, served(facts, elsewhere), null, 0);

export function tapSeat(state, seat, at) {
  const made = tap(`seat${seat}`, at);
  return screen.tapped(state, made, (accepted) => screen.recorded(accepted, seat, made));
}

export function tapUndo(state, at) {
  const made = tap("undo", at);
  return screen.tapped(state, made, (accepted) => screen.undone(accepted, made));
}

export const answer = (state, choice) => screen.chose(state, choice, tap("answer", 60_000));
export const winners = (state) => screen.shownSheet(state).lines.map((line) => line.winner);
export const kinds = (evening) => evening.steps.map((step) => step.kind);
