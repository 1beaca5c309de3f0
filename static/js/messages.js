// Messages in place, where there is a place, and at the foot of the page otherwise.

const notice = document.getElementById("notice");
let fading;

new MutationObserver(() => {
  clearTimeout(fading);
  if (notice.firstChild) fading = setTimeout(() => notice.replaceChildren(), 5000);
}).observe(notice, { childList: true, subtree: true, characterData: true });

export function tell(text, className = "") {
  notice.replaceChildren(Object.assign(document.createElement("p"), { textContent: text, className }));
}

export function clearProblems(scope) {
  for (const slot of scope.querySelectorAll(".error")) slot.textContent = "";
  for (const field of scope.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

export function showProblem(source, { message, field }) {
  const form = source.closest("form");
  const slot = form?.querySelector(".error") ?? (document.querySelector("dialog[open] .error"));
  if (!slot?.isConnected) return tell(message, "failed");
  slot.textContent = message;
  slot.scrollIntoView({ block: "nearest" });
  const named = [...(form?.elements ?? [])].filter((e) => e.type !== "hidden" && e.name.split(".").at(-1) === field);
  if (field && named.length === 1) named[0].setAttribute("aria-invalid", "true");
}
