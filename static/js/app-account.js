// What is on the device belongs to the account that is signed in, and goes when that sign-in has ended.
// A guest's things become the account's when they sign in. The stores import this, so it runs before any is read.

const HOLDER = "account";
const DROPPED = "dropped";
const PRIVATE = /^(outbox|table):/;
const UNSENT = /^(outbox:|table:result:)/;

// The server changes the cookie with its first answer after a sign-in has begun or ended, whichever tab asked.
export const signedIn = () => document.cookie.match(/(?:^|; )armybuilder_account=([^;]+)/)?.[1] ?? "";

let own = signedIn(); // The account that this page was opened for.
let isLeaving = false;
let isUnnoted = false; // There was no room to note the holder, so only this page knows that there was one.
export let wasCleared = false;

// True in a page that has outlived its sign-in. It must store nothing more.
export const isOver = () => Boolean(own) && own !== signedIn();

// Null where the browser refuses storage.
export function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const dropped = () => Number(stored((storage) => storage.getItem(DROPPED)));
export const forgetDropped = () => stored((storage) => storage.removeItem(DROPPED));

// Only a count is kept, since the next person at this browser may read it.
export function noteDropped(count) {
  if (count) stored((storage) => storage.setItem(DROPPED, dropped() + count));
  dispatchEvent(new Event("changes-dropped"));
}

export function removeKeys(isUnwanted) {
  const keys = stored(Object.keys)?.filter(isUnwanted) ?? [];
  for (const key of keys) localStorage.removeItem(key);
  return keys;
}

// All of them, or those under one list's address.
export async function forgetPages(home = "") {
  navigator.serviceWorker?.controller?.postMessage({ forget: home || true });
  try {
    if (!home) return await caches.delete("lists");
    const cache = await caches.open("lists");
    for (const page of await cache.keys()) if (new URL(page.url).pathname.startsWith(home)) await cache.delete(page);
  } catch { /* A plain-http page has no such store. */ }
}

export async function checkAccount() {
  const [now, holder] = [signedIn(), stored((storage) => storage.getItem(HOLDER))];
  const hasEnded = Boolean(holder) && holder !== now;
  let forgetting;
  if (hasEnded || (isOver() && isUnnoted && !isLeaving)) {
    wasCleared = true;
    forgetting = forgetPages();
    noteDropped(removeKeys((key) => PRIVATE.test(key)).filter((key) => UNSENT.test(key)).length);
  }
  if (hasEnded || isOver()) stored(() => sessionStorage.clear()); // Each tab has its own.
  if (now !== (holder ?? "")) stored((storage) => (now ? storage.setItem(HOLDER, now) : storage.removeItem(HOLDER)));
  isUnnoted = Boolean(now) && stored((storage) => storage.getItem(HOLDER)) !== now;
  own ||= now;
  if (isLeaving || !(isOver() || (hasEnded && document.getElementById("saved-copy")))) return;
  isLeaving = true;
  dispatchEvent(new Event("sign-in-ended"));
  await forgetting;
  // A list on the screen goes too. Any other page may have a form that is half filled in.
  if (document.querySelector("meta[name=list-home], #kept")) location.reload();
}

checkAccount();
new PerformanceObserver(checkAccount).observe({ type: "resource" }); // After any request of this page's.
for (const event of ["pageshow", "storage", "visibilitychange"]) addEventListener(event, checkAccount);
