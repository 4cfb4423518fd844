// Marquoir under Pyodide. Requests are answered one at a time, each once its changes are stored.
import { obtain } from "./downloads.js";
import { SCOPE, worker } from "./scope.js";
import * as storage from "./storage.js";

const NO_BODY = [204, 205, 304];
const TO_OBJECTS = { dict_converter: Object.fromEntries };

/** Write out a `bundle` of tools/pocket/parts.py. @param {any} FS @param {string} folder @param {Uint8Array} bytes */
function unpack(FS, folder, bytes) {
  let start = bytes.indexOf(0x0a) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

/** @param {Release} release @param {LoadPyodide} loadPyodide */
async function startInterpreter({ downloads, pyodideInfo }, loadPyodide) {
  // First, as Pyodide would wait for ever for a file that fails.
  const names = Object.keys(downloads);
  const files = Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await obtain(downloads[name])])),
  );
  // Pyodide fetches its own files, and a worker's requests do not pass through the worker.
  worker.fetch = async (url) => files[String(url).slice(SCOPE.length)];
  const [libraries, app] = await Promise.all([files.libraries.arrayBuffer(), files.app.arrayBuffer()]);
  return loadPyodide({
    indexURL: SCOPE,
    lockFileContents: { info: pyodideInfo, packages: {} },
    env: { PYTHONPATH: "/app:/libraries", PYTHONDONTWRITEBYTECODE: "1" },
    fsInit(/** @type {any} */ FS) {
      unpack(FS, "/libraries", new Uint8Array(libraries));
      unpack(FS, "/app", new Uint8Array(app));
    },
  });
}

/** The value of a Python result, which is then freed. @param {any} proxy */
function fromPython(proxy) {
  const value = proxy?.toJs(TO_OBJECTS);
  proxy?.destroy();
  return value;
}

/** @param {Reply} reply */
function toResponse({ status, headers, body }) {
  const sent = new Headers(headers);
  const location = sent.get("Location");
  if (location) sent.set("Location", new URL(location, SCOPE).href); // this response has no address of its own
  return new Response(NO_BODY.includes(status) ? null : body, { status, headers: sent });
}

/** `Request` in adapter.py. @param {Request} request */
async function describe(request) {
  const languages = navigator.languages.map((code, rank) => `${code};q=${(1 / (rank + 1)).toFixed(3)}`);
  // The browser adds these two only on the way to the network.
  const added = { "accept-language": languages.join(), referer: request.referrer };
  return {
    method: request.method,
    url: request.url,
    headers: { ...Object.fromEntries(request.headers), ...added },
    body: new Uint8Array(await request.arrayBuffer()),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

export class Python {
  /** @type {any} */
  #pyodide = null;
  /** @type {any} A `Pocket` of adapter.py, opened on the files of `#revision`. */
  #pocket = null;
  #revision = "";
  /** @type {Promise<unknown>} */
  #lastTask = Promise.resolve();

  /** @param {Release} release @param {LoadPyodide} loadPyodide */
  constructor(release, loadPyodide) {
    this.release = release;
    this.loadPyodide = loadPyodide;
  }

  get isStarted() {
    return this.#pocket !== null;
  }

  async #open() {
    this.#pyodide ??= await startInterpreter(this.release, this.loadPyodide);
    if (this.#pocket && (await storage.readStamp()).revision === this.#revision) return;
    const { stamp, files } = await storage.readAll();
    const gc = this.#pyodide.pyimport("gc");
    gc.disable(); // starting makes many objects and no garbage
    this.#pocket?.close_database();
    this.#pocket?.destroy();
    this.#pocket = this.#call(this.#pyodide.pyimport("marquoir.pocket.adapter").Pocket, SCOPE, files);
    this.#revision = stamp.revision;
    gc.freeze();
    gc.enable();
  }

  /** Call with copies of the arguments. @param {any} callable @param {unknown[]} values */
  #call(callable, ...values) {
    const copies = values.map((value) => this.#pyodide.toPy(value));
    try {
      return callable(...copies);
    } finally {
      for (const copy of copies) copy.destroy?.();
    }
  }

  /** After any failure, Python starts again from what is stored. @template T @param {() => T | Promise<T>} task */
  #inTurn(task) {
    const result = this.#lastTask.then(() => this.#open()).then(task);
    this.#lastTask = result.catch(() => {
      this.#pyodide = this.#pocket = null;
    });
    return result;
  }

  /** Resolves to false if the browser could not store the changes. */
  async #store() {
    const changes = fromPython(this.#pocket.unstored());
    if (!Object.keys(changes).length) return true;
    const playing = fromPython(this.#pocket.playing());
    try {
      this.#revision = await storage.write(this.#revision, changes, playing);
    } catch (error) {
      console.error(error);
      return false;
    }
    this.#pocket.mark_stored();
    return true;
  }

  start() {
    return this.#inTurn(() => {});
  }

  /** With storage full, scores can still be read and saved to a file: a GET changes nothing that matters. @param {Request} request */
  async answer(request) {
    const asked = await describe(request);
    return this.#inTurn(async () => {
      const reply = fromPython(this.#call(this.#pocket.answer, asked));
      if ((await this.#store()) || request.method === "GET") return toResponse(reply);
      return toResponse(fromPython(this.#call(this.#pocket.take_back, asked)));
    });
  }

  /** Migrate the phone's scores in memory and open pages on them, storing nothing. Gives the replies to keep. */
  rehearse() {
    return this.#inTurn(() => {
      /** @type {Record<string, Reply>} */
      const replies = fromPython(this.#pocket.rehearse());
      return new Map(Object.entries(replies).map(([path, reply]) => [path, toResponse(reply)]));
    });
  }
}
