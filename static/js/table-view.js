// One unit at a time, with counters. They live in this browser, and nothing here writes to the list.

const main = document.getElementById("main");
const leaves = [...main.querySelectorAll(".leaf")];
const chooser = document.querySelector("#leaves select");
const turn = document.getElementById("turn");
const KEY = `table:${main.dataset.home}`;
const LAST_TURN = 99;

// A counter stores what is spent, so that it stays right if an edit to the list changes its size.
const newGame = () => ({ turn: 1, spent: {}, chosen: {}, leaf: "" });
const within = (value, least, most) => Math.min(Math.max(Math.trunc(value) || 0, least), most);

function load() {
  try {
    const { turn, spent, chosen, leaf } = JSON.parse(localStorage.getItem(KEY));
    return { turn: within(turn, 1, LAST_TURN), spent: { ...spent }, chosen: { ...chosen }, leaf };
  } catch {
    return newGame();
  }
}

let game = load();

function save() {
  try {
    localStorage.setItem(KEY, JSON.stringify(game));
  } catch {
    document.getElementById("unsaved").hidden = false;
  }
}

// A button at its limit keeps the focus, which a disabled one would drop.
function showSteps(holder, value, least, most) {
  holder.querySelector("output").textContent = value;
  const [down, up] = holder.querySelectorAll("[data-step]");
  down.setAttribute("aria-disabled", value <= least);
  up.setAttribute("aria-disabled", value >= most);
}

const countsUp = (counter) => "countsUp" in counter.dataset;

function showCounter(counter) {
  const { key, most } = counter.dataset;
  const spent = within(game.spent[key], 0, most);
  showSteps(counter, countsUp(counter) ? spent : most - spent, 0, most);
  counter.classList.toggle("is-spent", spent === Number(most));
  for (const button of counter.querySelectorAll("[data-choice]")) {
    button.setAttribute("aria-pressed", button.dataset.choice === game.chosen[key]);
  }
}

function showGame() {
  showSteps(turn, game.turn, 1, LAST_TURN);
  main.querySelectorAll(".counter").forEach(showCounter);
}

function showLeaf(id) {
  const shown = leaves.find((leaf) => leaf.id === id) ?? leaves[0];
  for (const leaf of leaves) leaf.hidden = leaf !== shown;
  chooser.value = game.leaf = shown.id;
  return shown;
}

function turnTo(id) {
  const shown = showLeaf(id);
  save();
  scrollTo(0, 0);
  return shown;
}

function step(by) {
  turnTo(leaves.at((chooser.selectedIndex + by) % leaves.length).id);
}

function press(button) {
  const by = Number(button.dataset.step);
  const counter = button.closest(".counter");
  if (counter) {
    const { key, most } = counter.dataset;
    const { choice } = button.dataset;
    if (choice) game.chosen[key] = game.chosen[key] === choice ? undefined : choice;
    else game.spent[key] = within(within(game.spent[key], 0, most) + (countsUp(counter) ? by : -by), 0, most);
    showCounter(counter);
  } else if (turn.contains(button)) {
    game.turn = within(game.turn + by, 1, LAST_TURN);
    showSteps(turn, game.turn, 1, LAST_TURN);
  } else if (button.id === "reset") {
    game = { ...newGame(), leaf: game.leaf };
    showGame();
  } else {
    step(by);
  }
  save();
}

main.addEventListener("click", (event) => {
  const button = event.target.closest("[data-step], [data-choice], #reset");
  if (button) press(button);
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  turnTo(link.hash.slice(1)).querySelector("h2").focus();
});
chooser.addEventListener("change", () => turnTo(chooser.value));

// The same game may be open in another tab.
addEventListener("storage", ({ key }) => {
  if (key !== KEY && key !== null) return;
  game = { ...load(), leaf: game.leaf };
  showGame();
});

async function showOfflineState() {
  const line = document.getElementById("offline-state");
  if (!navigator.serviceWorker) {
    line.textContent = "This page needs a signal to reload: browsers keep pages offline only for https sites.";
  } else if (await caches.match(location.pathname + location.search, { ignoreVary: true })) {
    // A hall's wifi counts as online to the browser even where it leads nowhere, so the site itself is asked.
    const answer = await fetch("/healthz", { signal: AbortSignal.timeout(3000) }).catch(() => null);
    line.textContent = answer ? "Saved on this device: it works with no signal." : "No signal: this is the copy saved on this device.";
  }
}
navigator.serviceWorker?.addEventListener("message", showOfflineState);
for (const change of ["online", "offline"]) addEventListener(change, showOfflineState);

for (const button of main.querySelectorAll(".counter button")) button.disabled = false;
for (const id of ["turn", "leaves", "new-game"]) document.getElementById(id).hidden = false;
showGame();
showLeaf(game.leaf);
showOfflineState();
