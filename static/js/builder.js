// The builder's panels and keys. What each control does is in its template's hx- attributes.
import { showAddress, whenBack } from "./back.js";
import { canCopy, copyText } from "./copy-text.js";
import { keepingFocus } from "./morph.js";
import { isOpening, isPhone, isStalled, refresh, unsent, view, whenSaved } from "./outbox/outbox.js";
import { isSafe } from "./outbox/store.js";
import { saveTyping } from "./outbox/typing.js";

const ADVICE_RETRY_PAUSE = 4000;

const main = document.getElementById("main");
const isCovered = () => isPhone() && Boolean(main.dataset.show);

let opener = "";
let isLeaving = false;

function cover(panel) {
  main.dataset.show = panel;
  if (panel) view.set("show", panel);
  else view.delete("show");
  showAddress(`${main.dataset.url}?${view}`, isCovered());
}

function focusOn(...ids) {
  ids.map((id) => document.getElementById(id)).find(Boolean).focus({ preventScroll: true });
}

// A role's button opens the add panel at that role, which the server has put first.
function showOffers(isForRole) {
  if (isForRole) {
    main.querySelector(".add-section")?.setAttribute("open", "");
    main.querySelector("#add .panel-body").scrollTop = 0;
  }
  sortOffers();
}

// Rows keep their order while the player is among them, and are sorted again once the player has left.
function sortOffers() {
  const unsorted = main.querySelectorAll("[data-order]:has(.is-misplaced)");
  for (const section of unsorted) section.removeAttribute("data-order");
  if (unsorted.length) refresh();
}

function showNeededChoice() {
  const { needs } = document.getElementById("detail").dataset;
  const choice = needs && (document.getElementById(needs) ?? document.getElementById(`${needs}-row`))?.closest("details, div");
  if (!choice) return;
  for (let fold = choice.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  const panel = choice.closest(".panel-body");
  const top = choice.getBoundingClientRect().top - panel.getBoundingClientRect().top;
  if (top < 0 || top > panel.clientHeight * 0.7) panel.scrollTop += top;
}

// Sliding a panel over the list, or away, asks nothing of the server, and so waits for no edit.
function changeView(wanted, source, place = "") {
  if (!source?.matches("select") && !saveTyping()) return;
  const { show, ...rest } = wanted;
  if (show && source && !source.closest(".panel")) opener = source.id;
  if (rest.q === "") document.getElementById("add-q").value = "";
  const afterwards = () => {
    if (show === undefined) return;
    cover(rest.open && !view.get("open") ? "" : show);
    if (show === "add") showOffers(source?.matches(".role-add"));
    if (show === "detail") showNeededChoice();
    if (place) document.getElementById(place).scrollIntoView();
    if (!source?.closest(".force-choice")) focusOn(place || (show ? `${show}-title` : opener), "roster");
  };
  if (Object.entries(rest).some(([name, value]) => isOpening() || value !== (view.get(name) ?? ""))) {
    return whenSaved({ view: Object.entries(wanted), afterwards });
  }
  whenSaved(null);
  afterwards();
}

// A request for the whole page takes its turn after the edits.
main.addEventListener("htmx:configRequest", (event) => {
  const { verb, target, elt, path, formData } = event.detail;
  if (verb !== "get" || target !== main || elt.id === "outbox") return;
  event.preventDefault();
  if (elt.matches(".stale, #add-search")) return refresh();
  const url = new URL(path, location.href);
  changeView(Object.fromEntries([...url.searchParams, ...formData]), elt, url.hash.slice(1));
});
main.addEventListener("view-asked", ({ detail }) => changeView(detail.view));

// The server closes the panel of a unit that is gone, and opens a new force's first choice.
main.addEventListener("view-changed", ({ detail }) => {
  const before = main.dataset.show;
  cover(before === detail.asked.show ? view.get("show") ?? "" : before);
  if (before && !main.dataset.show && document.activeElement.closest(".panel")) focusOn("roster");
  // A unit that arrives with a choice to make takes the add panel's place on a phone.
  if (isPhone() && before === "add" && main.dataset.show === "detail") focusOn("detail");
});

let opened = "";
let force = view.get("force");
function afterRedraw() {
  // A new force opens the add panel before its rows have come. Those that were kept would add to another force.
  const isForAnother = view.get("force") !== force && main.dataset.show === "add";
  if (isForAnother) main.querySelector("#add-sections:has(+ .stale)")?.replaceChildren();
  force = view.get("force");
  const { open } = document.getElementById("detail").dataset;
  if (open !== opened) showNeededChoice();
  opened = open;
  if (!isPhone() && !main.querySelector("#add:hover, #add :focus")) sortOffers();
}
main.addEventListener("htmx:afterSwap", ({ target }) => target === main && afterRedraw());
afterRedraw();

// The sheet must show the edits that are still on their way. If they cannot go, the next page says so.
main.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!saveTyping()) return event.preventDefault();
  if (link.id === "copy-for-chat" && canCopy() && !unsent().length) {
    event.preventDefault();
    return copyText(link);
  }
  isLeaving = isStalled() && unsent().every(isSafe);
  if (isLeaving || !unsent().length) return;
  event.preventDefault();
  whenSaved({ afterwards: () => location.assign(link.href) });
});

// An edit that is only on this device is not yet on the phone that goes to the club.
addEventListener("beforeunload", (event) => {
  if (!isLeaving && (!saveTyping() || unsent().length)) event.preventDefault();
  isLeaving = false;
});

// Advice that fails to load says so, and tries again.
main.addEventListener("htmx:afterRequest", ({ target: loader, detail }) => {
  if (!loader.matches(".loader")) return;
  keepingFocus(() => loader.classList.toggle("has-failed", !detail.successful));
  clearTimeout(loader.pause);
  if (detail.successful || [404, 429].includes(detail.xhr.status)) return;
  loader.pause = setTimeout(() => loader.getClientRects().length && htmx.trigger(loader, "retry"), ADVICE_RETRY_PAUSE);
});

// Rows that are priced again gain or lose a line, which must not move the one under the pointer, or else the first in
// view. Not every browser has scroll anchoring, and that knows nothing of the pointer.
let holdPlace = () => {};
main.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target !== main) return;
  const panel = main.querySelector("#add .panel-body");
  const topOf = (row) => row.getBoundingClientRect().top - panel.getBoundingClientRect().top;
  const isInView = (row) => topOf(row) >= 0 && topOf(row) < panel.clientHeight;
  const rows = [...panel.querySelectorAll("summary, details[open] .offer")].filter(isInView);
  const row = rows.find((each) => each.matches(":hover")) ?? rows[0];
  const top = row && panel.scrollTop ? topOf(row) : null;
  holdPlace = () => {
    const moved = top !== null && row.isConnected ? Math.round(topOf(row) - top) : 0;
    if (moved) panel.scrollTop += moved;
  };
});
main.addEventListener("htmx:afterSwap", ({ target }) => target === main && holdPlace());

// The builder has its own words for these.
for (const failure of ["htmx:sendError", "htmx:responseError"]) main.addEventListener(failure, (event) => event.stopPropagation());

const uncover = () => document.getElementById(`close-${main.dataset.show}`).click();
whenBack(isCovered, uncover);

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || document.querySelector(":popover-open")) return;
  if (event.key === "Escape" && isCovered()) uncover();
  const isTyping = event.target.matches("textarea, input:not([type=checkbox], [type=radio])");
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !isTyping) {
    event.preventDefault();
    document.getElementById(event.shiftKey ? "redo" : "undo").click();
  }
});
