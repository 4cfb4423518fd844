// Handing a file over: to an iPhone's share sheet, as a download would leave the app stuck on a preview of
// the file, with no Back button. Elsewhere it is a download.
const SAMPLE = new File(["0"], "scores.csv", { type: "text/csv" });
const DOWNLOAD_MS = 60_000;

export const hasShareSheet = () => "standalone" in navigator && navigator.canShare?.({ files: [SAMPLE] });

/** @typedef {{file: File, headers: Headers}} Fetched */

/** @param {string} address @returns {Promise<Fetched | null>} null if it is out of reach or refused */
async function fetchFile(address) {
  const response = await fetch(address).catch(() => null);
  const name = response?.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  if (!response?.ok || !name) return null;
  const content = await response.blob();
  return { file: new File([content], name, { type: content.type }), headers: response.headers };
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {File} file @returns {Promise<"handed" | "cancelled" | "too late">} */
async function hand(file) {
  try {
    await (hasShareSheet() ? navigator.share({ files: [file] }) : download(file));
    return "handed";
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    // The sheet opens only just after a tap, and fetching the file may have taken longer than that.
    return error.name === "NotAllowedError" ? "too late" : "cancelled";
  }
}

/**
 * @param {HTMLAnchorElement} link
 * @param {string} tapAgain what the link says when the file is ready and waits for another tap
 * @param {(headers: Headers) => void} onHanded
 */
export function handOverOnTap(link, tapAgain, onHanded = () => {}) {
  if ("handsOver" in link.dataset) return;
  link.dataset.handsOver = "";
  const hint = link.querySelector("small") ?? link;
  const usualHint = hint.textContent;
  /** @type {Fetched | null} */
  let fetched = null;

  link.addEventListener("click", async (event) => {
    event.preventDefault();
    if (link.ariaBusy) return;
    link.ariaBusy = "true";
    fetched ??= await fetchFile(link.href);
    const outcome = fetched && (await hand(fetched.file));
    link.ariaBusy = null;
    if (!fetched) return location.reload(); // the page itself then says what is wrong
    if (outcome === "handed") onHanded(fetched.headers);
    if (outcome !== "too late") fetched = null;
    hint.textContent = fetched ? tapAgain : usualHint;
  });
}
