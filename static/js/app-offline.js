// The page that stands in for any other when there is no signal.
import { savedLists } from "./app-saved.js";

// A weak signal comes and goes, and a reload for nothing would swallow the player's tap on a list.
addEventListener("online", async () => {
  const answer = await fetch("/healthz?reading").catch(() => null);
  if (answer?.ok && location.pathname !== "/offline/") location.reload();
});

const open = (await savedLists()).find(({ home, address }) => location.pathname.startsWith(home) && address.endsWith("/table/"));
// Only the bare address leads here: from an opponent's copy, it would open the owner's.
if (open && !location.search.includes("copy=")) Object.assign(document.getElementById("this-list"), { href: open.address, hidden: false });
