// A hit chart always ends in an empty row: typing in it adds the next.

document.addEventListener("input", ({ target }) => {
  const row = target.closest("tr[data-spare]");
  if (!row) return;
  const next = row.cloneNode(true), number = row.rowIndex + 1;
  next.querySelector(".count").textContent = number;
  for (const input of next.querySelectorAll("input")) {
    input.name = input.name.replace(/\d+/, number - 1);
    input.ariaLabel &&= input.ariaLabel.replace(/\d+$/, number);
    input.value = input.defaultValue;
  }
  delete row.dataset.spare;
  row.after(next);
});
