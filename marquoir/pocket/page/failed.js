// Shown in place of a page that Python did not survive. The worker writes Home's address into the page.
document.querySelector("button")?.addEventListener("click", () => location.assign("HOME_ADDRESS"));
