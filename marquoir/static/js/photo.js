// Sends a photo as soon as it is taken, and shows the table that the server reads in it.
import { load } from "./table.js";

/** @typedef {{address?: string, photo?: string, notice?: string | null}} Answer */

// Enough for the corner indices of a whole table, and a fifth of the bytes of a phone's own file.
const LONGEST_SIDE = 2560;
const TIME_LIMIT_MS = 90_000;

/** Only the photo chosen last may change the screen. @type {File | null} */
let latest = null;

/** Marks the steps in the browser's history whose table came from the photo on the page. */
let photoStamp = 0;

/** @param {string} id */
function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/** A smaller JPEG, or the file itself if this browser cannot make one. @param {File} file */
async function shrunk(file) {
  try {
    const picture = await createImageBitmap(file, { imageOrientation: "from-image" });
    const scale = LONGEST_SIDE / Math.max(picture.width, picture.height);
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(picture.width * Math.min(scale, 1));
    canvas.height = Math.round(picture.height * Math.min(scale, 1));
    const context = canvas.getContext("2d");
    if (!context || (scale >= 1 && file.type === "image/jpeg")) return file;
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    picture.close();
    /** @type {Blob | null} */
    const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
    return jpeg ?? file;
  } catch {
    return file;
  }
}

/** @param {"sending" | "reading"} step @param {number} [share] */
function showProgress(step, share) {
  const progress = element("photo-progress");
  for (const words of progress.querySelectorAll("span")) words.hidden = words.dataset.step !== step;
  const bar = progress.querySelector("progress");
  if (share === undefined) bar?.removeAttribute("value");
  else bar?.setAttribute("value", String(share));
  progress.hidden = false;
}

/** @param {string | null | undefined} text */
function showNotice(text) {
  const notice = element("photo-notice");
  notice.textContent = text ?? "";
  notice.hidden = !text;
}

/** @param {string} markup */
function showPhoto(markup) {
  element("beside").innerHTML = markup;
  element("beside").hidden = false;
  photoStamp = Date.now();
  history.replaceState({ photoStamp }, "");
}

/**
 * `fetch` cannot tell how much has been sent, so this uses XMLHttpRequest.
 * @param {string} address @param {FormData} fields @param {() => boolean} isWanted @returns {Promise<Answer>}
 */
function send(address, fields, isWanted) {
  const { unsent, tooLarge, failed } = element("photo-notice").dataset;
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.setRequestHeader("X-Screen-Only", "1");
    request.responseType = "json";
    request.timeout = TIME_LIMIT_MS;
    request.upload.onprogress = ({ loaded, total }) => isWanted() && showProgress("sending", loaded / total);
    request.upload.onload = () => isWanted() && showProgress("reading");
    request.onloadend = () => {
      if (request.response) resolve(request.response);
      else if (request.status === 0) resolve({ notice: unsent ?? null });
      else resolve({ notice: (request.status === 413 ? tooLarge : failed) ?? null });
    };
    request.send(fields);
  });
}

/** @param {HTMLFormElement} form @param {File} file */
async function read(form, file) {
  latest = file;
  const fields = new FormData(form);
  form.reset(); // so that the same file can be chosen again
  showNotice(null);
  showProgress("sending", 0);
  fields.set("photo", await shrunk(file), "photo");
  const answer = await send(form.action, fields, () => latest === file);
  if (latest !== file) return;
  let { notice } = answer;
  if (answer.address) {
    if (await load(answer.address)) showPhoto(answer.photo ?? "");
    else notice = element("photo-notice").dataset.unsent; // the table on the screen is still the earlier one
  }
  element("photo-progress").hidden = true;
  showNotice(notice);
  scrollTo(0, 0);
}

addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.form?.matches(".photo-form")) return;
  const [file] = target.files ?? [];
  if (file) read(target.form, file);
});

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  // Once the players go on with the table, advice on the photo only pushes the keypad off the screen.
  if (target.closest("a[data-screen], [data-screen] a, button[name=key], .keypad")) showNotice(null);
  if (target.closest(".new-table")) element("beside").replaceChildren();
});

// Going back may reach an earlier table, which this photo does not show.
addEventListener("popstate", ({ state }) => {
  element("beside").hidden = state?.photoStamp !== photoStamp;
  showNotice(null);
});
