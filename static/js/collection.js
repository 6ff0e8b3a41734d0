// A collection's steppers. A tap shows at once and is sent as a step, so none is lost to a slow answer.
// htmx would queue a request for each, and drop those that still wait when the player leaves.

const RETRY_PAUSE = 3000;
const MOST_STEPS = 200;
const COUNTS = ["owned", "painted"];

const waiting = new Map(); // By form, the steps that are not sent yet.
let sending = null;
let isFailing = false;

const say = (form, text) => { form.querySelector(".error").textContent = text; };
const shown = (form) => Object.fromEntries(COUNTS.map((name) => [name, Number(form.elements[`was-${name}`].value)]));

// As the server takes a step.
function stepped(form, counts, step) {
  const [, name, sign, figure] = step.match(/(\w+)([-+=])(\d+)/);
  const next = { ...counts, [name]: sign === "=" ? Number(figure) : counts[name] + Number(sign + figure) };
  const owned = Math.max(0, Math.min(next.owned, Number(form.dataset.highest)));
  return { owned, painted: Math.max(0, Math.min(next.painted, owned)), isCapped: name === "painted" && next.painted > owned };
}

function show(form, counts, typedIn = null) {
  for (const name of COUNTS) {
    const [field, was] = [form.elements[name], form.elements[`was-${name}`]];
    const isBeingTyped = field !== typedIn && field.value !== was.value;
    if (!isBeingTyped && field.value !== String(counts[name])) field.value = counts[name];
    was.value = counts[name];
  }
  form.classList.toggle("is-owned", counts.owned > 0);
}

function take(form, step, typedIn) {
  const counts = stepped(form, shown(form), step);
  show(form, counts, typedIn);
  if (!isFailing) say(form, counts.isCapped ? "That is more than you own. Raise Owned first." : "");
  waiting.set(form, [...(waiting.get(form) ?? []), step]);
  sending ??= sendAll();
}

function takeTyped(form) {
  for (const name of COUNTS) {
    const [field, was] = [form.elements[name], form.elements[`was-${name}`]];
    if (field.value === was.value) continue;
    if (/^\d*$/.test(field.value.trim())) take(form, `${name}=${Number(field.value)}`, field);
    else {
      field.value = was.value;
      say(form, "Type a whole number.");
    }
  }
}

// Its turn tells it from another with the same steps. Sent again, it is done once.
function nextRequest(form) {
  const body = new URLSearchParams(new FormData(form));
  for (const name of COUNTS) body.delete(name);
  for (const step of waiting.get(form).splice(0, MOST_STEPS)) body.append("step", step);
  if (!waiting.get(form).length) waiting.delete(form);
  body.set("turn", crypto.getRandomValues(new Uint32Array(2)).join("-"));
  return () => fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" }, keepalive: true });
}

async function answerTo(form, send) {
  for (;;) {
    const response = await send().catch(() => null);
    if (response && response.status < 500 && ![409, 429].includes(response.status)) {
      if (isFailing) say(form, "");
      isFailing = false;
      return response.json().catch(() => ({ refusal: "That was not saved. Load this page again." }));
    }
    isFailing = true;
    say(form, "Not saved yet. Keep this page open, and it will be tried again.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE));
  }
}

const saved = new WeakMap(); // By form, the counts that the server last had.

async function sendAll() {
  document.body.dataset.busy = "";
  while (waiting.size) {
    const [form] = waiting.keys();
    const answer = await answerTo(form, nextRequest(form));
    if (answer.refusal) say(form, answer.refusal);
    else {
      saved.set(form, answer);
      form.querySelector(".counter > span").textContent = answer.in_units ? "Units owned" : "Models owned";
      document.getElementById("summary").textContent = answer.summary;
      const downloads = document.getElementById("downloads");
      if (downloads.dataset.of !== answer.collection) downloads.innerHTML = answer.downloads;
      downloads.dataset.of = answer.collection;
    }
    const first = Object.fromEntries(COUNTS.map((name) => [name, Number(form.elements[name].defaultValue)]));
    show(form, (waiting.get(form) ?? []).reduce((counts, step) => stepped(form, counts, step), saved.get(form) ?? first));
  }
  delete document.body.dataset.busy;
  sending = null;
}

const results = document.getElementById("results");
results.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=step]");
  if (!button) return;
  event.preventDefault();
  takeTyped(button.form);
  take(button.form, button.value);
});
results.addEventListener("change", ({ target }) => takeTyped(target.form));
results.addEventListener("submit", (event) => {
  event.preventDefault();
  takeTyped(event.target);
});
results.addEventListener("focusin", ({ target }) => target.select?.());

// A search, or the next page, would show counts from before the taps that are on their way.
document.getElementById("finder").addEventListener("htmx:confirm", (event) => {
  if (!sending) return;
  event.preventDefault();
  sending.then(() => event.detail.issueRequest(true));
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !sending || isFailing || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  sending.then(() => location.assign(link.href));
});

addEventListener("beforeunload", (event) => {
  if (isFailing) event.preventDefault();
});
addEventListener("pagehide", () => {
  for (const form of results.querySelectorAll(".line:focus-within")) takeTyped(form);
  for (const form of [...waiting.keys()]) nextRequest(form)().catch(() => {});
});
