import "./controls.js";
import { stayCurrent } from "./live.js";

const cues = () => [...document.querySelectorAll("[data-cue]")].map((element) => element.dataset.cue).filter(Boolean);
let felt = cues();

document.addEventListener("updated", () => {
  const fresh = cues().find((cue) => !felt.includes(cue));
  felt = cues();
  if (!fresh) return;
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(fresh.startsWith("soon") ? 120 : [250, 100, 250]);
  document.querySelector(".ask[data-cue]")?.scrollIntoView({ block: "center" });
});

stayCurrent();
