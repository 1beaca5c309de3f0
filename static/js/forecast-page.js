// Runs a forecast by asking for one slice after another. Canceling is ceasing to ask.

import { clearProblems, showProblem } from "./messages.js";

const [form, results, bar, count, cancel, verdict] = ["forecast", "results", "played", "count", "cancel", "verdict"]
  .map((id) => document.getElementById(id));
const headers = { "X-CSRFToken": document.querySelector('meta[name="csrf"]').content, "HX-Request": "true" };
const NO_ANSWER = { message: "No answer from Woundbook. Reload the page and try again." };
const QUEUE_PAUSE = 500;
let running, resume = "";

const fights = () => `${bar.value.toLocaleString("en")} of ${bar.max.toLocaleString("en")} fights`;

async function slice(step, body, signal) {
  body.set("resume", resume);
  const response = await fetch(`forecast/${step}`, { method: "POST", headers, body, signal });
  const answer = await response.json();
  if (!response.ok) throw answer;
  resume = answer.resume;
  Object.assign(bar, { max: answer.total, value: answer.played });
  count.textContent = answer.waiting ? "Waiting for other forecasts…" : fights();
  if (answer.html) results.innerHTML = answer.html;
  if (answer.waiting) await new Promise((then) => setTimeout(then, QUEUE_PAUSE));
  return answer.done;
}

async function run() {
  running?.abort();
  const { signal } = (running = new AbortController());
  const body = new URLSearchParams(new FormData(form));
  // An untouched count follows the encounter, which may have moved on since this page was drawn.
  for (const box of form.querySelectorAll("[data-foes]")) if (box.value === box.defaultValue) body.delete(box.name);
  clearProblems(form);
  [bar.value, count.textContent, verdict.textContent, cancel.hidden] = [0, "Starting…", "", false];
  try {
    let done = await slice("start", body, signal);
    while (!done) done = await slice("resume", new URLSearchParams(), signal);
    verdict.textContent = [...results.querySelectorAll(".verdict :is(h2, .chance)")].map((part) => part.textContent).join(". ");
  } catch (problem) {
    if (signal.aborted) return;
    showProblem(form, problem instanceof Error ? NO_ANSWER : problem);
    count.textContent = "Stopped";
  }
  cancel.hidden = true;
}

cancel.addEventListener("click", () => {
  running.abort();
  verdict.textContent = count.textContent = bar.value ? `Canceled after ${fights()}` : "Canceled";
  cancel.hidden = true;
  form.querySelector(".primary").focus();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});

run();
