// The form of an event works without this.

// A new event starts in the organiser's own time zone. Browsers may know a zone by an older name than ours.
const zones = document.getElementById("id_time_zone");
if (!zones.querySelector("[selected]")) {
  const spelt = (timeZone) => {
    try {
      return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
    } catch {
      return "";
    }
  };
  const own = spelt(undefined);
  const names = [...zones.options].map(({ value }) => value);
  zones.value = names.find((name) => name === own) ?? names.find((name) => spelt(name) === own) ?? "UTC";
}

// In the search box, Enter must not save the event.
document.getElementById("find").addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault();
});

// What is ticked while a search is on its way is not in its answer.
const bans = document.getElementById("bans");
const ticked = () => [...bans.querySelectorAll(":checked")].map(({ value }) => value).join("\n");
let sent;
document.addEventListener("htmx:beforeSend", () => { sent = ticked(); });
bans.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (ticked() === sent) return;
  detail.shouldSwap = false;
  setTimeout(() => document.getElementById("find").dispatchEvent(new Event("search")));
});
