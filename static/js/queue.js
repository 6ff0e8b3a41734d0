// Sends the builder's requests one at a time, in order. One that fails waits at the front to be tried again.

const waiting = [];
let isSending = false;
let isDiscarding = false;
let handlers;

const banner = document.getElementById("unsent");

export function start(given) {
  handlers = given;
  document.getElementById("retry").addEventListener("click", send);
  document.getElementById("discard").addEventListener("click", () => {
    waiting.length = 0;
    isDiscarding = true;
    location.reload();
  });
  addEventListener("online", send);
  addEventListener("beforeunload", (event) => {
    const isValid = isDiscarding || handlers.leaving();
    if (!isValid || waiting.some((request) => request.fields)) event.preventDefault();
  });
}

export const isIdle = () => waiting.length === 0;

// Forgets the panels and pages that were to open next, and keeps the edits.
export function stay() {
  waiting.splice(0, Infinity, ...waiting.filter((request) => request.fields));
}

// An edit has `url` and `fields`. Anything else only changes the `view`, or has something to do `afterwards`.
export function enqueue(request) {
  // The server applies a request once, however often a bad connection makes us send it.
  request.fields?.set("request", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  waiting.push(request);
  send();
}

async function send() {
  if (isSending) return;
  isSending = true;
  document.body.setAttribute("data-busy", "");
  while (waiting.length) {
    const failure = await attempt(waiting[0]);
    banner.hidden = !failure;
    if (failure) {
      document.getElementById("unsent-text").textContent = failure;
      break;
    }
  }
  isSending = false;
  document.body.removeAttribute("data-busy");
}

async function attempt(request) {
  let response, html;
  try {
    response = await handlers.fetch(request);
    html = await response?.text();
  } catch {
    const unsaved = waiting.filter((each) => each.fields).length;
    if (!unsaved) return "That could not be opened. The builder needs a connection.";
    return `Editing needs a connection. ${unsaved === 1 ? "Your last change is" : `Your last ${unsaved} changes are`} not saved yet.`;
  }
  if (response && !response.headers.has("List-Version")) return explain(response.status);
  waiting.shift();
  handlers.answered(request, response, html);
  return "";
}

function explain(status) {
  if (status === 404) return "Not saved: this list has been deleted, or belongs to another account.";
  if (status === 403) return "Not saved: this page is out of date. Discard reloads it.";
  if (status === 429) return "Not saved yet: that was too many requests. Wait a moment, then retry.";
  return `Not saved: the server could not do that (error ${status}).`;
}
