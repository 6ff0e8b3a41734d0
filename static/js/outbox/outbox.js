// hx-ext="outbox": every POST is stored on the device before it goes, and replayed through htmx from #outbox, one at a
// time and in order. htmx's own queue is in memory, and drops a request that fails or whose button has gone.
import { untick } from "../morph.js";
import { showRefused, showUnsent } from "./notices.js";
import { allEdits, isSafe, isSame, put, remove, whenAnotherTabWrites } from "./store.js";
import { forgetTyping, isTyping, restoreTyping, saveTyping, takeTyping } from "./typing.js";

const RETRY_PAUSE = 10000;
const LONGEST_PAUSE = 3600_000; // Whatever a Retry-After says.
const SLOW = 1000;
const MOST_FOLDED = 600; // Proxies refuse a header of over 8 KB.
const LONGEST_ORDER = 4000;
const MOST_FAULTS = 3; // An edit that the server fails on so often must not hold up the rest.

const main = document.getElementById("main");
const sender = document.getElementById("outbox");
const list = main.dataset.url;
// With `turn`, it lets the server apply an edit once, and tell this page's edits from any other's.
const tab = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

const edits = () => allEdits().filter((edit) => edit.list === list);
const refused = () => edits().filter((edit) => edit.refusal);
export const unsent = () => edits().filter((edit) => !edit.refusal);

export const isPhone = () => matchMedia("(max-width: 63.99rem)").matches;

// Which panels are open, as of the last answer.
export const view = new URLSearchParams(main.dataset.view);

let lastTurn = 0;
let errand = null; // What the player asked to see next. It waits for the edits, and never the other way.
let sending = null;
let failure = null; // The status of the last try, if it failed.
let isStale = false; // The page is behind the server.
let wasQuiet = false; // The last request was none of the player's asking.
let ownUnsent = 0;
let retryTimer;
let notBefore = 0; // The server has asked that no edit come sooner.

htmx.defineExtension("outbox", {
  onEvent(name, { detail }) {
    if (name === "htmx:beforeSwap" && detail.requestConfig.elt === sender) return read(detail);
    if (name !== "htmx:configRequest" || detail.elt === sender || detail.verb !== "post") return true;
    take(detail);
    return false;
  },
});

function take({ elt, path, formData, triggeringEvent }) {
  if (elt.matches("[aria-disabled=true]") && !unsent().length) return;
  const isForm = elt.matches("form");
  if (!isForm) saveTyping();
  const typed = isForm ? takeTyping(elt, formData, triggeringEvent) : [];
  if (!typed) return;
  // These are for a plain POST. The token and the panels are read when the edit is sent, as they may change by then.
  const isSaid = ([field]) => !/^(csrfmiddlewaretoken|request|view-.*)$/.test(field);
  const fields = { seen: document.getElementById("seen").value, ...Object.fromEntries([...formData].filter(isSaid)) };
  const last = unsent().at(-1);
  const isTwice = last?.path === path && JSON.stringify(last.fields) === JSON.stringify(fields);
  if (isTwice && elt.getAttribute("hx-sync") === "this:drop") return;
  const place = elt.closest("#detail") && typed.length && { open: view.get("open") ?? "", force: view.get("force") ?? "" };
  add({ list, name: main.dataset.name, path, fields, typed, label: labelOf(elt), view: place });
}

function labelOf(control) {
  if (control.matches("form")) return control.closest("#detail")?.querySelector("h2").textContent.trim();
  const words = (control.labels?.[0] ?? control).querySelector("span") ?? control;
  return control.ariaLabel ?? [...words.childNodes].filter((node) => node.nodeName !== "SMALL").map((node) => node.textContent).join("").trim();
}

function add(edit) {
  // The time, kept rising even if the clock is put back.
  lastTurn = Math.max(Date.now(), lastTurn + 1, (edits().at(-1)?.turn ?? 0) + 1);
  put({ ...edit, tab, turn: lastTurn });
  dispatchEvent(new Event("edit-stored"));
  if (!unsent().every(isSafe)) setTimeout(show, SLOW);
  send();
}

// Once the edits are saved, loads the page with these changes to its `view`, if any, and then calls `afterwards`.
export function whenSaved(next) {
  errand = next;
  if (next) send();
}

export function refresh() {
  isStale = true;
  send();
}

export const isStalled = () => failure !== null;
export const isOpening = () => Boolean(errand || sending?.view);

async function send() {
  if (sending) return show();
  if (performance.now() < notBefore && unsent().length) {
    errand = null;
    return show();
  }
  clearTimeout(retryTimer);
  notBefore = 0;
  document.body.setAttribute("data-busy", "");
  while ((sending = unsent()[0] ?? errand ?? (isStale ? { view: [], isQuiet: true } : null))) {
    show();
    const request = sending;
    wasQuiet = Boolean(request.isQuiet);
    failure = request.path || request.view ? await attempt(request) : null;
    if (failure !== null) break;
    if (request !== errand) continue;
    errand = null;
    request.afterwards?.();
  }
  sending = null;
  // A panel that opened by itself, minutes later, would be a surprise.
  if (failure !== null) errand = null;
  if (failure !== null && unsent().length && ![403, 404].includes(failure)) retryTimer = setTimeout(sendNow, pause());
  document.body.removeAttribute("data-busy");
  show();
}

const pause = () => (notBefore > performance.now() ? notBefore - performance.now() : RETRY_PAUSE);

function sendNow() {
  notBefore = 0;
  send();
}

let answer;
async function attempt(request) {
  const q = document.getElementById("add-q").value;
  const asked = { ...Object.fromEntries(view), q, show: main.dataset.show, ...(request.path ? {} : Object.fromEntries(request.view)) };
  const state = Object.entries(asked).map(([name, value]) => [request.path ? `view-${name}` : name, value]);
  const values = { ...Object.fromEntries(state), ...(request.path && { ...request.fields, tab: request.tab, turn: request.turn }) };
  answer = { failure: 0, asked };
  const wasStale = isStale;
  isStale = false;
  const headers = { "X-CSRFToken": csrfToken(), ...addPanelInView(asked.show, !request.path && (request.isQuiet || isPhone())) };
  await htmx.ajax(request.path ? "post" : "get", request.path ?? list, { source: sender, values, headers }).catch(() => {});
  if (!answer.isDrawn) isStale ||= wasStale || answer.failure === null;
  return answer.failure;
}

// The server prices only as much of the add panel as the player can see. Once they scroll it, that is all that is open.
function addPanelInView(show, isWhole) {
  if (show !== "add" && isPhone()) return {};
  const isFar = (run) => run.getBoundingClientRect().top > innerHeight || run.getBoundingClientRect().bottom < 0;
  const folded = [...main.querySelectorAll(".add-section:not([open])")];
  const far = isWhole ? [] : [...main.querySelectorAll(".add-section[open] .run")].filter(isFar);
  // The sections that the player has before them keep their order. Any other is sorted afresh.
  const sorted = main.querySelectorAll("#add-sections:not(:has(+ .stale)) [data-order]:not(:has(+ .stale))");
  return {
    "List-Folded": [...folded, ...far].slice(0, MOST_FOLDED).map(({ id }) => id.split("-")[1]).join(" ") || "none",
    "List-Order": [...sorted].map(({ dataset }) => dataset.order).join(" ").slice(0, LONGEST_ORDER),
  };
}

// Signing in from another tab renews the token, so the cookie's is fresher than the page's.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? sender.dataset.csrf;

function read(detail) {
  const { xhr } = detail;
  const edit = sending.path && sending;
  Object.assign(detail, { isError: false, shouldSwap: false });
  if (!xhr.getResponseHeader("List-Version")) return readFault(edit, xhr);
  answer.failure = null;
  if (edit) {
    const notice = xhr.status !== 200 && new DOMParser().parseFromString(xhr.response, "text/html").getElementById("refused");
    settle(edit, notice && { refusal: notice.textContent.trim(), isClash: notice.hasAttribute("data-clash") });
  }
  const next = new URLSearchParams(xhr.getResponseHeader("List-View"));
  if (next.get("open") !== view.get("open")) {
    // An edit that opens what it made must not take a form from under the player's hands.
    if (edit && isTyping()) return;
    saveTyping();
  }
  for (const name of [...view.keys()]) view.delete(name);
  for (const [name, value] of next) view.set(name, value);
  htmx.trigger(main, "view-changed", { asked: answer.asked });
  // Drawing a state that later clicks have already left would make the page flicker.
  if (unsent().length) return;
  restoreTyping(refused());
  detail.shouldSwap = answer.isDrawn = true;
}

function readFault(edit, xhr) {
  const { status } = xhr;
  answer.failure = xhr.getResponseHeader("Busy") ? "busy" : status;
  const seconds = Number(xhr.getResponseHeader("Retry-After"));
  if (edit && seconds > 0) notBefore = performance.now() + Math.min(seconds * 1000, LONGEST_PAUSE);
  if (!edit || ![400, 413, 500].includes(status)) return;
  const faults = (edit.faults ?? 0) + 1;
  if (status === 500 && faults < MOST_FAULTS) return unsent().some((each) => isSame(each, edit)) && put({ ...edit, faults });
  settle(edit, { refusal: status === 413 ? "It is too long." : `The server could not do that (error ${status}).` });
  answer.failure = null;
}

function settle(edit, refusal) {
  // Another tab may have sent it too, and had its answer first.
  if (!unsent().some((each) => isSame(each, edit))) return;
  const isRetyped = (earlier) => earlier.typed.some(({ id }) => edit.typed.some((each) => each.id === id));
  refused().filter(isRetyped).forEach(remove);
  if (!refusal) return remove(edit);
  put({ ...edit, ...refusal });
  errand = null; // The player stays where they can mend it.
  if (!isUndo(edit)) dropUndoOf(edit);
}

const isUndo = (edit) => edit.path.endsWith("/undo");

// An Undo that was meant for a refused edit would take back the one before it.
function dropUndoOf(edit) {
  let above = 0;
  for (const later of unsent().filter((each) => each.tab === edit.tab)) {
    above += isUndo(later) ? -1 : 1;
    if (above < 0) return remove(later);
  }
}

function discard(...unwanted) {
  wasQuiet = true;
  for (const edit of unwanted) {
    remove(edit);
    forgetTyping(edit);
  }
  untick(main);
  refresh();
}

const actions = {
  open: (edit) => htmx.trigger(main, "view-asked", { view: { ...edit.view, show: "detail" } }),
  dismiss: discard,
  overwrite(edit) {
    remove(edit);
    add({ ...edit, refusal: "", isClash: false, fields: { ...edit.fields, overwrite: "1" } });
  },
};

const isAtRisk = (edit) => !isSafe(edit) && Math.abs(Date.now() - edit.turn) > SLOW / 2;

function show() {
  const waiting = unsent();
  ownUnsent = waiting.filter((edit) => edit.tab === tab).length;
  showUnsent(wasQuiet && !waiting.length ? null : failure, waiting, waiting.some(isAtRisk));
  showRefused(refused(), actions);
}

main.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== main) return;
  restoreTyping(refused());
  for (const fading of document.getElementById("done").getAnimations()) fading.currentTime = 0;
});

document.getElementById("retry").addEventListener("click", sendNow);
document.getElementById("discard").addEventListener("click", () => discard(...unsent()));
addEventListener("online", sendNow);

// A phone may close a hidden page with no other warning.
document.addEventListener("visibilitychange", () => (document.hidden ? saveTyping() : unsent().length && send()));
addEventListener("pagehide", saveTyping);

whenAnotherTabWrites(() => {
  const had = ownUnsent;
  show();
  // It has sent this page's edits, or discarded them.
  if (ownUnsent < had || (isStalled() && !unsent().length)) refresh();
});

htmx.onLoad((element) => {
  if (element !== document.body) return;
  restoreTyping(refused());
  send();
});
