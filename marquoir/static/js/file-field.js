// Show the name of the file that was chosen, under the label of a `file_field`.
addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const [file] = target.files ?? [];
  const shown = target.closest(".file")?.querySelector(".chosen");
  if (file && shown) shown.textContent = file.name;
});
