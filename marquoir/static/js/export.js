// In an app installed on an iPhone, an export goes to the share sheet, or to a window that can be closed.
import { handOverOnTap, hasShareSheet } from "./files.js";

const files = document.getElementById("files");
// After the page has loaded, so that the pocket edition's own handling comes first.
addEventListener("DOMContentLoaded", () => {
  if (!files || !("standalone" in navigator && navigator.standalone)) return;
  for (const link of files.querySelectorAll("a")) {
    if (!link.pathname.includes("/export.")) continue;
    if (hasShareSheet()) handOverOnTap(link, files.dataset.ready ?? "");
    else link.target = "_blank";
  }
});
