// The shapes that the score scripts share. Only `tsc` reads this file; docs/formats.md describes `Evening`.

type Seat = 0 | 1;
/** null is a blocked round. */
type Winner = Seat | null;
type Pair = [string, string];
/** null for a newcomer, until the server has heard of them. */
type PlayerIds = [string | null, string | null];

/** What the server knows of a match beyond its sheet. A guest has no `book` and no `tally`. */
interface ServerFacts {
  playerIds: PlayerIds;
  /** The id of its scorebook. */
  book: string | null;
  /** The matches that each has won against the other. */
  tally: [number, number] | null;
  /** Written out, once the match is over. */
  day: string | null;
  playedAt: string;
  rematch: string | null;
  rematchIsOver: boolean;
  /** The scorebook has other players, who may be waiting for a turn. */
  othersWait: boolean;
}

/** A match as the server last told it. One begun on this phone has version 0 until the server has it. */
interface Copy extends Partial<ServerFacts> {
  id: string;
  players: Pair;
  target: number;
  rounds: Winner[];
  stopped: boolean;
  version: number;
  /** The ids that its game had on this phone before the server found its match. */
  formerIds?: string[];
}

/** What the API says of a match: see scores/match_json.py. */
interface ApiMatch extends Pick<Copy, "id" | "players" | "target"> {
  rounds: { winner: Winner }[];
  stopped?: boolean;
  swapped?: boolean;
  /** Not in the reply to a round. */
  screen: ServerFacts & Omit<Served, "copy"> & { version: number };
}

/** The game that a button asks for. */
interface Wanted {
  players: Pair;
  playerIds?: PlayerIds;
  target: number;
  /** The match whose rematch it is. */
  after?: string;
  /** The unfinished matches that the screen was offering. */
  seen?: string[];
}

interface AnyStep {
  match: string;
  token: string;
  /** When it was made, by this phone's clock. */
  at?: string;
}
interface StartStep extends AnyStep, Wanted {
  kind: "start";
  playerIds: PlayerIds;
  seen: string[];
  book: string | null;
  /** The matches known to be other games. */
  apartFrom: string[];
  /** The match that the players say it is. */
  sameAs?: string;
  /** It was scored on the sheet of `after`, which another game may have taken. */
  moved?: boolean;
}
interface RoundStep extends AnyStep {
  kind: "round";
  number: number;
  winner: Winner;
  tried?: boolean;
  /** It opens a game, which is none of those `apartFrom`. */
  onBlank?: boolean;
  apartFrom?: string[];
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
type Step = StartStep | RoundStep | WithdrawStep | UndoStep | CorrectStep;

interface Book {
  id: string | null;
  players: string[];
  playerIds?: string[];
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
  /** The matches that may be the game which a start begins. */
  candidates?: Copy[];
}

/** A key of `words()` in scores/pages/wording.py, and what fills its placeholders. */
interface Phrase {
  key: string;
  values?: Record<string, string | number | Phrase>;
}

type SmallSheet = Pick<Copy, "id" | "players" | "rounds" | "playedAt">;

/** `key` is one of `questions()` in scores/pages/wording.py. `step` waits for the answer. */
interface Prompt extends Phrase {
  step: Step;
  /** The round that “correct” or “undo” would change. */
  number: number;
  /** The version of the sheet that it is about. */
  version: number;
  /** When it asks whether two sheets are one game: this phone's, and the server's. */
  mine?: SmallSheet;
  theirs?: SmallSheet[];
}

type Choice = "drop" | "record" | "correct" | "undo" | "same" | "different" | "separate" | "rename" | "forget" | "later";
type Trouble = "offline" | "storage" | "gone" | "bug";

/** What the server says of a match, and the phone does not keep. The durations are in seconds. */
interface Served {
  copy: Copy;
  release: string;
  /** Changes with the scorebook's house rules. */
  rules: string;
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
  question: Prompt | null;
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
