// Picking and reordering rows: by click, by drag and by key.

import { post } from "./controls.js";
import { pick, picked, tab } from "./desk.js";
import { inTurn } from "./requests.js";

const order = document.getElementById("order");
const idOf = (row) => row?.id.slice(4) ?? "";
const rowOf = (id) => document.getElementById(`row-${id}`);

order.addEventListener("click", (event) => {
  const id = idOf(event.target.closest(".row"));
  if (!id) return;
  const adding = event.shiftKey || event.ctrlKey || event.metaKey || document.getElementById("several").checked;
  const others = tab.targets.filter((other) => other !== id);
  if (event.altKey) pick({ actors: [id] });
  else pick({ targets: !adding ? [id] : tab.targets.includes(id) ? others : [...others, id] });
});

export function pickNeighbor(step, adding) {
  const rows = [...order.children];
  const from = rowOf(picked().at(-1)) ?? order.querySelector("[aria-current]");
  const row = rows.at(from ? (rows.indexOf(from) + step) % rows.length : Math.min(0, step));
  if (!row) return;
  row.scrollIntoView({ block: "nearest" });
  pick({ targets: adding ? [...picked().filter((id) => id !== idOf(row)), idOf(row)] : [idOf(row)] });
}

const moveBefore = (id, row) => post("command", new URLSearchParams({ action: "move", targets: id, "in.before": idOf(row) }), order);

export function movePicked(step) {
  const row = rowOf(picked()[0]) ?? order.querySelector("[aria-current]");
  const neighbor = step < 0 ? row?.previousElementSibling : row?.nextElementSibling;
  if (neighbor) inTurn(() => moveBefore(idOf(row), step < 0 ? neighbor : neighbor.nextElementSibling));
}

let dragged, over;
order.addEventListener("dragstart", (event) => {
  dragged = idOf(event.target);
  event.dataTransfer.setData("text/plain", "");
});
order.addEventListener("dragover", (event) => {
  const row = event.target.closest(".row");
  if (!dragged || !row) return;
  event.preventDefault();
  const box = row.getBoundingClientRect();
  delete over?.dataset.drop;
  over = row;
  row.dataset.drop = event.clientY < box.top + box.height / 2 ? "before" : "after";
});
order.addEventListener("drop", (event) => {
  event.preventDefault();
  const id = dragged, before = over.dataset.drop === "before" ? over : over.nextElementSibling;
  inTurn(() => moveBefore(id, before));
});
order.addEventListener("dragend", () => {
  delete over?.dataset.drop;
  dragged = over = undefined;
});
