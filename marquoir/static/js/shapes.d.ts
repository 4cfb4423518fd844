// The shapes that the score scripts share. Only `tsc` reads this file; docs/formats.md describes `Evening`.

type Seat = 0 | 1;
/** null is a blocked round. */
type Winner = Seat | null;
type Pair = [string, string];

/** A match as the server last told it. One begun on this phone has version 0 until the server has it. */
interface Copy {
  id: string;
  players: Pair;
  target: number;
  rounds: Winner[];
  stopped: boolean;
  version: number;
  rematch?: string | null;
  /** The id of its scorebook, or null for a guest. */
  book?: string | null;
  /** The id that it had before the server gave it one. */
  was?: string;
}

interface AnyStep {
  match: string;
  token: string;
}
interface StartStep extends AnyStep {
  kind: "start";
  players: Pair;
  target: number;
  at: string;
  book: string | null;
}
interface RematchStep extends AnyStep {
  kind: "rematch";
  players: Pair;
  target: number;
  at: string;
  after: string;
  anyway?: boolean;
}
interface RoundStep extends AnyStep {
  kind: "round";
  number: number;
  winner: Winner;
  tried?: boolean;
}
interface WithdrawStep extends AnyStep {
  kind: "withdraw";
  number?: number;
  winner?: Winner;
}
interface UndoStep extends AnyStep {
  kind: "undo";
  number: number;
  version: number;
}
interface CorrectStep extends AnyStep {
  kind: "correct";
  number: number;
  winner: Winner;
  version: number;
}
/** Something that the players did, and that the server has yet to confirm. */
type Step = StartStep | RematchStep | RoundStep | WithdrawStep | UndoStep | CorrectStep;

interface Book {
  id: string | null;
  players: string[];
  /** As Home last showed it: empty for a phone's only scorebook, unless that has a name. */
  title?: string;
}

/** All that a phone keeps. */
interface Evening {
  v: 2;
  steps: Step[];
  /** The one used last comes last. */
  matches: Copy[];
  playing: string | null;
  book: Book | null;
}

interface Line {
  winner: Winner;
  waiting: boolean;
}

/** A copy with the waiting steps laid over it: what the players see. */
interface Sheet {
  copy: Copy;
  lines: Line[];
  score: [number, number];
  winner: Seat | null;
  /** Rounds after the deciding one do not count. */
  counted: number;
  inProgress: boolean;
  hasSteps: boolean;
}

interface Refusal {
  step: Step;
  code: string;
  message: string;
  /** The match was deleted, or this phone's key no longer opens it. */
  gone: boolean;
}

/** A key of `words()` in scores/pages/wording.py, and what fills its placeholders. */
interface Phrase {
  key: string;
  values?: Record<string, string | number | Phrase>;
}

/** `key` is one of `questions()` in scores/pages/wording.py. `step` waits for the answer. */
interface Question extends Phrase {
  step: Step;
  /** The round that “correct” or “undo” would change. */
  number: number;
  /** The version of the sheet that it is about. */
  version: number;
}

type Choice = "drop" | "record" | "correct" | "undo" | "anyway" | "separate" | "rename" | "forget" | "later";
type Trouble = "offline" | "storage" | "gone" | "bug";

/** What a match's page says of it, besides the copy. The durations are in seconds. */
interface Served {
  copy: Copy;
  recordedElsewhere: number;
  undoneElsewhere: number;
  undoneWinner: Winner;
}

/** The whole state of the match screen. Times are those of `performance.now()`. */
interface State {
  evening: Evening;
  /** null on the list of matches. */
  matchId: string | null;
  /** In face to face, the seat at the foot of the phone. */
  near: Seat | null;
  served: (Served & { at: number }) | null;
  trouble: Trouble | null;
  remark: (Phrase & { until: number }) | null;
  question: Question | null;
  /** Steps that the server turned down at the last try. */
  refusals: Refusal[];
  /** The tokens of those that the players will decide about later. */
  postponed: string[];
  /** The start whose names the form is changing. */
  renaming: StartStep | null;
  wrongLine: boolean;
  lastTap: { button: string; at: number } | null;
  /** Until then, what is under the finger has only just appeared. */
  guardedUntil: number;
}

/** One tap: when it came, and a random token for the step that it may make. */
interface Tap {
  button: string;
  at: number;
  date: string;
  token: string;
}
