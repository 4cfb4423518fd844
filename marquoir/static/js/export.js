// An app installed on an iPhone has no Back button, so a download would leave it stuck on a preview of the
// file. There, an export goes to the share sheet, or to a window of its own that can be closed.

/**
 * @param {string} address
 * @returns {Promise<File | null>} null if the server is out of reach or refuses
 */
async function download(address) {
  const response = await fetch(address).catch(() => null);
  const name = response?.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  if (!response?.ok || !name) return null;
  const content = await response.blob();
  return new File([content], name, { type: content.type });
}

/**
 * @param {HTMLAnchorElement} link
 * @param {string} readyMessage
 */
function shareOnTap(link, readyMessage) {
  const hint = link.querySelector("small") ?? link;
  const usualHint = hint.textContent;
  /** @type {Promise<File | null> | null} */
  let pending = null;

  link.addEventListener("click", async (event) => {
    event.preventDefault();
    pending ??= download(link.href);
    const file = await pending;
    if (!file) {
      pending = null;
      location.reload(); // the page itself then says what is wrong
      return;
    }
    try {
      await navigator.share({ files: [file] });
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      // The sheet opens only just after a tap, and the download may have taken longer than that.
      if (error.name === "NotAllowedError") {
        hint.textContent = readyMessage;
        return;
      }
    }
    pending = null;
    hint.textContent = usualHint;
  });
}

const files = document.getElementById("files");
if (files && "standalone" in navigator && navigator.standalone) {
  const canShareFiles = navigator.canShare?.({
    files: [new File(["0"], "scores.csv", { type: "text/csv" })],
  });
  for (const link of files.querySelectorAll("a")) {
    if (!link.pathname.includes("/export.")) continue;
    if (canShareFiles) shareOnTap(link, files.dataset.ready ?? "");
    else link.target = "_blank";
  }
}
