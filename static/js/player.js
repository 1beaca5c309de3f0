import "./controls.js";
import { stayCurrent } from "./live.js";
import { tell } from "./messages.js";

const cues = () => [...document.querySelectorAll("[data-cue]")].map((element) => element.dataset.cue).filter(Boolean);
const asks = () => [...document.querySelectorAll(".ask")];
const lastLogged = () => document.querySelector("#log button")?.dataset.get;
const deeds = () => asks().filter((each) => each.matches("[data-deed]")).map((each) => each.querySelector("h2").textContent);
let felt = cues(), seen = asks(), planned = deeds(), logged = lastLogged();

// A deed that stops waiting without a line in the log was declined, withdrawn or overtaken.
document.addEventListener("updated", () => {
  const dropped = deeds().length < planned.length && planned.find((title) => !deeds().includes(title));
  if (dropped && logged === lastLogged()) tell(`Called off: ${dropped}.`, "failed");
  [planned, logged] = [deeds(), lastLogged()];
});

document.addEventListener("updated", () => {
  const cue = cues().find((each) => !felt.includes(each));
  const ask = asks().find((each) => !seen.includes(each));
  [felt, seen] = [cues(), asks()];
  ask?.scrollIntoView({ block: "center", behavior: "smooth" });
  // Browsers refuse to vibrate a page that has never been touched.
  if (cue && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(cue.startsWith("soon") ? 120 : [250, 100, 250]);
});

// The banner may stay as it is for a moment, so say that the tap was taken.
document.addEventListener("sent", ({ detail }) => detail.body.get("action") === "end_turn" && tell("Sent to the GM."));

stayCurrent();
