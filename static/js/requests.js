// Sends requests one at a time, in the order asked, so that quick presses all arrive and none overtakes another.

const csrf = document.querySelector('meta[name="csrf"]').content;
let tail = Promise.resolve();
let unfinished = 0;

// crypto.randomUUID needs a secure context, which a phone on the home Wi-Fi is not.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
export const isBusy = () => unfinished > 0;

// `task` runs when all before it have finished, and so sees the page as they left it.
export function inTurn(task) {
  unfinished += 1;
  document.body.toggleAttribute("data-busy", true);
  tail = tail.then(task).catch(reportError).finally(() => {
    unfinished -= 1;
    if (!unfinished) document.dispatchEvent(new Event("idle"));
    document.body.toggleAttribute("data-busy", isBusy());
  });
  return tail;
}

// Resolves to nothing, or to the problem: {message, field}.
export async function request(method, url, body) {
  const outcome = { problem: { message: "No answer from Woundbook, so that may not have been done. Check, and try again." } };
  await htmx.ajax(method, url, { source: document.body, swap: "none", payload: body, outcome });
  return outcome.problem;
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.request.headers["X-CSRFToken"] = csrf;
  if (ctx.payload) ctx.request.body = ctx.payload;
});

document.addEventListener("htmx:after:request", (event) => {
  const { response, text, outcome = {} } = event.detail.ctx;
  outcome.problem = undefined;
  if (response.status < 400) return;
  event.preventDefault();
  outcome.problem = response.headers.get("Content-Type") === "application/json"
    ? JSON.parse(text)
    : { message: `Woundbook refused that (error ${response.status}). Reload the page and try again.` };
});
