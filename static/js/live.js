// Keeps a page current. Every connection starts with the whole present state, so nothing needs replaying.

const SILENCE = 4000; // the server pings every 1.5 s
const RETRY = 700;
const AT_ONCE = 3; // the oldest attempt is left running, for a network slower than the retries

const stale = document.getElementById("stale");
let stream, attempts = [], timer;

function after(delay, then) {
  clearTimeout(timer);
  timer = setTimeout(then, delay);
}

function showCurrent(isCurrent) {
  stale.hidden = isCurrent;
  document.body.toggleAttribute("data-live", isCurrent);
}

function hangUp() {
  for (const source of [stream, ...attempts]) source?.close();
  stream = undefined;
  attempts = [];
  clearTimeout(timer);
}

function lost() {
  hangUp();
  showCurrent(false);
  after(RETRY / 3, attempt);
}

function attempt() {
  const source = new EventSource("stream");
  attempts.push(source);
  // A browser allows six connections to one host, and commands need one too.
  if (attempts.length > AT_ONCE) attempts.splice(1, 1)[0].close();
  after(RETRY, () => {
    showCurrent(false);
    attempt();
  });

  source.addEventListener("ping", () => {
    if (source !== stream) {
      attempts = attempts.filter((other) => other !== source);
      hangUp();
      stream = source;
    }
    after(SILENCE, lost);
  });
  source.addEventListener("update", ({ data, lastEventId }) => {
    after(SILENCE, lost);
    showCurrent(true);
    if (data) htmx.swap({ text: data, swap: "none", target: document.body, sourceElement: document.body });
    document.dispatchEvent(new CustomEvent("updated", { detail: { revision: Number(lastEventId), html: data } }));
  });
  source.addEventListener("gone", () => {
    hangUp();
    location.reload();
  });
  source.addEventListener("error", async () => {
    const wasRefused = source.readyState === EventSource.CLOSED;
    source.close();
    attempts = attempts.filter((other) => other !== source);
    if (source === stream) lost();
    else if (wasRefused && [403, 404].includes((await fetch(location.href).catch(() => ({}))).status)) location.reload();
  });
}

function wake() {
  hangUp();
  if (!document.hidden) attempt();
}

export function stayCurrent() {
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", lost);
  addEventListener("pageshow", (event) => event.persisted && wake());
  wake();
}
