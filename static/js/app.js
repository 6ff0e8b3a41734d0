// Installs the service worker, has it keep the open list for the table, and forgets all on signing out.
import { checkAccount, dropped, forgetDropped, forgetPages, removeKeys, signedIn, stored, wasCleared } from "./app-account.js";
import { ageOf } from "./app-age.js";
import { sendResults } from "./table/results.js";

const LEAVING = /^\/accounts\/(sign-out|delete)\/$/;
const EDITING_PAUSE = 2500;

const here = location.pathname + location.search;
const home = document.querySelector("meta[name=list-home]")?.content;
// Browsers offer workers only to https pages and to localhost.
const workers = navigator.serviceWorker;
const copyAge = document.querySelector("#saved-copy time"); // The worker has put it there.

// Not every browser obeys the Clear-Site-Data header that the server answers with.
document.addEventListener("submit", ({ target }) => {
  if (target.method !== "post" || !LEAVING.test(new URL(target.action).pathname)) return;
  // An account's deletion may yet be refused, for its password. If it is not, the next page clears the device.
  if (signedIn() && target.action.endsWith("/delete/")) return;
  forgetPages();
  removeKeys((key) => key.startsWith("table:") || (key.startsWith("outbox:") && !signedIn()));
});

function showDropped() {
  document.getElementById("dropped")?.remove();
  const count = dropped();
  if (!count) return;
  const notice = Object.assign(document.createElement("p"), { id: "dropped", className: "toast is-refusal", role: "alert" });
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "OK" });
  button.onclick = () => {
    forgetDropped();
    notice.remove();
  };
  const what = count === 1 ? "1 change had not been saved, and was" : `${count} changes had not been saved, and were`;
  notice.append(`${what} removed from this device when the last sign-in ended. `, button);
  document.body.append(notice);
}
showDropped();
addEventListener("changes-dropped", showDropped);

// Otherwise Safari drops a site's storage after seven days without a visit, and any browser may when it is short
// of room. Firefox asks the player, so this waits until they have something to lose, and is once for a tab.
function askToKeep() {
  if (stored(() => sessionStorage.getItem("asked-to-keep"))) return;
  stored(() => sessionStorage.setItem("asked-to-keep", "1"));
  navigator.storage?.persist?.().catch(() => {});
}
if (home && here.startsWith(home) && location.pathname !== home) askToKeep();
addEventListener("edit-stored", askToKeep);

let pause;
async function keep() {
  clearTimeout(pause);
  pause = null;
  // A page that came through the worker has been kept already. A new worker also controls pages that did not.
  const isKept = workers.controller && performance.getEntriesByType("navigation")[0]?.workerStart > 0 && !wasCleared;
  const pages = [`${home}table/`, `${home}sheet/`].filter((path) => !(isKept && path === here));
  (await workers.ready).active.postMessage({ keep: pages });
}

if (workers) {
  workers.register(document.querySelector("meta[name=worker]").content).catch(() => {});
  workers.addEventListener("message", ({ data }) => {
    checkAccount();
    if (copyAge && data.gone !== undefined && here.startsWith(data.gone)) location.reload();
  });
  if (home) {
    keep();
    // The builder announces each saved edit. The copy follows once the edits pause, or the page is left.
    document.body.addEventListener("list-changed", () => {
      clearTimeout(pause);
      pause = setTimeout(keep, EDITING_PAUSE);
    });
    document.addEventListener("visibilitychange", () => { if (pause) keep(); });
  }
}

if (copyAge) {
  // A game lasts for hours.
  setInterval(() => { copyAge.textContent = ageOf(Date.parse(copyAge.dateTime)); }, 30_000);
  addEventListener("online", keep);
}

// A game that ended with no signal.
sendResults();
addEventListener("online", sendResults);
