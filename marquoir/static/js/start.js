// The start form: a tap on a known player fills the first free name, and a second tap frees it.
const form = document.getElementById("start");
const fields = [form.elements.player1, form.elements.player2];
const chips = form.querySelectorAll("[name=pick]");

function showPicked() {
  for (const chip of chips) chip.setAttribute("aria-pressed", fields.some((field) => field.value === chip.value));
}

for (const chip of chips) {
  chip.addEventListener("click", (event) => {
    event.preventDefault();
    const holding = fields.find((field) => field.value === chip.value);
    if (holding) holding.value = "";
    else (fields.find((field) => !field.value.trim()) ?? fields[1]).value = chip.value;
    showPicked();
  });
}
form.addEventListener("input", showPicked);
