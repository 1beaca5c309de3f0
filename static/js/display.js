import { stayCurrent } from "./live.js";

document.addEventListener("updated", () => document.querySelector("[aria-current]")?.scrollIntoView({ block: "center" }));

stayCurrent();
