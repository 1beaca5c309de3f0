// What the data attributes on buttons and forms do.
//   data-post="url"   send data-values, or the form      data-get="url"   fetch something to show
//   data-autosave     a form that sends each changed field   data-pick    a button that submits with its value
//   data-show="id"    open a <template> as the dialog        data-stay    leave the dialog open afterward
//   data-refresh="url"  fetch this again after a change within

import { clearProblems, showProblem } from "./messages.js";
import { inTurn, isBusy, newId, request } from "./requests.js";

const overlay = document.getElementById("overlay");
const content = document.getElementById("dialog");
const sending = new WeakSet();
const requestIds = new WeakMap();
export const hasKeyboard = !matchMedia("(hover: none)").matches; // elsewhere, focusing a box covers the screen with one
let shown = 0;
let refreshing = false;

export const get = (url, source = document.body) =>
  inTurn(async () => {
    const problem = await request("GET", url);
    if (problem) showProblem(source, problem);
  });

// Call within a turn. A form sent again unchanged keeps its request id, so a retry cannot act twice.
export async function post(url, body, source) {
  const asked = `${url}?${new URLSearchParams(body)}`, unanswered = requestIds.get(source);
  body.set("request_id", unanswered?.asked === asked ? unanswered.id : newId());
  if (source.matches("form")) requestIds.set(source, { asked, id: body.get("request_id") });
  document.dispatchEvent(new CustomEvent("sending", { detail: { url, body, source } }));
  const inDialog = content.contains(source), before = shown;
  const refresh = source.closest("[data-refresh]")?.dataset.refresh;
  const problem = await request("POST", url, body);
  clearProblems(source.closest("form") ?? content);
  if (problem) {
    showProblem(source, problem);
    return false;
  }
  requestIds.delete(source);
  if (source.closest("[data-reload]")) location.reload();
  else if (!source.matches("[data-stay], [data-autosave]")) {
    if (inDialog && shown === before) overlay.close();
  } else if (refresh && (overlay.open || !inDialog)) {
    refreshing = true; // so that a dialog closed meanwhile stays closed
    if ((await request("GET", refresh)) && inDialog) overlay.close();
    refreshing = false;
  }
  document.dispatchEvent(new CustomEvent("sent", { detail: { url, body, source } }));
  return true;
}

function submit(form, button) {
  if (sending.has(form)) return;
  const body = new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  sending.add(form);
  // A search box is emptied at once, so that the next entry can be typed while this one is on its way.
  const box = form.querySelector("input[hx-get]"), typed = box?.value;
  if (box) {
    box.value = "";
    box.dispatchEvent(new Event("htmx:abort"));
    form.querySelector("#matches, #suggestions").replaceChildren();
    sending.delete(form);
  }
  inTurn(async () => {
    if (!(await post(form.dataset.post, body, form)) && box) {
      box.value ||= typed;
      box.focus();
    }
    sending.delete(form);
  });
}

// Only the changed field goes, so that two people editing one sheet do not undo each other.
function autosave(form, field) {
  const whole = field.closest("[data-whole]")?.dataset.whole;
  const always = new Set([...form.querySelectorAll(":scope > input[type=hidden]")].map((input) => input.name));
  const body = new FormData();
  for (const [name, value] of new FormData(form)) {
    if (always.has(name) || name === field.name || (whole && name.startsWith(whole))) body.append(name, value);
  }
  inTurn(async () => {
    if (!(await post(form.dataset.post, body, form))) field.setAttribute("aria-invalid", "true");
    else if (field.isConnected && field !== document.activeElement && field.type === "text") field.value = field.defaultValue;
  });
}

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (event.target.closest("summary") !== menu.firstElementChild) menu.open = false;
  }
  if (event.target === overlay && pressedOutside) overlay.close();
  const control = event.target.closest("button, [data-get]");
  if (!control) return;
  const { post: url, get: address, values, show } = control.dataset;
  if (event.detail > 1 && !control.matches("[data-repeat]")) return event.preventDefault(); // a double click is one click
  if (url) inTurn(() => post(url, new URLSearchParams(JSON.parse(values ?? "{}")), control));
  else if (address) get(address, control);
  else if (show) openDialog(document.getElementById(show).content.cloneNode(true));
  else if (control.matches("[data-pick][type=button]")) {
    control.form.querySelector("input[hx-get]")?.focus();
    submit(control.form, control);
  } else if (control.matches("[data-print]")) print();
  if (control.matches("[data-close]")) overlay.close();
});

// Leaving a field for a link both saves and navigates, and the save must not be cut off.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([download], [target])");
  if (!link || !isBusy() || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  inTurn(() => document.querySelector("[data-autosave] [aria-invalid]") || location.assign(link.href));
});

let pressedOutside = false;
overlay.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
  const box = overlay.getBoundingClientRect();
  pressedOutside = x < box.left || x > box.right || y < box.top || y > box.bottom;
});

// Some browsers do not focus a clicked button, which would close the list under the pointer.
document.addEventListener("mousedown", (event) => event.target.closest(".dropdown button") && event.preventDefault());

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.post) return;
  event.preventDefault();
  if (event.target.matches("[data-autosave]")) document.activeElement.blur();
  else submit(event.target, event.submitter);
});

document.addEventListener("input", ({ target }) => target.matches("[hx-get]") && clearProblems(target.form));

document.addEventListener("change", ({ target }) => {
  const form = target.form;
  if (form?.matches("[data-autosave]")) autosave(form, target);
  else if (form?.dataset.follow && target.matches("select, [type=checkbox]")) {
    get(`${form.dataset.follow}?${new URLSearchParams(new FormData(form))}`, form);
  }
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: target.form?.matches("[data-column]") ? 1 : 0 }[key];
  if (key === "Enter" && target.matches("g[data-get]")) get(target.dataset.get);
  if (!step || !target.form || target.matches("select, [type=checkbox]")) return;
  const stops = [...target.form.querySelectorAll("input[hx-get], .dropdown button, [data-column] input:not([type=hidden])")];
  const next = stops.includes(target) && stops[stops.indexOf(target) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select?.();
});

function openDialog(fragment) {
  if (fragment) content.replaceChildren(fragment);
  shown += 1;
  if (overlay.open) return;
  overlay.showModal();
  const first = content.querySelector("[autofocus]") ?? (hasKeyboard && content.querySelector(".editor input:not([type=hidden])") || null);
  first?.focus();
  first?.select?.();
}

document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target === content && !refreshing) openDialog();
  if (isBusy()) settled.add(target);
});
overlay.addEventListener("close", () => overlay.open || content.replaceChildren());

export function showDefault(field) {
  if (field.type === "checkbox") field.checked = field.defaultChecked;
  else field.selectedIndex = Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
}

// Morphing leaves alone what the user has touched, so lists and ticks are brought into line once nothing is on its way.
const settled = new Set();
document.addEventListener("idle", () => {
  for (const region of settled) {
    if (region.querySelector(".error:not(:empty)")) continue;
    region.querySelectorAll(":is([data-autosave], [data-follow]) :is(select, [type=checkbox])").forEach(showDefault);
  }
  settled.clear();
});
