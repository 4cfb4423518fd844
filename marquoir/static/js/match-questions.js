// When a tap may clash with the other phone's, the players decide.
import { question, say } from "./match-view.js";

const result = ({ names }, winner) => (winner === null ? say("blocked") : say("won", { name: names[winner] }));

function ask(text, answers, done) {
  const closing = (act) => async () => {
    question("");
    await act();
    done();
  };
  question(text, answers.map(([label, act]) => [label, closing(act)]));
}

// A tap on `winner`, just after the other phone recorded a round.
export function askAboutEcho(state, winner, { record, correct }, done) {
  const echo = say("echo", { number: state.rounds });
  const keep = () => {};
  const reallyNew = [say("reallyNew", { number: state.rounds + 1 }), record];
  if (winner === state.last) return ask(`${echo} (${result(state, winner)})`, [[say("same"), keep], reallyNew], done);
  const theirs = say("theirs", { result: result(state, state.last) });
  const mine = say("mine", { result: result(state, winner) });
  ask(`${echo} ${say("which")}`, [[theirs, keep], [mine, correct], reallyNew], done);
}

export function askAboutRefusal(state, box, { code, message, match, version, tap }, done) {
  const mine = say("mine", { result: result(state, tap.winner) });
  const next = match?.rounds.length + 1;
  const drop = () => box.drop(tap);
  const renumber = () => box.renumberFrom(next);
  if (code === "disagreement") {
    const theirs = say("theirs", { result: result(state, match.rounds[tap.number - 1].winner) });
    // The tap stays: once corrected it agrees with the sheet, and otherwise the question comes back.
    const correct = () => box.correct(tap.number, tap.winner, version).catch(() => {});
    const both = match.winner === null ? [[say("both"), renumber]] : [];
    ask(say("disagreement", tap), [[theirs, drop], [mine, correct], ...both], done);
  } else {
    const record = code === "gap" ? [[say("record", { number: next }), renumber]] : [];
    ask(`${message} (${mine})`, [...record, [say("drop"), drop]], done);
  }
}
