// Picking and reordering rows: by click, by drag and by key.

import { post } from "./controls.js";
import { form, pick, picked, tab } from "./desk.js";
import { inTurn } from "./requests.js";

const order = document.getElementById("order");
const idOf = (row) => row?.id.slice(4) ?? "";
const rowOf = (id) => document.getElementById(`row-${id}`);
const activeRow = () => rowOf(form().dataset.actors) ?? order.querySelector("[aria-current]");

order.addEventListener("click", (event) => {
  const id = idOf(event.target.closest(".row"));
  if (!id) return;
  const adding = event.shiftKey || event.ctrlKey || event.metaKey || document.getElementById("several").checked;
  pick(() => {
    if (event.altKey) return { actors: [id] };
    const others = tab.targets.filter((other) => other !== id);
    return { targets: !adding ? [id] : tab.targets.includes(id) ? others : [...others, id] };
  });
});

export function pickNeighbor(step, adding) {
  pick(() => {
    const rows = [...order.children], from = rowOf(picked().at(-1)) ?? activeRow();
    const row = rows.at(from ? (rows.indexOf(from) + step) % rows.length : Math.min(0, step));
    row?.scrollIntoView({ block: "nearest" });
    return row && { targets: [...picked().filter((id) => adding && id !== idOf(row)), idOf(row)] };
  });
}

const send = (action, row, more) => post("command", new URLSearchParams({ action, targets: idOf(row), ...more }), order);
const moveBefore = (row, other) => send("move", row, { "in.before": idOf(other) });

export function movePicked(step) {
  inTurn(() => {
    const row = rowOf(picked()[0]) ?? activeRow();
    const neighbor = step < 0 ? row?.previousElementSibling : row?.nextElementSibling;
    return neighbor && moveBefore(row, step < 0 ? neighbor : neighbor.nextElementSibling);
  });
}

export const holdActive = () => inTurn(() => send("hold", order.querySelector("[aria-current]")));

let dragged, over;
order.addEventListener("dragstart", (event) => {
  dragged = event.target;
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
  const row = dragged, before = over.dataset.drop === "before" ? over : over.nextElementSibling;
  inTurn(() => moveBefore(row, before));
});
order.addEventListener("dragend", () => {
  delete over?.dataset.drop;
  dragged = over = undefined;
});
