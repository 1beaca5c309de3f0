// The pages for house rules, bodies and own gear.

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

// A chart is saved whole. A link or a button elsewhere saves it first, and leaving one that was refused asks.
const edited = new WeakSet();
const unsaved = () => [...document.querySelectorAll(".body form")].filter((form) => edited.has(form));

document.addEventListener("input", ({ target }) => target.form && edited.add(target.form));
document.addEventListener("sent", ({ detail }) => edited.delete(detail.source.closest("form")));
document.addEventListener("click", ({ target }) => {
  if (target.closest("a[href], button")) unsaved().forEach((form) => form.contains(target) || form.requestSubmit());
}, { capture: true });
addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());

// Own gear goes by its name, which may have changed since the page was opened or a field was left.
const gearName = () => document.getElementById("entry")?.elements.name.value;
document.addEventListener("sending", ({ detail }) => gearName() && detail.body.set("name", gearName()));
document.addEventListener("sent", () => gearName() && history.replaceState(null, "", `?${new URLSearchParams({ name: gearName() })}`));
