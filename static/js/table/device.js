// What concerns the device: its screen, its signal, and its choice of the stat for wounds.
import { byId } from "./drawing.js";
import { redraw, watch } from "./game.js";
import { answerWounds, woundsAnswer } from "./models.js";
import { sides } from "./side.js";
import { read, write } from "./storage.js";

function keepAwake() {
  const line = byId("awake-state");
  if (!navigator.wakeLock) {
    line.textContent = `This browser cannot keep the screen awake${isSecureContext ? "" : " for a site without https"}.`;
    return;
  }
  const box = byId("awake").querySelector("input");
  let lock, isAsking;
  async function settle() {
    if (!box.checked) lock?.release();
    if (!box.checked || document.hidden || isAsking || (lock && !lock.released)) return;
    isAsking = true;
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    isAsking = false;
    line.textContent = lock ? "" : "The device will not keep its screen awake just now. It may be saving its battery.";
  }
  byId("awake").hidden = false;
  box.checked = !read("sleeps");
  box.onchange = () => {
    write("sleeps", box.checked ? null : true);
    line.textContent = "";
    settle();
  };
  // A lock ends when its page is hidden, and some browsers give one only after a tap.
  for (const event of ["visibilitychange", "click"]) document.addEventListener(event, settle);
  settle();
}

// `hasTried` once the worker has had the page from the site, and has done what it could to keep it.
async function showOfflineState({ data: { hasTried } = {} } = {}) {
  const line = byId("offline-state");
  if (!navigator.serviceWorker) {
    line.textContent = "This page needs a signal to reload: browsers keep pages offline only for https sites.";
  } else if (await caches.match(location.pathname + location.search, { ignoreVary: true }).catch(() => null)) {
    // A hall's wifi counts as online to the browser even where it leads nowhere, so the site itself is asked.
    const answer = await fetch("/healthz?reading", { signal: AbortSignal.timeout(3000) }).catch(() => null);
    line.textContent = answer ? "Saved on this device: it works with no signal." : "No signal: this is the copy saved on this device.";
  } else if (hasTried && !location.search) {
    line.textContent = "This browser has no room to save this page, so it needs a signal to reload.";
  }
}

function offerWoundsStats() {
  const select = byId("wounds-choice");
  const games = () => Object.values(sides).map((side) => side.facts);
  let drawn;
  watch(() => {
    const all = (what) => [...new Set(games().flatMap((facts) => facts[what]))];
    const stat = woundsAnswer(sides.mine.facts.game)?.stat;
    const guessed = all("wounds");
    const choices = [
      ...(guessed.length ? [[`As the data has it: ${guessed.join(", ")}`, null]] : []),
      ["None: count models", guessed.length ? "" : null],
      ...all("stats").map((each) => [each, each]),
    ];
    if (drawn === JSON.stringify([choices, stat])) return;
    drawn = JSON.stringify([choices, stat]);
    byId("wounds-stat").hidden = all("stats").length === 0;
    select.replaceChildren(...choices.map(([label, each]) => new Option(label, JSON.stringify(each), false, each === stat)));
  });
  select.onchange = () => {
    for (const { game } of games()) answerWounds(game, JSON.parse(select.value));
    redraw();
  };
}

export function startDevice() {
  keepAwake();
  offerWoundsStats();
  navigator.serviceWorker?.addEventListener("message", showOfflineState);
  for (const change of ["online", "offline"]) addEventListener(change, showOfflineState);
  showOfflineState();
}
