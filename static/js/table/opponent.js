// The opponent's list. The server draws it, without secret notes, and it is kept on the device for the game.
import { ageOf, savedAt } from "../app-age.js";
import { byId, say } from "./drawing.js";
import { forgetSide, HOME, redraw } from "./game.js";
import { go, showAgain } from "./panes.js";
import { post, REFUSED } from "./post.js";
import { canScan, scan } from "./scanning.js";
import { Side, sides } from "./side.js";
import { keys, read, whenAnotherTabWrites, write } from "./storage.js";

const KEY = `${HOME}opponent`;
const WAITING = `${HOME}waiting`; // What was given with no signal.
const READING_TIME = 60_000; // A large game may have to be loaded first.
const RETRY = 20_000;
const form = byId("opponent-form");
const field = byId("their-text");
let mounted, retry, isAsking;

const sideIn = (html) => new DOMParser().parseFromString(html, "text/html").querySelector(".side");
const homeIn = (text) => text.match(/\/shared\/[\w-]+/)?.[0];
const theirLink = () => sides.theirs?.root.dataset.link;

function tell(words, isProblem = false) {
  Object.assign(byId("their-news"), { textContent: words, hidden: !words });
  byId("their-news").classList.toggle("is-problem", isProblem);
}

function mount(html) {
  mounted = html;
  delete sides.theirs;
  const root = typeof html === "string" && sideIn(html);
  byId("theirs").replaceChildren(root || "");
  if (root) {
    // Both armies may have one rule, or even be copies of one list.
    for (const name of ["id", "popovertarget", "aria-labelledby"]) {
      for (const each of root.querySelectorAll(`[${name}]`)) each.setAttribute(name, `their-${each.getAttribute(name)}`);
    }
    for (const link of root.querySelectorAll("a[href^='#unit-']")) link.setAttribute("href", `#their-${link.hash.slice(1)}`);
    // The file of symbols has another address after each upgrade.
    for (const use of root.querySelectorAll("use")) {
      use.setAttribute("href", use.getAttribute("href").replace(/^[^#]*/, byId("main").dataset.symbols));
    }
    if (root.dataset.saved) {
      const textContent = `Their list is a saved copy from ${ageOf(Number(root.dataset.saved))}, and may have changed.`;
      root.prepend(Object.assign(document.createElement("p"), { className: "callout", textContent }));
    }
    sides.theirs = new Side("theirs", root);
  }
  byId("their-tools").hidden = !root;
  byId("refresh-theirs").hidden = !theirLink();
  redraw();
  showAgain();
}

function keep(html) {
  if (write(KEY, html)) return true;
  // The opponents of other lists' unfinished games make room.
  for (const key of keys()) if (key.endsWith("/opponent")) write(key, null);
  return write(KEY, html);
}

export function removeOpponent() {
  write(KEY, null);
  write(WAITING, null);
  forgetSide("theirs");
  mount(null);
}

// A shared list that this device has opened needs no signal.
async function keptPage(text) {
  const home = homeIn(text);
  const page = home && (await globalThis.caches?.match(`${home}/table/`, { ignoreVary: true }));
  const root = page && sideIn(await page.text());
  const link = root?.querySelector("a[href$='/play/']");
  if (link) Object.assign(link, { href: "#opponent", textContent: "Change their list" });
  if (link) root.dataset.saved = savedAt(page);
  return link && root.outerHTML;
}

async function add(text) {
  if (isAsking) return;
  isAsking = true;
  clearTimeout(retry);
  tell("Reading their list…");
  const { status, text: answer } = await post(form.action, { text }, READING_TIME);
  const isUnanswered = status === 0 || status > 500;
  const html = status === 200 ? answer : isUnanswered && (await keptPage(text));
  isAsking = false;
  write(WAITING, !html && isUnanswered ? text : null);
  if (html && sideIn(html)) return take(html);
  // The link may be revoked, and the worker then drops its copy.
  if (status === REFUSED && homeIn(text)) navigator.serviceWorker?.controller?.postMessage({ keep: [`${homeIn(text)}/table/`] });
  if (isUnanswered) {
    retry = setTimeout(addWaiting, RETRY);
    return tell("There is no signal. Their list will be added as soon as there is one.");
  }
  const causes = { [REFUSED]: answer, 413: "That text is too long for a list.", 429: "That is too many tries. Wait a few minutes." };
  tell(causes[status] ?? "That did not work. Reload the page, and try again.", true);
}

function take(html) {
  const { link } = sideIn(html).dataset;
  if (!link || link !== theirLink()) forgetSide("theirs");
  const isKept = keep(html);
  const isLooking = !byId("opponent").hidden;
  mount(html);
  field.value = "";
  tell("");
  if (isLooking) go(sides.theirs.army.id, { isStep: false });
  if (!isKept) say("This browser has no room to keep their list, so a reload will lose it.");
  else if (!isLooking) say("Your opponent's list has arrived.");
}

function addWaiting() {
  const text = read(WAITING);
  if (typeof text !== "string") return;
  field.value ||= text;
  add(text);
}

// "Play against this list" leads here. It never replaces another opponent unasked.
export function takeInvitation() {
  // A share link's token, or the path of an event's list.
  const [, token, path] = location.hash.match(/^#against=(?:([\w-]+)|(\/events\/[\w/-]+))$/) ?? [];
  if (!token && !path) return addWaiting();
  field.value = location.origin + (path ?? `/shared/${token}/sheet/`);
  go("opponent", { isStep: false });
  if (!sides.theirs || field.value.endsWith(theirLink())) add(field.value);
  else tell(`You are playing against ${sides.theirs.facts.title}. Add this list to replace it.`);
}

export function startOpponent() {
  try {
    mount(read(KEY));
  } catch {
    mount(null); // What is stored is damaged, and the player's own army must still open.
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    add(field.value);
  };
  byId("refresh-theirs").onclick = () => add(theirLink());
  byId("remove-theirs").onclick = () => {
    removeOpponent();
    byId("opponent-title").focus();
    tell("Their list is removed.");
  };
  byId("make-code")?.addEventListener("click", async ({ target }) => {
    const { status, text } = await post(target.dataset.address, {});
    if (status !== 200) return say(status === REFUSED ? text : "Making your code needs a signal.");
    byId("my-code").innerHTML = text;
    byId("my-code").scrollIntoView({ block: "center" });
    document.body.dispatchEvent(new Event("list-changed")); // The kept page then has the code too.
  });
  canScan().then((can) => {
    byId("scan").hidden = !can;
    byId("own-camera").hidden = can;
  });
  byId("scan").onclick = async () => {
    try {
      const text = await scan(byId("camera"), byId("scan"));
      if (text) add((field.value = text));
    } catch {
      byId("own-camera").hidden = false;
      tell("The camera did not open. Allow it for this site, or paste their link.", true);
    }
  };
  addEventListener("online", addWaiting);
  whenAnotherTabWrites(() => read(KEY) === mounted || mount(read(KEY)));
}
