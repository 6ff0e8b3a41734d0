// The service worker. It keeps the sheet and table view of each list that was opened, and the files that
// they need. The network always goes first. The server puts `SITE` in front of this file.

const FILES = `files-${SITE.version}`;
const LISTS = "lists";
const MOST_PAGES = 120;
// A page kept before an upgrade names that release's files, so a few sets of them stay.
const MOST_RELEASES = 4;
// A hall's signal can be too weak to fail. After this long, a kept copy is better than a wait.
const PATIENCE = 3000;

const LIST_HOME = /^\/(lists\/[0-9a-f-]{36}|shared\/[\w-]+)\//;
const KEPT_PAGE = new RegExp(`${LIST_HOME.source}(sheet|table)/$`);
const LEAVING = /^\/(accounts\/(sign-out|delete)|admin\/logout)\/$/;

// Rises whenever pages are forgotten, so that an answer already on its way cannot bring one back.
let era = 0;

addEventListener("install", (event) => event.waitUntil(keepFiles().then(() => skipWaiting())));

addEventListener("activate", (event) => event.waitUntil((async () => {
  const older = (await caches.keys()).filter((name) => name !== FILES && name !== LISTS);
  for (const name of older.slice(0, 1 - MOST_RELEASES)) await caches.delete(name);
  await clients.claim();
})()));

addEventListener("message", (event) => {
  const { keep = [], forget } = event.data;
  if (forget) event.waitUntil(forgetPages(""));
  const pages = keep.filter((path) => KEPT_PAGE.test(path));
  if (!pages.length) return;
  event.waitUntil((async () => {
    // Signing out can empty the files' cache and leave this worker running.
    if (!(await offlinePage())) await keepFiles();
    await Promise.allSettled(pages.map((path) => fetchAndKeep(new Request(path))));
    event.source.postMessage("kept");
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
    const answer = KEPT_PAGE.test(pathname) ? freshOrKept(event, fetchAndKeep(request), request.url) : fetch(request);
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
const kept = (address) => caches.match(address, { ignoreVary: true });

const offlinePage = () => caches.match(SITE.offline, { cacheName: FILES, ignoreVary: true });

async function freshOrKept(event, fresh, address) {
  event.waitUntil(fresh.catch(() => {}));
  const copy = await kept(address);
  if (!copy) return fresh;
  const wait = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fresh.catch(() => null), wait]);
  // A list that is not found is gone, but a file that is not found is only of an older release.
  const isAnswer = response && (event.request.mode === "navigate" ? response.status < 500 : response.ok);
  return isAnswer ? response : copy;
}

async function fetchAndKeep(request) {
  const started = era;
  const response = await fetch(request);
  const { pathname, search } = new URL(request.url);
  if (response.status === 404 && !search) await forgetPages(pathname.match(LIST_HOME)[0]);
  if (response.ok && !response.redirected && started === era) {
    const cache = await caches.open(LISTS);
    await cache.put(pathname + search, response.clone());
    for (const oldest of (await cache.keys()).slice(0, -MOST_PAGES)) await cache.delete(oldest);
  }
  return response;
}

async function forgetPages(home) {
  era += 1;
  if (!home) return caches.delete(LISTS);
  const cache = await caches.open(LISTS);
  for (const page of await cache.keys()) if (new URL(page.url).pathname.startsWith(home)) await cache.delete(page);
}
