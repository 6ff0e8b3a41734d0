// The page that stands in for any other when there is no signal. It lists what the worker has kept.

const cache = await caches.open("lists");
const tables = (await cache.keys()).filter((page) => page.url.endsWith("/table/")).reverse();
document.getElementById("none-kept").hidden = tables.length > 0;

for (const page of tables) {
  const html = await (await cache.match(page, { ignoreVary: true })).text();
  const { title, about } = new DOMParser().parseFromString(html, "text/html").getElementById("main").dataset;
  const row = document.getElementById("kept-row").content.cloneNode(true);
  row.querySelector("a").href = page.url;
  row.querySelector("strong").textContent = title;
  row.querySelector("small").textContent = about;
  document.getElementById("kept").append(row);
  // Only the bare address leads here: from an opponent's copy, it would open the owner's.
  if (location.href.startsWith(page.url.replace(/table\/$/, "")) && !location.search.includes("copy=")) {
    Object.assign(document.getElementById("this-list"), { href: page.url, hidden: false });
  }
}

// A weak signal comes and goes, and a reload for nothing would swallow the player's tap on a list.
addEventListener("online", async () => {
  const answer = await fetch("/healthz").catch(() => null);
  if (answer?.ok && location.pathname !== "/offline/") location.reload();
});
