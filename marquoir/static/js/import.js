// Read the sheet again whenever an answer changes, so that each reading shows what it would then give.
let latest = 0;

/** @param {HTMLFormElement} form */
function addressOf(form) {
  const answers = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  return `${form.action}?${new URLSearchParams([...answers, ["change", "1"]])}`;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} fresh
 */
function replaceInPlace(form, fresh) {
  const focused = document.activeElement?.id;
  const slid = form.querySelector(".sheet-grid")?.scrollLeft ?? 0;
  form.replaceWith(fresh);
  fresh.querySelector(".sheet-grid")?.scrollTo(slid, 0);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

addEventListener("change", async ({ target }) => {
  // A typed field changes as the finger comes down on a reading, which must stay where it is.
  if (!(target instanceof Element) || !target.matches("select, [type=radio], [name=tab]")) return;
  const form = target.closest("form");
  if (!form) return;
  const address = addressOf(form);
  const turn = ++latest;
  form.ariaBusy = "true";
  const page = await fetch(address).then(
    (reply) => reply.text(),
    () => "",
  );
  if (turn !== latest) return;
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("sheet");
  if (!fresh) return location.assign(address);
  // Whatever was typed meanwhile is kept.
  for (const field of form.querySelectorAll("input:not([type=hidden], [type=radio], [type=checkbox])")) {
    const twin = fresh.querySelector(`#${field.id}`);
    if (field instanceof HTMLInputElement && twin instanceof HTMLInputElement) twin.value = field.value;
  }
  replaceInPlace(form, fresh);
  history.replaceState(null, "", address);
});
