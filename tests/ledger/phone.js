// The real scripts' state with no browser. phones.py sends commands, a line each, and answers its requests.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { SourceTextModule } from "node:vm";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const hear = async () => JSON.parse((await lines.next()).value ?? "null");
const tell = (message) => console.log(JSON.stringify(message));

const stored = new Map();
let time = { uptime: 0, clock: 0 };
let taps = 0;

globalThis.document = { body: { dataset: { root: "http://localhost/" } }, documentElement: { lang: "en" } };
globalThis.localStorage = {
  getItem: (key) => stored.get(key),
  setItem: (key, text) => stored.set(key, text),
};
performance.now = () => time.uptime;
Date.now = () => time.clock;
globalThis.fetch = async (request) => {
  const { method, url, headers } = request;
  tell({ request: { method, url, headers: Object.fromEntries(headers), data: await request.text() } });
  const reply = await hear();
  if (reply.lost) throw new TypeError("Failed to fetch");
  return new Response(reply.status === 304 ? null : reply.text, reply);
};

let evenings, screen, sync, outbox;

/** Unlike `import`, this runs the scripts afresh, so that one process serves many histories. */
async function loadScripts() {
  const modules = {};
  const script = (path) => {
    const file = new URL(path, new URL("../../marquoir/static/js/", import.meta.url));
    modules[path] ??= new SourceTextModule(readFileSync(file, "utf8"), { identifier: file.href });
    return modules[path];
  };
  const first = script("./match-sync.js");
  await first.link(script);
  await first.evaluate();
  const names = ["evening", "match-state", "match-sync", "outbox"];
  [evenings, screen, sync, outbox] = names.map((name) => script(`./${name}.js`).namespace);
}

function tapping(act, token = `${process.argv[2]}${++taps}`) {
  const tap = { button: token, at: time.uptime, date: new Date(time.clock).toISOString(), token };
  sync.change((state) => screen.tapped(state, tap, (accepted) => act(accepted, tap)));
}

const newPage = () => sync.change(({ evening }) => ({ ...screen.INITIAL, evening }));

// Each does what match.js, start.js or catch-up.js does on that event.
const commands = {
  async newPhone() {
    stored.clear();
    taps = 0;
    await loadScripts();
  },
  loadMatch({ match }) {
    newPage();
    sync.noteOpened(match.id, null);
    sync.change((state, now) => screen.loaded(state, outbox.servedFrom(match), null, now));
  },
  async loadHome() {
    newPage();
    const catchUp = outbox.sendSteps().then(() => outbox.refreshCopies());
    await catchUp.catch((error) => error instanceof outbox.Unreachable || Promise.reject(error));
    sync.change();
  },
  async exchange() {
    const trouble = await sync.exchange();
    sync.change((state) => (trouble ? screen.troubled(state, trouble) : state));
  },
  open: ({ id }) => sync.change((state) => screen.opened(state, id, null)),
  record: ({ winner, token }) => tapping((state, tap) => screen.recorded(state, winner, tap), token),
  undo: () => tapping(screen.undone),
  answer: ({ choice, sameAs }) => tapping((state, tap) => screen.chose(state, choice, tap, sameAs)),
  begin: ({ wanted }) => tapping((state, tap) => screen.started(state, wanted, tap)),
  rematch() {
    tapping(screen.rematched);
    sync.change((state, now) => screen.joined(state, state.evening.playing, now));
  },
};

function view() {
  const { evening, question, refusals } = sync.state;
  return {
    shown: screen.shownSheet(sync.state),
    kept: evening.matches.map(({ id }) => evenings.sheetOf(evening, id)),
    steps: evening.steps,
    refused: refusals.map(({ step }) => step.match),
    question,
  };
}

for (let command = await hear(); command; command = await hear()) {
  time = command.time;
  await commands[command.name](command);
  tell({ view: view() });
}
process.exit(); // the timeouts of lost requests are still running
