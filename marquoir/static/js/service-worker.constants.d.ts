// What web/offline.py writes above service-worker.js. Only `tsc` reads this file.
declare const RELEASE: string;
declare const ASSETS: string[];
declare const LANGUAGES: string[];
declare const STAND_INS: Record<string, string>;
