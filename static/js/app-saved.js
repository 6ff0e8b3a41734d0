// Says what this browser holds, whether it will keep it, and lets the player remove it.
import { forgetPages, removeKeys, stored } from "./app-account.js";
import { ageOf, savedAt } from "./app-age.js";
import { allEdits, remove } from "./outbox/store.js";
import { waitingResults } from "./table/results.js";

const HOME = /^\/(lists|shared)\/[\w-]+\//;

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const gamesKeys = () => stored(Object.keys)?.filter((key) => /^table:\/.*\/game$/.test(key)) ?? [];

// Each list with its table view if that is saved, and otherwise its sheet. The newest is first.
export async function savedLists() {
  const cache = await globalThis.caches?.open("lists").catch(() => null);
  const pages = new Map();
  for (const page of [...(await cache?.keys()) ?? []].reverse()) {
    const home = new URL(page.url).pathname.match(HOME)[0];
    if (!pages.has(home) || page.url.endsWith("/table/")) pages.set(home, page);
  }
  const lists = [];
  for (const [home, page] of pages) {
    const response = await cache.match(page, { ignoreVary: true });
    if (!response) continue;
    const html = new DOMParser().parseFromString(await response.text(), "text/html");
    const { title = html.title.replace(/ · [^·]*$/, ""), about } = html.getElementById("main").dataset;
    lists.push({ home, address: page.url, title, about, time: savedAt(response) });
  }
  return lists;
}

function row(title, about, address, removeIt) {
  const item = byId("kept-row").content.cloneNode(true);
  if (address) item.querySelector("a").href = address;
  item.querySelector("strong").textContent = title;
  item.querySelector("small").textContent = about.filter(Boolean).join(" · ");
  const button = item.querySelector("button");
  button.ariaLabel = `Remove ${title}`;
  // The second half of a double tap would find the next row's button.
  button.onclick = async ({ detail }) => {
    if (detail > 1 || (await removeIt()) === false) return;
    await draw();
    byId("kept-title").focus();
  };
  return item;
}

function listRow({ home, address, title, about, time }) {
  const hasGame = gamesKeys().includes(`table:${home}game`);
  return row(title, [about, `saved ${ageOf(time)}`, hasGame && "with a game in progress"], address, () => {
    if (hasGame && !confirm(`Remove the game in progress with “${title}” too?`)) return false;
    removeKeys((key) => key.startsWith(`table:${home}`));
    return forgetPages(home);
  });
}

function unsentRow(list) {
  const edits = allEdits().filter((edit) => edit.list === list);
  const [{ name }, changes] = [edits[0], counted(edits.length, "change")];
  const about = [`${changes} not saved yet. Open the list to save ${edits.length === 1 ? "it" : "them"}.`];
  return row(name, about, list, () => confirm(`Lose ${changes} to “${name}”?`) && edits.forEach(remove));
}

async function draw() {
  const lists = await savedLists();
  const edited = [...new Set(allEdits().map((edit) => edit.list))];
  const [games, results] = [gamesKeys().length, waitingResults().length];
  byId("kept").replaceChildren(...lists.map(listRow));
  byId("none-kept").hidden = lists.length > 0 || !navigator.serviceWorker;
  byId("cannot-keep").hidden = Boolean(navigator.serviceWorker);
  byId("kept-edits").replaceChildren(...edited.map(unsentRow));
  byId("kept-edits").parentElement.hidden = !edited.length;
  const others = [games && `${counted(games, "game")} in progress`, results && `${counted(results, "result")} waiting to be sent`];
  byId("kept-games").textContent = games || results ? `Only on this device: ${others.filter(Boolean).join(", and ")}.` : "";
  byId("remove-kept").hidden = !(lists.length || edited.length || games || results);
}

async function drawPromise(hasAsked) {
  const isKept = await navigator.storage?.persisted?.().catch(() => false);
  byId("will-keep").hidden = !isKept;
  byId("may-drop").hidden = Boolean(isKept);
  byId("ask-to-keep").hidden = isKept || !navigator.storage?.persist;
  byId("keep-refused").hidden = isKept || !hasAsked;
}

byId("ask-to-keep").onclick = async () => {
  await navigator.storage.persist().catch(() => {});
  drawPromise(true);
};

byId("remove-kept").onclick = async () => {
  const isOnlyHere = allEdits().length || gamesKeys().length || waitingResults().length;
  if (isOnlyHere && !confirm("Games in progress and changes that are not saved yet will be lost. Remove everything?")) return;
  removeKeys((key) => /^(outbox|table):/.test(key));
  await forgetPages();
  await draw();
  byId("kept-title").focus();
};

draw();
drawPromise(false);
