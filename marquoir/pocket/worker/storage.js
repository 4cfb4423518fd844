// The data folder in IndexedDB. docs/pocket.md describes it.
import { NAME } from "./scope.js";

const FORMAT = 1;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * One transaction, which has reached the disk when this resolves. Safari drops idle connections: none is kept.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore, state: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  const opening = indexedDB.open(NAME, FORMAT);
  opening.onupgradeneeded = () => {
    for (const store of ["files", "state"]) opening.result.createObjectStore(store);
  };
  const database = await resultOf(opening);
  const transaction = database.transaction(["files", "state"], mode, { durability: "strict" });
  database.close(); // once the transaction has ended
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const done = work(transaction.objectStore("files"), transaction.objectStore("state")).catch((error) => {
    transaction.abort(); // or the writes made so far would be kept
    throw error;
  });
  return (await Promise.all([done, ended]))[0];
}

/** @param {IDBObjectStore} state @returns {Promise<Stamp>} */
const stampIn = async (state) => (await resultOf(state.get("stamp"))) ?? { revision: "" };

export const readStamp = () => transact("readonly", (_files, state) => stampIn(state));

export const readAll = () =>
  transact("readonly", async (files, state) => {
    const [names, contents] = await Promise.all([resultOf(files.getAllKeys()), resultOf(files.getAll())]);
    return { stamp: await stampIn(state), files: new Map(names.map((name, i) => [name, contents[i]])) };
  });

/**
 * Store every change or none. It refuses to write over what another worker has stored since `revision`.
 * @param {string} revision
 * @param {Record<string, Uint8Array | undefined>} changes with no content for a deleted file
 * @param {Playing | undefined} playing
 * @returns {Promise<string>} the new revision
 */
export const write = (revision, changes, playing) =>
  transact("readwrite", async (files, state) => {
    if ((await stampIn(state)).revision !== revision) throw new Error("The stored files have changed");
    for (const [name, content] of Object.entries(changes)) {
      if (content) files.put({ content, writtenAt: Date.now() }, name);
      else files.delete(name);
    }
    const stamp = { revision: crypto.randomUUID(), playing };
    state.put(stamp, "stamp");
    return stamp.revision;
  });
