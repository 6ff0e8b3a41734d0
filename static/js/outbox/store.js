// The edits that the server has not taken: those still to send, and those that it refused.
// Each has a key of its own in localStorage, so that tabs never write over each other's.
import { isOver, noteDropped, stored } from "../app-account.js";

const PREFIX = "outbox:";
const LIFE = 30 * 24 * 3600 * 1000; // Of a refusal. An edit that is still to send waits however long it must.

// Where storage is full or off, an edit lasts as long as its page.
const unstored = new Map();

const keyOf = (edit) => `${PREFIX}${edit.turn}-${edit.tab}`;

// Oldest first.
export function allEdits() {
  const keys = stored(Object.keys)?.filter((key) => key.startsWith(PREFIX) && !unstored.has(key)) ?? [];
  const edits = keys.map((key) => stored((storage) => JSON.parse(storage.getItem(key)))).filter((edit) => edit?.turn);
  return [...edits, ...unstored.values()].sort((one, other) => one.turn - other.turn || one.tab.localeCompare(other.tab));
}

export function put(edit) {
  if (isOver()) return noteDropped(1);
  // Another tab must never find an edit without those before it.
  const isBehind = !edit.refusal && [...unstored.values()].some((each) => !each.refusal && each.turn < edit.turn);
  const isStored = !isBehind && stored((storage) => { storage.setItem(keyOf(edit), JSON.stringify(edit)); return true; });
  if (isStored) unstored.delete(keyOf(edit));
  else unstored.set(keyOf(edit), edit);
}

export function remove(edit) {
  unstored.delete(keyOf(edit));
  stored((storage) => storage.removeItem(keyOf(edit)));
}

export const isSame = (one, other) => keyOf(one) === keyOf(other);
export const isSafe = (edit) => !unstored.has(keyOf(edit));

export function whenAnotherTabWrites(handle) {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && handle());
}

for (const edit of allEdits()) if (edit.refusal && Date.now() - edit.turn > LIFE) remove(edit);

addEventListener("sign-in-ended", () => {
  noteDropped(unstored.size);
  unstored.clear();
});
