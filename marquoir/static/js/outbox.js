// Taps kept on the phone until the server has them. docs/formats.md describes what is stored.
const PREFIX = "marquoir.outbox.";

// Rejects when the server is out of reach, or cannot answer for now.
export async function ask(url, options = {}) {
  const timer = new AbortController();
  setTimeout(() => timer.abort(), 5000);
  const response = await fetch(url, { cache: "no-store", signal: timer.signal, ...options });
  if (response.status === 429 || response.status >= 500) throw response;
  return response;
}

// crypto.randomUUID needs a secure context; getRandomValues does not.
const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox {
  #memory = [];
  #broken = false; // storage is full or blocked: taps then last as long as the page

  constructor({ id, api, page, csrf }) {
    this.key = PREFIX + id;
    this.address = { api, page, csrf };
  }

  // Read each time, as another tab may hold the same match.
  get taps() {
    try {
      if (!this.#broken) this.#memory = JSON.parse(localStorage.getItem(this.key))?.taps ?? [];
    } catch {
      this.#broken = true;
    }
    return this.#memory;
  }

  set taps(taps) {
    this.#memory = taps;
    try {
      if (taps.length) localStorage.setItem(this.key, JSON.stringify({ v: 1, ...this.address, taps }));
      else localStorage.removeItem(this.key);
    } catch {
      this.#broken = true;
    }
  }

  get unsent() {
    return this.taps.filter((tap) => !tap.version);
  }

  add(number, winner) {
    this.taps = [...this.taps, { number, winner, token: newToken() }];
  }

  drop(gone) {
    this.taps = this.taps.filter((tap) => !same(tap, gone));
  }

  // A tap that was tried may have arrived, even with no reply: the server is told to take it back.
  undo(tap) {
    this.drop(tap);
    if (tap.tried) this.taps = [...this.taps, { withdraw: true, token: tap.token }];
  }

  renumberFrom(number) {
    this.taps = this.taps.map((tap) => (tap.version || tap.withdraw ? tap : { ...tap, number: number++ }));
  }

  // A sent tap is kept until a page shows it: the copy of the page kept for offline use may be older.
  forgetShown(version) {
    this.taps = this.taps.filter((tap) => !(tap.version <= version));
  }

  // Resolves to the match's new version, or to a refusal: {code, message, match, version}.
  async write(method, path, body, seen) {
    const headers = { "Content-Type": "application/json", "X-CSRFToken": this.address.csrf };
    if (seen) headers["If-Match"] = `"${seen}"`;
    const response = await ask(this.address.api + path, { method, headers, body: JSON.stringify(body) });
    const { error, match } = await response.json();
    const version = Number(response.headers.get("ETag")?.match(/\d+/));
    if (response.ok && !version) throw response; // something else answered
    return { ...error, match, version, status: response.status };
  }

  correct(number, winner, seen) {
    return this.write("PATCH", `/rounds/${number}`, { winner }, seen);
  }

  // Send in order. Resolves to the first refusal, with its `tap`, or to nothing once all is sent.
  async send() {
    for (let tap; (tap = this.unsent[0]); ) {
      this.#note(tap, { tried: true });
      const answer = await (tap.withdraw
        ? this.write("DELETE", `/taps/${tap.token}`)
        : this.write("PUT", `/rounds/${tap.number}`, { winner: tap.winner, token: tap.token }));
      if (!answer.code) this.#note(tap, { version: answer.version });
      else if (this.taps.some((other) => same(other, tap))) return { ...answer, tap };
    }
  }

  #note(noted, facts) {
    this.taps = this.taps.map((tap) => (same(tap, noted) ? { ...tap, ...facts } : tap));
  }
}

const same = (one, other) => one.token === other.token && one.withdraw === other.withdraw;

export const isShutOut = ({ status }) => status === 401 || status === 404;

// Send the taps of every match but the one on this page, and point to any that cannot leave.
export async function sendOthers() {
  const open = JSON.parse(document.getElementById("match")?.dataset.state ?? "{}").id;
  const banner = document.getElementById("unsent");
  let stuck, unreachable;
  for (const key of Object.keys(localStorage)) {
    if (!key.startsWith(PREFIX) || key === PREFIX + open) continue;
    const box = new Outbox({ id: key.slice(PREFIX.length), ...JSON.parse(localStorage.getItem(key)) });
    const refusal = await box.send().catch(() => (unreachable = {}));
    if (refusal && !isShutOut(refusal)) stuck = box.address.page;
  }
  banner.hidden = !stuck;
  if (stuck) banner.href = stuck;
  if (unreachable) setTimeout(sendOthers, 3000);
}
