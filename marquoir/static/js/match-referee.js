// Gives an open match its offline referee, once the match itself has loaded.
// It must come before the match's script, so that the referee is the first to hear of a tap.

/** @type {((event: MouseEvent) => void) | undefined} */
let onTap;

addEventListener("click", (event) => onTap?.(event), { capture: true });
addEventListener("load", async () => {
  onTap = (await import("./referee-dialog.js").catch(() => null))?.onTap; // the network may be gone already
});
