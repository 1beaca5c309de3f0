// The GM's screen: its keys, and the buttons that change only what this tab has picked.

import { post } from "./controls.js";
import { backToTheTurn, focusDesk, isAsking, pick, picked, refresh, startAction, tab } from "./desk.js";
import { stayCurrent } from "./live.js";
import { movePicked, pickNeighbor } from "./order.js";
import { inTurn, isBusy } from "./requests.js";

const form = () => document.getElementById("act");

document.addEventListener("click", ({ target }) => {
  const { action, item, owner, answer, move, takeTurn } = target.closest("button")?.dataset ?? {};
  const spot = target.closest("#sheet [data-spot]")?.dataset.spot;
  if (owner) Object.assign(tab, { actors: [owner], targets: [owner] });
  if (action) startAction(action, item ? [["in.item", item]] : []);
  else if (answer) pick({ waiting: answer });
  else if (move) movePicked(Number(move));
  else if (takeTurn !== undefined) pick({ actors: picked(), targets: [] });
  else if (spot && form().elements["in.spot"]) {
    tab.drafts.set("in.spot", form().elements["in.spot"].value === spot ? "" : spot);
    refresh(focusDesk);
  }
});

function press(key) {
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control?.matches("input")) control.focus();
  else if (control) control.click();
  else if (key === "w") holdActive();
}

function holdActive() {
  const active = document.querySelector(".row[aria-current]");
  if (active) inTurn(() => post("command", new URLSearchParams({ action: "hold", targets: active.id.slice(4) }), active));
}

function escape(target) {
  const menu = document.querySelector(".menu[open]");
  if (menu) menu.open = false;
  else if (target.closest("#add")) focusDesk();
  else if (isAsking()) inTurn(() => post("dismiss", new URLSearchParams({ waiting: form().dataset.waiting }), form()));
  else backToTheTurn();
}

// These keys' buttons are redrawn with the desk, so they wait for it.
const ABOUT_THE_PICKED = new Set(["b", "e", "t", "v", "w", "j", "Delete"]);

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (document.querySelector("dialog[open]") || event.defaultPrevented) return;
  if (key === "Escape") return escape(target);
  if (key === "Enter" && event.repeat) return event.preventDefault();
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  // The die box takes only numbers, so letters typed there are still keys.
  const isWriting = target.matches("input:not(#die, [type=checkbox]), select, textarea") || target.closest(".dropdown");
  const isUndo = (event.ctrlKey || event.metaKey) && key.toLowerCase() === "z";
  if (step && (!isWriting || target.matches("#act input:not([list])"))) {
    if (event.altKey) movePicked(step);
    else pickNeighbor(step, event.shiftKey);
  } else if (key === "Enter" && target.matches("body, #order, #several, #act select")) form().requestSubmit();
  else if (isWriting || event.altKey || ((event.ctrlKey || event.metaKey) && !isUndo)) return;
  else if (/^\d$/.test(key)) return target.id === "die" || focusDesk();
  else if (/^[a-z?]$/i.test(key) || (key === "Delete" && !target.value)) {
    const name = key.length > 1 ? key : event.shiftKey && key.toLowerCase() === "z" ? "Z" : key.toLowerCase();
    if (event.repeat && !"zZ".includes(name)) return event.preventDefault();
    if (ABOUT_THE_PICKED.has(name) && isBusy()) inTurn(() => press(name));
    else press(name);
  } else return;
  event.preventDefault();
});

stayCurrent();
focusDesk();
