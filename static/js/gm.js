// The GM's screen: its keys, and the buttons that change only what this tab has picked.

import { post } from "./controls.js";
import { backToTheTurn, focusDesk, form, isAsking, pick, picked, startAction, tab, withTheDesk } from "./desk.js";
import { stayCurrent } from "./live.js";
import { clearProblems } from "./messages.js";
import { holdActive, movePicked, pickNeighbor } from "./order.js";
import { inTurn } from "./requests.js";

const takeTurn = () => pick(() => ({ actors: picked(), targets: [] }));

function aimAt(spot) {
  pick(() => {
    const field = form().elements["in.spot"];
    if (field) tab.drafts.set("in.spot", field.value === spot ? "" : spot);
  });
}

document.addEventListener("click", ({ target }) => {
  const { action, item, owner, answer, move } = target.closest("button")?.dataset ?? {};
  const spot = target.closest("#sheet [data-spot]")?.dataset.spot;
  if (owner) startAction({ action, actors: [owner], targets: [owner], drafts: new Map([["in.item", item]]) });
  else if (action) startAction({ action });
  else if (answer) pick(() => ({ waiting: answer }));
  else if (move) movePicked(Number(move));
  else if (target.closest("[data-take-turn]")) takeTurn();
  else if (spot) aimAt(spot);
});

// Or the next Enter would press the clicked button again, where the panel says that it attacks.
document.addEventListener("click", ({ target, detail }) => {
  if (detail && target.closest("button:is([data-post], [data-get], [data-show]):not(dialog *)")) focusDesk();
}, { capture: true });

function press(key) {
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control?.matches("input")) control.focus();
  else if (control) control.click();
  else if (key === "w") holdActive();
}

function leaveAddBox(box) {
  clearProblems(box);
  focusDesk();
}

function escape(target) {
  const menu = document.querySelector(".menu[open]");
  if (menu) menu.open = false;
  else if (target.closest("#add")) leaveAddBox(target.closest("#add"));
  else if (isAsking()) inTurn(() => post("dismiss", new URLSearchParams({ waiting: form().dataset.waiting }), form()));
  else backToTheTurn();
}

// These keys' buttons are redrawn with the desk, so they wait for it.
const ABOUT_THE_PICKED = new Set(["b", "e", "v", "w", "j", "Delete"]);

function shortcut({ key, shiftKey, repeat }) {
  const name = key.length > 1 ? key : shiftKey && key.toLowerCase() === "z" ? "Z" : key.toLowerCase();
  if (repeat && !"zZ".includes(name)) return;
  if (name === "t") takeTurn();
  else if (ABOUT_THE_PICKED.has(name)) withTheDesk(() => press(name));
  else press(name);
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (document.querySelector("dialog[open]") || event.defaultPrevented) return;
  if (key === "Escape") return escape(target);
  if (key === "Enter" && event.repeat) return event.preventDefault();
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  // The cursor rests in the die box, so letters are still keys there until something is typed.
  // A refused entry comes back selected, and counts as nothing.
  const isWriting = target.id === "die" ? target.value.length > target.selectionEnd - target.selectionStart : target.closest("input:not([type=checkbox]), select, textarea, .dropdown");
  const isUndo = (event.ctrlKey || event.metaKey) && key.toLowerCase() === "z";
  if (step && (!isWriting || target.matches("#act input:not([list])"))) {
    if (event.altKey) movePicked(step);
    else pickNeighbor(step, event.shiftKey);
  } else if (key === "Enter" && target.matches("body, #order, #several, #act select")) form().requestSubmit();
  else if (isWriting || event.altKey || ((event.ctrlKey || event.metaKey) && !isUndo)) return;
  else if (/^\d$/.test(key)) return target.id === "die" || focusDesk();
  else if (/^[a-z?]$/i.test(key) || (key === "Delete" && !(target.id === "die" && target.value))) shortcut(event);
  else return;
  event.preventDefault();
});

document.getElementById("overlay").addEventListener("close", () => document.activeElement.matches("body") && focusDesk());

stayCurrent();
if (document.querySelector(".between #order:empty")) document.querySelector("#add input").focus();
else focusDesk();
