// What this tab has picked and typed. The server draws the desk from it; no rule lives here.

import { hasKeyboard, post, showDefault } from "./controls.js";
import { clearProblems, tell } from "./messages.js";
import { inTurn, isBusy } from "./requests.js";

const byId = (id) => document.getElementById(id);
const list = (text) => text.split(",").filter(Boolean);
export const form = () => byId("act");
const presentTurn = () => document.querySelector("[data-turn]")?.dataset.turn;
const drawnRevision = () => Number(form().dataset.revision);

// Whatever is empty follows the turn.
const followingTheTurn = () => ({ actors: [], targets: [], action: "", waiting: "", drafts: new Map(), outlastsTheTurn: false });
export const tab = followingTheTurn();
export const picked = () => (tab.targets.length ? tab.targets : list(form().dataset.selected));
export const isAsking = () => Boolean(form().dataset.waiting);

let isStale = false;

async function redrawIfStale() {
  if (!isStale) return;
  isStale = false;
  await post("desk", new URLSearchParams(), byId("desk"));
}

export function refresh() {
  isStale = true;
  inTurn(redrawIfStale);
}

// A key means what it would have meant had the GM waited for each answer, however fast it follows the last.
export const withTheDesk = (task) => inTurn(() => redrawIfStale().then(task));

function dropRefusedDie() {
  if (byId("act-error").textContent) byId("die").value = "";
}

export function pick(changes) {
  dropRefusedDie();
  inTurn(() => {
    Object.assign(tab, { waiting: "" }, changes());
    isStale = true;
    clearProblems(form());
    markRows();
  });
  if (!document.activeElement.matches("#act input, dialog *")) focusDesk();
  withTheDesk(() => document.activeElement.closest("#act, #add, dialog") || focusDesk());
}

// D, 1, 2, Enter can be quicker than the form that is to take them.
let typedAhead;
addEventListener("keydown", (event) => {
  if (!typedAhead || event.ctrlKey || event.metaKey || (event.key.length > 1 && event.key !== "Enter")) return;
  event.preventDefault();
  if (event.key !== "Enter") return typedAhead.push(event.key);
  typedAhead = undefined;
  act();
}, { capture: true });

export function startAction(changes) {
  dropRefusedDie();
  const keys = (typedAhead = changes.action ? [] : undefined);
  inTurn(async () => {
    Object.assign(tab, { waiting: "", drafts: new Map() }, changes);
    isStale = true;
    await redrawIfStale();
    clearForm();
    focusDesk();
    if (keys?.length) document.execCommand("insertText", false, keys.join(""));
    if (typedAhead === keys) typedAhead = undefined;
  });
}

export function backToTheTurn() {
  byId("die").value = "";
  startAction(followingTheTurn());
}

function holdAim() {
  if (!tab.actors.length) tab.actors = list(form().dataset.actors);
  if (!tab.targets.length) tab.targets = list(form().dataset.selected);
}

function clearForm() {
  const nextDie = byId("die").value;
  form().reset();
  byId("die").value = nextDie;
  clearProblems(form());
}

export function focusDesk() {
  const first = form().querySelector("#asked input:not([type=hidden], [type=checkbox])");
  const isRolling = !byId("die-field").hidden && (isAsking() || !first?.ariaRequired);
  // A box takes the keys away from the shortcuts, so only an action that the GM chose gets one.
  const field = hasKeyboard || isAsking() ? (isRolling ? byId("die") : tab.action && first) : null;
  (field || byId("order")).focus({ preventScroll: true });
  if (field && field === first) field.select();
}

function markRows() {
  for (const [attribute, ids] of [["aria-selected", picked()], ["data-acting", tab.actors]]) {
    for (const row of document.querySelectorAll(`.row[${attribute}]`)) {
      if (!ids.includes(row.id.slice(4))) row.removeAttribute(attribute);
    }
    for (const id of ids) byId(`row-${id}`)?.setAttribute(attribute, "true");
  }
  for (const item of document.querySelectorAll("#tray [data-waiting]")) {
    item.toggleAttribute("data-shown", item.dataset.waiting === form().dataset.waiting);
  }
}

// The die box empties at once, so that 64, Enter, 58, Enter can run ahead of the answers.
let unsent = 0;
function act() {
  const die = byId("die"), typed = die.value, isAhead = unsent > 0;
  if (isAhead && !typed && !isAsking()) return; // a doubled Enter
  die.value = "";
  unsent += 1;
  withTheDesk(async () => {
    // Numbers typed ahead belong to the roll that was going on, and to no later one.
    if (!isAhead || (isAsking() && !byId("act-error").textContent)) {
      const body = new FormData(form());
      body.set("die", typed);
      if (!(await post(isAsking() ? "answer" : "command", body, form())) && typed) {
        die.value = typed;
        die.select();
      }
    }
    unsent -= 1;
  });
}

const movesOn = (body) => ["next", "start", "hold", "step_in"].includes(body.get("action"));
const finishes = (url, source) => source === form() || url === "answer";

document.addEventListener("sending", ({ detail: { url, body, source } }) => {
  if (movesOn(body)) Object.assign(tab, followingTheTurn());
  if (url !== "desk" && (source !== form() || url === "dismiss")) dropRefusedDie();
  if (url === "undo" || url === "redo") body.set("revision", revision);
  // A remembered target stays in view even if this blow fells it.
  if (source === form() && !tab.targets.length && body.get("actors")) tab.targets = list(body.get("targets"));
  for (const part of ["actors", "targets", "waiting"]) body.set(`tab.${part}`, tab[part]);
  if (finishes(url, source)) return; // its answer shows the desk as it should be afterward
  body.set("tab.action", tab.action);
  for (const [name, value] of tab.drafts) body.set(`tab.${name}`, value);
});

document.addEventListener("sent", ({ detail: { url, body, source } }) => {
  revision = Math.max(revision, drawnRevision());
  const startedAsking = isAsking() && !tab.waiting;
  tab.waiting = form().dataset.waiting;
  const isOver = finishes(url, source) || movesOn(body);
  if (isOver) {
    Object.assign(tab, { action: "", drafts: new Map() });
    clearForm();
  }
  if (tab.outlastsTheTurn && !isAsking() && (isOver || byId("sheet").contains(source))) {
    Object.assign(tab, followingTheTurn());
    refresh();
  }
  if (["undo", "redo"].includes(url)) clearProblems(form());
  const edited = url === "add" && document.querySelector("dialog[open] .editor");
  if (edited) pick(() => ({ targets: [edited.id.replace("editor-", "")] }));
  const isFree = !document.activeElement.closest("#add, dialog");
  if (isFree && (isOver || startedAsking || url === "add")) focusDesk();
  if (body.get("action") === "next") nameWhatWaits();
  markRows();
});

function nameWhatWaits() {
  const titles = [...document.querySelectorAll("#tray [data-waiting]:not([data-shown]) b")].map((b) => b.textContent);
  if (titles.length) tell(`Still waiting: ${titles.join("; ")}.`);
}

// Changes from elsewhere: another tab, or a phone.
let revision = drawnRevision(); // the latest that this tab has seen
let turn = presentTurn(), caughtUpTo = 0;

document.addEventListener("updated", ({ detail }) => {
  revision = Math.max(revision, detail.revision);
  if (turn !== presentTurn()) {
    turn = presentTurn();
    requestAnimationFrame(() => document.querySelector(".row[aria-current]")?.scrollIntoView({ block: "nearest" }));
    if (!isBusy() && revision > drawnRevision()) turnMovedElsewhere();
  }
  markRows();
  if (isBusy()) return;
  if (isAsking() && detail.html.includes('id="tray"')) refresh();
  else catchUp();
});
document.addEventListener("idle", catchUp);

// What the GM has begun stays aimed where it was, until it is done.
function turnMovedElsewhere() {
  tab.outlastsTheTurn = Boolean(tab.action || tab.drafts.size || byId("die").value || document.activeElement.matches("#sheet input"));
  if (tab.outlastsTheTurn) holdAim();
  else Object.assign(tab, { actors: [], targets: [] });
}

function catchUp() {
  if (revision <= Math.max(drawnRevision(), caughtUpTo)) return;
  caughtUpTo = revision;
  refresh();
}

// Morphing can leave a list on an option that nobody chose.
byId("desk").addEventListener("htmx:after:settle", () => {
  for (const field of form().querySelectorAll("select, [type=checkbox]")) {
    if (!(isStale && tab.drafts.has(field.name))) showDefault(field);
  }
});

byId("desk").addEventListener("submit", (event) => {
  if (event.target !== form()) return;
  event.preventDefault();
  act();
});

// Out of the add box at once, so that the next key is a shortcut again.
byId("add").addEventListener("submit", () => document.activeElement.blur());

byId("desk").addEventListener("input", ({ target }) => {
  if (target.form !== form() || target.id === "die") return;
  holdAim();
  tab.drafts.set(target.name, target.type === "checkbox" ? Number(target.checked) : target.value);
  if (target.matches("select, [type=checkbox]") || form().dataset.actors) refresh();
});

markRows();
