// The import page. The file stays in the browser, and goes once for the preview and once more to confirm.

import { get } from "./controls.js";
import { clearProblems, showProblem } from "./messages.js";
import { inTurn, newId } from "./requests.js";

const form = document.getElementById("import");
const { file, pasted, to, encoding } = form.elements;
const [working, outcome, share] = ["working", "outcome", "share"].map((id) => document.getElementById(id));
let previewed; // exactly what the preview was of

function chosen() {
  // The byte-order mark leaves no doubt about the encoding, and the line break none about the ending.
  return file.files[0] ?? (pasted.value.trim() && new File(["\ufeff", pasted.value, "\n"], "Pasted rows"));
}

function showProgress(doing, fraction) {
  working.hidden = false;
  share.labels[0].textContent = doing;
  share.value = fraction;
}

// Resolves to the server's last line: {outcome, recent} or {message}.
function upload({ source, query, id }, confirm) {
  const body = new FormData(), request = new XMLHttpRequest();
  const lastLine = () => JSON.parse(request.responseText.split("\n").at(-2) ?? "{}");
  body.set("file", source);
  body.set("encoding", encoding.value);
  body.set("request_id", id);
  if (confirm) body.set("confirm", "1");
  request.open("POST", `${form.action}?${query}`);
  request.setRequestHeader("X-CSRFToken", document.querySelector('meta[name="csrf"]').content);
  request.setRequestHeader("HX-Request", "true");
  request.upload.onprogress = ({ loaded, total }) => showProgress(loaded < total ? "Sending" : "Reading", loaded < total ? loaded / total : 0);
  request.onprogress = () => {
    const news = request.status === 200 && lastLine();
    if (news.doing) showProgress(news.doing, news.share);
  };
  request.send(body);
  return new Promise((resolve) => {
    request.onloadend = () => {
      const isRefusal = request.getResponseHeader("Content-Type") === "application/json";
      resolve(request.status === 200 ? lastLine() : isRefusal ? JSON.parse(request.responseText) : {});
    };
  });
}

async function send(sending, confirm) {
  clearProblems(form);
  form.inert = outcome.inert = true;
  showProgress("Sending", 0);
  const last = await upload(sending, confirm);
  form.inert = outcome.inert = false;
  working.hidden = true;
  if (!last.outcome) {
    const lost = confirm
      ? "No answer from Woundbook. Press Import again: nothing is added twice."
      : "The file could not be sent. If you have changed it, choose it again.";
    return showProblem(form, { message: last.message ?? lost });
  }
  outcome.innerHTML = last.outcome;
  outcome.focus();
  if (last.recent) document.getElementById("recent").innerHTML = last.recent;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  outcome.replaceChildren();
  const source = chosen(), most = form.dataset.mostMb;
  if (!source) return showProblem(form, { message: "Choose a file, or paste some rows." });
  if (source.size > most * 2 ** 20) return showProblem(form, { message: `This file is too large. The limit is ${most} MB.` });
  previewed = { source, query: to.value, id: newId() };
  inTurn(() => send(previewed, false));
});

outcome.addEventListener("click", ({ target }) => {
  if (target.matches("[data-confirm]")) inTurn(() => send(previewed, true));
});

// Choosing the same file again, once it has been corrected, must count as a change.
file.addEventListener("click", () => (file.value = ""));

form.addEventListener("input", ({ target }) => {
  outcome.replaceChildren();
  clearProblems(form);
  if (target === to) get(`${location.pathname}?${to.value}`, form);
  if (target === pasted) file.value = "";
  else if (chosen()) form.requestSubmit();
});
