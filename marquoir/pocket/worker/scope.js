// Where this edition lives. Editions on one host share the browser's storage, so every name holds the path.
export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
export const SCOPE = worker.registration.scope;
export const ROOT = new URL(SCOPE).pathname;
export const NAME = `marquoir-pocket ${ROOT}`;
