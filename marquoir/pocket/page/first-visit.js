// What the host gives for any address until the worker is installed. It installs it, and opens that address.
const RETRY_MS = 3000;

/** @param {string} state */
function show(state) {
  document.body.dataset.state = state;
}

/** The edition's folder is the nearest one that holds the worker. */
async function findRoot() {
  for (let folder = new URL(".", location.href); ; folder = new URL("..", folder)) {
    const { ok, headers } = await fetch(new URL("sw.js", folder), { method: "HEAD" });
    const isScript = ok && headers.get("Content-Type")?.includes("javascript");
    if (isScript || folder.pathname === "/") return folder.pathname;
  }
}

/** Resolves to whether the worker came into service. @param {ServiceWorker | null} worker @returns {Promise<boolean>} */
const outcomeOf = (worker) =>
  new Promise((resolve) => {
    const look = () => {
      if (!worker || worker.state === "redundant") resolve(false);
      else if (worker.state === "activated") resolve(true);
    };
    worker?.addEventListener("statechange", look);
    look();
  });

/** @param {string} root */
async function install(root) {
  const channel = new BroadcastChannel(`marquoir-pocket ${root}`);
  channel.onmessage = ({ data }) => {
    show(data.failed ?? (data.share < 1 ? "progress" : "preparing"));
    if (data.share) document.querySelector("progress")?.setAttribute("value", data.share);
    if (data.cause) console.error(data.cause);
  };
  const { active, waiting, installing } = await navigator.serviceWorker.register(`${root}sw.js`, {
    type: "module",
  });
  return outcomeOf(active ?? waiting ?? installing);
}

/** @param {string} root */
function open(root) {
  // Under its own worker, this page can only be an address that Marquoir does not have.
  const isUnknown = navigator.serviceWorker.controller?.scriptURL === `${location.origin}${root}sw.js`;
  if (isUnknown) return location.replace(root);
  sessionStorage.setItem(`marquoir.ready:${root}`, "1"); // for static/js/pocket.js
  location.reload();
}

async function attempt() {
  try {
    const root = await findRoot();
    const href = `${root}${document.documentElement.lang}/manifest.webmanifest`;
    document.querySelector("[rel=manifest]")?.setAttribute("href", href);
    if (await install(root)) return open(root);
  } catch (error) {
    console.error(error);
    // A request that fails gives a TypeError, and a browser that refuses gives a DOMException.
    show(error instanceof DOMException ? "unsupported" : "downloading");
  }
  const isFinal = ["starting", "storing", "unsupported"].includes(document.body.dataset.state ?? "");
  if (!isFinal) setTimeout(attempt, RETRY_MS);
}

if (navigator.serviceWorker && globalThis.WebAssembly && globalThis.DecompressionStream) attempt();
else show("unsupported");
