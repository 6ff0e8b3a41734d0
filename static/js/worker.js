// The service worker. It keeps the sheet and table view of each list that was opened, and the files that
// they need. The network always goes first. The server puts `SITE` and app-age.js in front of this file.

const FILES = `files-${SITE.version}`;
const LISTS = "lists";
const MOST_PAGES = 120;
// A page kept before an upgrade names that release's files, so a few sets of them stay.
const MOST_RELEASES = 4;
// A hall's signal can be too weak to fail. After this long, a kept copy is better than a wait.
const PATIENCE = 3000;

const LIST_HOME = /^\/(lists\/[0-9a-f-]{36}|shared\/[\w-]+)\//;
const KEPT_PAGE = new RegExp(`${LIST_HOME.source}(sheet|table)/$`);
const LEAVING = /^\/(accounts\/sign-out|admin\/logout)\/$/;

// How often the pages of each list, and "" for all, were forgotten. An answer already on its way must not bring one back.
const eras = new Map();
const eraOf = (home) => (eras.get("") ?? 0) + (eras.get(home) ?? 0);
const saving = new Set();

// With no room it starts all the same, to say that nothing is saved, and to save once there is room.
addEventListener("install", (event) => event.waitUntil((async () => {
  await keepFiles().catch((error) => { if (error.name !== "QuotaExceededError") throw error; });
  await skipWaiting();
})()));

addEventListener("activate", (event) => event.waitUntil((async () => {
  const older = (await caches.keys()).filter((name) => name !== FILES && name !== LISTS);
  for (const name of older.slice(0, 1 - MOST_RELEASES)) await caches.delete(name);
  await clients.claim();
})()));

addEventListener("message", (event) => {
  const { keep = [], forget } = event.data;
  if (forget) event.waitUntil(forgetPages(forget === true ? "" : forget));
  const pages = keep.filter((path) => KEPT_PAGE.test(path));
  if (!pages.length) return;
  event.waitUntil((async () => {
    // Signing out can empty the files' cache and leave this worker running.
    if (!(await offlinePage())) await keepFiles().catch(() => {});
    const tries = await Promise.allSettled(pages.map((path) => ask(event, new Request(path))));
    await Promise.all(saving);
    event.source.postMessage({ hasTried: tries.every(({ value }) => value?.ok) });
  })());
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.method === "POST") {
    const home = pathname.match(LIST_HOME)?.[0];
    if (LEAVING.test(pathname)) event.waitUntil(forgetPages(""));
    if (pathname === `${home}delete/`) event.waitUntil(forgetPages(home));
  } else if (request.mode === "navigate") {
    const fresh = ask(event, request);
    const answer = KEPT_PAGE.test(pathname) ? freshOrKept(event, fresh, request.url) : fresh;
    event.respondWith(answer.catch(async () => (await offlinePage()) ?? Response.error()));
  } else if (pathname.startsWith("/static/")) {
    event.respondWith(freshOrKept(event, fetch(request), pathname));
  }
});

async function keepFiles() {
  const requests = [SITE.offline, ...SITE.files].map((path) => new Request(path, { cache: "no-cache" }));
  await (await caches.open(FILES)).addAll(requests);
}

// The query is part of the address, so an opponent's copy is never answered with the owner's.
const kept = (address, cacheName) => caches.match(address, { cacheName, ignoreVary: true }).catch(() => null);

const offlinePage = () => kept(SITE.offline, FILES);

async function freshOrKept(event, fresh, address) {
  event.waitUntil(fresh.catch(() => {}));
  const wait = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fresh.catch(() => null), wait]);
  const isPage = event.request.mode === "navigate";
  // A list that is not found is gone, but a file that is not found is only of an older release.
  if (response && (isPage ? response.status < 500 : response.ok)) return response;
  const copy = await kept(address);
  if (!copy) return fresh;
  const why = response ? "The site has a problem." : response === null ? "No signal." : "The signal is slow.";
  return isPage ? labelled(copy, why) : copy;
}

// In the page itself, so that it is there before any script is.
async function labelled(copy, why) {
  const time = new Date(savedAt(copy) || Date.now());
  const age = `<time datetime="${time.toISOString()}">${ageOf(time)}</time>`;
  const words = `${why} <b>This is a saved copy</b> from ${age}, and the list may have changed.`;
  const label = `<p id="saved-copy" class="callout">${words} <a href="">Try again</a></p>`;
  return new Response((await copy.text()).replace(/<main\b[^>]*>/, (main) => main + label), { headers: copy.headers });
}

// Gives the server's answer, having learnt from it what to keep and what to forget.
async function ask(event, request) {
  const { pathname, search } = new URL(request.url);
  const home = pathname.match(LIST_HOME)?.[0];
  const [isKept, era] = [KEPT_PAGE.test(pathname), eraOf(home)];
  // Back would otherwise be answered from the browser's own cache, and pass for news.
  const response = await fetch(request, isKept ? { cache: "no-store" } : undefined);
  if (response.headers.has("Sign-In-Ended")) await announceGone("");
  else if (home && response.status === 404) {
    // Any other address may be mistyped, or name a version that there never was.
    if (isKept && (!search || home.startsWith("/shared/"))) await announceGone(home);
    else event.waitUntil(ask(event, new Request(`${home}table/`)).catch(() => {}));
  } else if (isKept && response.ok && !response.redirected) {
    // The answer never waits for this, and is as good if there is no room.
    const done = save(pathname + search, response.clone(), () => eraOf(home) === era).catch(() => {});
    saving.add(done);
    event.waitUntil(done.then(() => saving.delete(done)));
  }
  return response;
}

async function save(address, response, isWanted) {
  const headers = new Headers(response.headers);
  headers.set("Saved-At", Date.now());
  for (const name of ["Content-Length", "Content-Encoding"]) headers.delete(name);
  const page = new Response(await response.arrayBuffer(), { headers });
  const cache = await caches.open(LISTS);
  if (!isWanted()) return;
  await cache.put(address, page);
  if (!isWanted()) await cache.delete(address, { ignoreVary: true });
  for (const oldest of (await cache.keys()).slice(0, -MOST_PAGES)) await cache.delete(oldest);
}

// A copy of it may be on the screen.
async function announceGone(home) {
  await forgetPages(home);
  for (const client of await clients.matchAll()) client.postMessage({ gone: home });
}

async function forgetPages(home) {
  eras.set(home, (eras.get(home) ?? 0) + 1);
  try {
    if (!home) return await caches.delete(LISTS);
    const cache = await caches.open(LISTS);
    for (const page of await cache.keys()) if (new URL(page.url).pathname.startsWith(home)) await cache.delete(page);
  } catch { /* Where storage is off, nothing was kept. */ }
}
