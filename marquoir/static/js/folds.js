// Opens the rule book's folds for an anchor, and for printing, in browsers that do not do so themselves.

/** @param {string} hash */
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const fold = target?.closest("details");
  if (!target || !fold || fold.open) return;
  fold.open = true;
  target.scrollIntoView();
}

reveal(location.hash);
addEventListener("hashchange", () => reveal(location.hash));
// A second tap on the same link changes no address.
addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest('a[href^="#"]') : null;
  if (link instanceof HTMLAnchorElement) reveal(link.hash);
});

/** @type {HTMLDetailsElement[]} */
const openedForPrinting = [];
addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll("details")) {
    if (!fold.open) openedForPrinting.push(fold);
    fold.open = true;
  }
});
addEventListener("afterprint", () => {
  for (const fold of openedForPrinting.splice(0)) fold.open = false;
});
