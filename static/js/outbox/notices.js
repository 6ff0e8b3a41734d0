// What the player is told of edits that are not saved.
import { keepingFocus } from "../morph.js";
import { isSafe } from "./store.js";

const banner = document.getElementById("unsent");
const list = document.getElementById("refusals");

// `status` is that of the last try: 0 for no answer, "busy", and null if it went well.
// `isAtRisk` where an edit that the device cannot store is slow to be saved.
export function showUnsent(status, unsent, isAtRisk) {
  keepingFocus(() => {
    banner.hidden = status === null && !isAtRisk;
    document.getElementById("discard").hidden = !unsent.length;
  });
  if (banner.hidden) return;
  const why = cause(status, unsent.length > 0);
  const text = unsent.length ? `${why} ${whereabouts(unsent)}` : `That could not be opened. ${why}`;
  const place = document.getElementById("unsent-text");
  if (place.textContent !== text) place.textContent = text; // A screen reader would say it at each try.
}

function cause(status, isEdit) {
  const again = isEdit ? " This page will try again by itself." : "";
  if (status === null) return "The connection is slow.";
  if (status === 0) return "There is no connection.";
  if (status === 403) return "This page is out of date, so reload it.";
  if (status === 404) return "This list has been deleted, or you are not signed in as its owner.";
  if (status === 429) return `That was too many requests, so the server asks you to wait.${again}`;
  if (status === "busy") return `The server is busy.${again}`;
  if (status === 503) return isEdit ? `The server could not save that just now.${again}` : "The server is not available just now.";
  return `The server is not answering as it should (error ${status}).`;
}

function whereabouts(unsent) {
  const [count, they] = unsent.length === 1 ? ["change is", "it"] : [`${unsent.length} changes are`, "them"];
  const place = unsent.every(isSafe) ? `This device keeps ${they}.` : `This browser cannot store ${they}, so keep this page open.`;
  return `Your last ${count} not saved yet. ${place}`;
}

// `actions` has a function for each button of a notice, by its name.
export function showRefused(refused, actions) {
  const idOf = (edit) => `refused-${edit.turn}-${edit.tab}`;
  keepingFocus(() => {
    for (const notice of [...list.children]) if (!refused.some((edit) => idOf(edit) === notice.id)) notice.remove();
  });
  for (const edit of refused) {
    if (!document.getElementById(idOf(edit))) list.append(Object.assign(noticeOf(edit, actions), { id: idOf(edit) }));
  }
}

function noticeOf(edit, actions) {
  const notice = document.getElementById("refusal").content.firstElementChild.cloneNode(true);
  const [what, why] = notice.querySelector("p").children;
  what.textContent = edit.label ? `${edit.label}: not saved.` : "Not saved.";
  why.textContent = edit.refusal;
  const typed = notice.querySelector("dl");
  for (const { label, text } of edit.typed.filter((each) => each.text)) {
    for (const [tag, textContent] of [["dt", label], ["dd", text]]) typed.append(Object.assign(document.createElement(tag), { textContent }));
  }
  const isOffered = { open: edit.view, overwrite: edit.isClash, dismiss: true };
  for (const button of notice.querySelectorAll("button")) {
    if (isOffered[button.name]) button.addEventListener("click", () => actions[button.name](edit));
    else button.remove();
  }
  return notice;
}
