/** A file of the edition, gzipped and cut into pieces. */
type Download = { digest: string; pieces: { path: string; integrity: string }[] };

/** What the build writes into sw.js. */
type Release = {
  id: string;
  downloads: Record<string, Download>;
  firstSegments: string[];
  waitingPage: string;
  failedPage: string;
  pyodideInfo: object;
};

/** The match on the table, and the time after which it is taken as left for good. */
type Playing = { path: string; until: number };

/** Stored beside the files. `revision` is new at each write. */
type Stamp = { revision: string; playing?: Playing };

type Reply = { status: number; headers: [string, string][]; body: Uint8Array<ArrayBuffer> };

type LoadPyodide = (options: object) => Promise<any>;
