// What this tab has picked and typed. The server draws the desk from it; no rule lives here.

import { post, showDefault } from "./controls.js";
import { clearProblems, tell } from "./messages.js";
import { inTurn, isBusy } from "./requests.js";

const byId = (id) => document.getElementById(id);
const list = (text) => text.split(",").filter(Boolean);
const form = () => byId("act");

// Whatever is empty follows the turn.
export const tab = { actors: [], targets: [], action: "", waiting: "", drafts: new Map() };
let revision = Number(form().dataset.revision); // the latest that this tab has seen
let turn = presentTurn();
let refreshQueued = false, unsent = 0;

function presentTurn() {
  return document.querySelector("[data-turn]")?.dataset.turn;
}

export const picked = () => (tab.targets.length ? tab.targets : list(form().dataset.selected));
export const isAsking = () => Boolean(form().dataset.waiting);

export function refresh(then) {
  if (!refreshQueued) {
    refreshQueued = true;
    inTurn(() => {
      refreshQueued = false;
      return post("desk", new URLSearchParams(), byId("desk"));
    });
  }
  if (then) inTurn(then);
}

export function pick(changes) {
  Object.assign(tab, { waiting: "" }, changes);
  clearProblems(form());
  markRows();
  if (!isTyping()) focusDesk();
  refresh(() => document.activeElement.closest("#act, #add, dialog") || focusDesk());
}

export function startAction(action, drafts = []) {
  Object.assign(tab, { action, waiting: "", drafts: new Map(drafts) });
  clearProblems(form());
  refresh(() => {
    form().reset();
    focusDesk();
  });
}

export function backToTheTurn() {
  Object.assign(tab, { actors: [], targets: [] });
  startAction("");
}

const isTyping = () => document.activeElement.matches("#act input:not(#die)");

export function focusDesk() {
  const field = byId("die-field").hidden ? form().querySelector("#asked input:not([type=hidden], [type=checkbox])") : byId("die");
  // On a tablet, focusing a box would raise the keyboard at every tap.
  const target = matchMedia("(hover: none)").matches && !isAsking() ? null : field;
  (target ?? byId("submit")).focus({ preventScroll: true });
  if (target && target.id !== "die") target.select();
}

function markRows() {
  const mark = (attribute, ids) => {
    for (const row of document.querySelectorAll(`.row[${attribute}]`)) {
      if (!ids.includes(row.id.slice(4))) row.removeAttribute(attribute);
    }
    for (const id of ids) byId(`row-${id}`)?.setAttribute(attribute, "true");
  };
  mark("aria-selected", picked());
  mark("data-acting", tab.actors);
  for (const item of document.querySelectorAll("#tray [data-waiting]")) {
    item.toggleAttribute("data-shown", item.dataset.waiting === form().dataset.waiting);
  }
}

// The die box empties at once, so that 64, Enter, 58, Enter can run ahead of the answers.
function act() {
  const die = byId("die"), typed = die.value, isAhead = unsent > 0;
  if (isAhead && !typed && !isAsking()) return; // a doubled Enter
  die.value = "";
  unsent += 1;
  inTurn(async () => {
    const asking = isAsking();
    // Numbers typed ahead belong to the roll that was going on, and to no later one.
    if (!isAhead || (asking && !byId("act-error").textContent)) {
      const body = new FormData(form());
      body.set("die", typed);
      if (!(await post(asking ? "answer" : "command", body, form())) && typed) {
        die.value = typed;
        die.select();
      }
    }
    unsent -= 1;
  });
}

const finishes = (url, source) => source === form() || (url === "answer" && form().dataset.waiting);
const movesOn = (body) => ["next", "start", "hold", "step_in"].includes(body.get("action"));

document.addEventListener("sending", ({ detail: { url, body, source } }) => {
  if (movesOn(body)) Object.assign(tab, { actors: [], targets: [], action: "", waiting: "", drafts: new Map() });
  if (url === "undo" || url === "redo") body.set("revision", revision);
  // The answer to an action shows the desk as it should be once that has succeeded.
  const isDone = finishes(url, source);
  if (isDone && !tab.targets.length && url === "command" && body.get("actors")) tab.targets = list(body.get("targets"));
  body.set("tab.actors", tab.actors);
  body.set("tab.targets", tab.targets);
  body.set("tab.waiting", tab.waiting);
  body.set("tab.action", isDone ? "" : tab.action);
  for (const [name, value] of isDone ? [] : tab.drafts) body.set(`tab.${name}`, value);
});

document.addEventListener("sent", ({ detail: { url, body, source } }) => {
  revision = Math.max(revision, Number(form().dataset.revision));
  const startedAsking = isAsking() && !tab.waiting;
  tab.waiting = form().dataset.waiting;
  if (source === form() || url === "answer" || movesOn(body)) {
    Object.assign(tab, { action: "", drafts: new Map() });
    const typedAhead = byId("die").value;
    form().reset();
    byId("die").value = typedAhead;
    clearProblems(form());
    if (!document.activeElement.closest("#add, dialog, #progress")) focusDesk();
  }
  if (url === "add" && !document.querySelector("dialog[open]") && !byId("add").text.value) focusDesk();
  if (startedAsking) focusDesk();
  if (body.get("action") === "next") nameWhatWaits();
  markRows();
});

function nameWhatWaits() {
  const titles = [...document.querySelectorAll("#tray [data-waiting] b")].map((title) => title.textContent);
  if (titles.length) tell(`Still waiting: ${titles.join("; ")}.`);
}

// A change from elsewhere: another tab, or a phone.
let behind = false;
document.addEventListener("updated", ({ detail }) => {
  revision = Math.max(revision, detail.revision);
  if (turn !== presentTurn()) {
    turn = presentTurn();
    document.querySelector(".row[aria-current]")?.scrollIntoView({ block: "nearest" });
    const isElsewhere = !isBusy() && revision > Number(form().dataset.revision);
    if (isElsewhere && !tab.drafts.size && !byId("die").value) Object.assign(tab, { actors: [], targets: [] });
  }
  behind ||= !isBusy() && isAsking() && detail.html.includes('id="tray"');
  markRows();
  if (!isBusy()) catchUp();
});
document.addEventListener("idle", catchUp);

let triedFor = 0;
function catchUp() {
  if (!behind && (revision <= Number(form().dataset.revision) || revision === triedFor)) return;
  [behind, triedFor] = [false, revision];
  refresh();
}

// Morphing can leave a list on an option that nobody chose.
byId("desk").addEventListener("htmx:after:settle", () => {
  for (const field of form().querySelectorAll("select, [type=checkbox]")) {
    if (!(isBusy() && refreshQueued && tab.drafts.has(field.name))) showDefault(field);
  }
});

byId("desk").addEventListener("submit", (event) => {
  if (event.target !== form()) return;
  event.preventDefault();
  act();
});

byId("desk").addEventListener("input", ({ target }) => {
  if (target.form !== form()) return;
  // Something half typed stays aimed where it was, whoever's turn comes.
  if (!tab.actors.length && !isBusy() && target.id !== "die") tab.actors = list(form().dataset.actors);
  if (!tab.targets.length && !isBusy()) tab.targets = list(form().dataset.selected);
  if (target.id === "die") return;
  tab.drafts.set(target.name, target.type === "checkbox" ? Number(target.checked) : target.value);
  if (target.matches("select, [type=checkbox]") || form().dataset.actors) refresh();
});

markRows();
