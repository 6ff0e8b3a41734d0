// Turns the builder's plain links and forms into requests that change the page in place.
import { showAddress, whenBack } from "./back.js";
import { forgetDraft, keepDraft, restoreDrafts } from "./form-drafts.js";
import { morph, parse } from "./morph.js";
import { enqueue, isIdle, start, stay } from "./queue.js";

const main = document.getElementById("main");
const isPhone = () => matchMedia("(max-width: 63.99rem)").matches;
const isCovered = () => isPhone() && Boolean(main.dataset.show);
const TYPING_PAUSE = 900;

let version = main.dataset.version;
let view = new URLSearchParams(main.dataset.viewNow);
let isDrawn = true;
let isStale = false;
let opener = "";

start({
  leaving: saveTyping,

  fetch(request) {
    for (const [name, value] of request.view ?? []) view.set(name, value);
    const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(20000) };
    if (!request.fields) return request.isLocal && isDrawn ? null : fetch(`${main.dataset.url}?${view}`, options);
    const body = new URLSearchParams(request.fields);
    for (const name of ["open", "force", "show", "holder", "faction"]) body.set(`view-${name}`, view.get(name) ?? "");
    body.set("seen", version);
    body.set("csrfmiddlewaretoken", csrfToken());
    return fetch(request.url, { ...options, method: "POST", body, keepalive: body.toString().length < 30000 });
  },

  answered(request, response, html) {
    if (response) {
      const force = view.get("force");
      const latest = response.headers.get("List-Version");
      view = new URLSearchParams(response.headers.get("List-View"));
      isStale ||= latest !== version || view.get("force") !== force || main.querySelector("#add-search [name=force]").value !== force;
      version = latest;
      request.settled?.(response);
      if (!response.ok) stay(); // Where the player can see what was refused, and mend it.
      // Drawing a state that later clicks have already left would make the page flicker.
      isDrawn = isIdle() || !response.ok;
      if (isDrawn) draw(html);
    }
    main.dataset.show = view.get("show") ?? "";
    showAddress(`${main.dataset.url}?${view}`, isCovered());
    request.afterwards?.();
  },
});

// Signing in from another tab renews the token, so the cookie's is fresher than the page's.
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? main.querySelector("[name=csrfmiddlewaretoken]").value;
}

function draw(html) {
  for (const region of [...parse(html).children]) morph(document.getElementById(region.getAttribute("id")), region);
  for (const animation of document.getElementById("notice").getAnimations()) animation.currentTime = 0;
  document.title = `${document.getElementById("open-settings").textContent} · Army Builder`;
  main.querySelector("#add-search [name=force]").value = view.get("force") ?? "";
  if (isStale) htmx.trigger(document.body, "list-changed");
  isStale = false;
  restoreDrafts(main);
  loadAdvice();
}
restoreDrafts(main);

// Advice is slower than an edit, so it follows behind and never holds the next one up.
let adviceRequest;
async function loadAdvice() {
  adviceRequest?.abort();
  const places = [...main.querySelectorAll("[data-advice]")].filter((place) => place.dataset.for !== version);
  if (!places.length) return;
  for (const place of places) place.inert = true;
  const { signal } = (adviceRequest = new AbortController());
  try {
    await new Promise((resolve) => setTimeout(resolve, 200));
    const wanted = new URLSearchParams(places.some((place) => place.id === "what-fits-list") ? { fits: view.get("holder") ?? "" } : {});
    const response = await fetch(`${main.dataset.url}advice/?${wanted}`, { signal, headers: { "HX-Request": "true" } });
    if (response.headers.get("List-Version") !== version) return;
    const answer = parse(await response.text());
    for (const place of places) {
      place.replaceChildren(...(answer.getElementById(place.id)?.childNodes ?? []));
      place.dataset.for = version;
      place.inert = false;
    }
  } catch {
    // The problems are still on the page, and the next edit asks again.
  }
}
loadAdvice();

function changeView(link) {
  const url = new URL(link.href);
  const show = url.searchParams.get("show");
  if (show && !link.closest(".panel")) opener = link.id;
  enqueue({
    view: url.searchParams,
    isLocal: [...url.searchParams.keys()].join() === "show",
    afterwards() {
      const target = document.getElementById(url.hash.slice(1) || (show ? `${show}-title` : opener)) ?? document.getElementById("roster");
      if (url.hash) target.scrollIntoView();
      if (!link.closest(".force-choice")) target.focus({ preventScroll: true });
    },
  });
}

main.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (event.target.closest("[aria-disabled=true]") && isIdle()) return event.preventDefault();
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!saveTyping()) {
    event.preventDefault();
  } else if (link.hasAttribute("data-view")) {
    event.preventDefault();
    changeView(link);
  } else if (!isIdle()) {
    // The sheet must show the edits that are still on their way.
    event.preventDefault();
    enqueue({ isLocal: true, afterwards: () => location.assign(link.href) });
  }
});

main.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.hasAttribute("data-saves")) return form.querySelectorAll("[data-typed]").forEach(save);
  if (form.method !== "post" || (form.isOnItsWay && !form.hasNews)) return;
  // Each press of a button that steps or copies counts. A form of fields is sent once, however it is tapped.
  if (form === document.getElementById("edit")) saveTyping();
  else form.isOnItsWay = true;
  const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const typed = [...form.querySelectorAll("[data-typed]")];
  const settled = (response) => {
    form.isOnItsWay = false;
    for (const input of response.ok ? typed : []) {
      input.removeAttribute("data-typed");
      forgetDraft(input);
    }
  };
  form.hasNews = false;
  enqueue({ url, fields: new FormData(form), settled });
});

// Saves what is typed before the player moves on. False if a field is wrong, which the browser then points out.
function saveTyping() {
  const typed = [...main.querySelectorAll("[data-saves] [data-typed], [data-saves-whole] [data-typed]")];
  for (const form of new Set(typed.map((input) => input.form))) {
    if (form.hasAttribute("data-saves")) form.querySelectorAll("[data-typed]").forEach(save);
    else if (form.hasNews) form.requestSubmit(); // Once only, since it may have been refused over a clash.
  }
  return typed.every((input) => !input.offsetParent || input.reportValidity());
}

// Sends one field, with the value that the player saw, so that another device's change is never overwritten unseen.
function save(input) {
  clearTimeout(input.pause);
  const was = input.form?.elements[`was-${input.name}`];
  if (!was || !input.isConnected) return;
  if (!input.checkValidity()) return input.reportValidity();
  input.removeAttribute("data-typed");
  if (input.value === was.value) return;
  const fields = new FormData();
  for (const hidden of input.form.querySelectorAll(":scope > [type=hidden]")) fields.set(hidden.name, hidden.value);
  fields.set(input.name, input.value);
  fields.set(was.name, was.value);
  was.value = input.value;
  // A field that has the caret is never redrawn, and after a clash it must show the other device's value.
  const settled = (response) => { if (response.status === 409) input.blur(); };
  enqueue({ url: input.form.getAttribute("action"), fields, settled });
}

main.addEventListener("input", ({ target }) => {
  if (!target.closest(".field")) return;
  target.setAttribute("data-typed", "");
  if (target.form) target.form.hasNews = true;
  keepDraft(target);
  clearTimeout(target.pause);
  // A number is saved when it is finished, since half a year is another year.
  if (["text", "textarea"].includes(target.type)) target.pause = setTimeout(() => save(target), TYPING_PAUSE);
});

main.addEventListener("change", ({ target }) => {
  if (target.dataset.edit) {
    const fields = new FormData();
    fields.set("number", Number(target.checked));
    enqueue({ url: `${main.dataset.url}edit/${target.dataset.edit}`, fields });
  } else if (target.hasAttribute("data-view")) {
    enqueue({ view: [[target.name, target.value]] });
  } else {
    save(target);
  }
});

document.addEventListener("visibilitychange", () => document.hidden && saveTyping());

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
