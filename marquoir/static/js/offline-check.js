// The Check tab as the service worker shows it with no network: links are followed without a request.
import { CheckView, isCheck } from "./check-view.js";

const view = new CheckView(/** @type {HTMLElement} */ (document.getElementById("referee")));

view.root.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || !isCheck(link)) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  view.show(location);
  scrollTo(0, 0);
  view.afterTap();
});
addEventListener("popstate", () => view.show(location));
view.show(location);
