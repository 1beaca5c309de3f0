// The average wound beside the odds. It goes outside the queue of requests, so that no attack waits for it.

import { isBusy } from "./requests.js";

const AFTER_A_CHOICE = 20;
const AFTER_A_COMMAND = 150; // the other screens are being brought up to date, and they come first
const MEANING = "Hit points that one such attack takes from the target, counting misses";
let timer, asking, last = {};

function planned() {
  const form = document.getElementById("act"), query = new URLSearchParams(new FormData(form));
  query.delete("die");
  return { slot: document.getElementById("average"), query: String(query), revision: form.dataset.revision };
}

async function ask(plan) {
  try {
    const response = await fetch(`average?${plan.query}`, { signal: asking.signal, priority: "low" });
    const { wound } = await response.json();
    const textContent = wound === null ? "" : ` · average\u00a0wound\u00a0${wound.toFixed(wound < 10 ? 1 : 0)}`;
    plan.slot.replaceChildren(Object.assign(document.createElement("span"), { textContent, title: MEANING }));
    last = { ...plan, answered: true };
  } catch {
    // The exact odds stand without it, and the next change asks again.
  }
}

function follow() {
  const plan = planned(), isSameAttack = plan.slot === last.slot && plan.query === last.query;
  if (isSameAttack && plan.revision === last.revision && last.answered) return;
  clearTimeout(timer);
  asking?.abort();
  if (plan.slot) {
    // The old figure keeps its room, so that the Attack button stays still.
    if (!isSameAttack) plan.slot.firstElementChild?.style.setProperty("visibility", "hidden");
    asking = new AbortController();
    timer = setTimeout(() => isBusy() || ask(plan), plan.revision === last.revision ? AFTER_A_CHOICE : AFTER_A_COMMAND);
  }
  last = plan;
}

document.addEventListener("idle", follow);
follow();
