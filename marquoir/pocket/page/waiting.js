// Shown in place of a page while Python starts.
const started = await fetch(location.pathname, { headers: { "X-Wake": "1" } }).catch(() => null);
if (started?.ok) location.reload();
else document.body.dataset.state = "starting";
