// How old a saved page is. The server puts this in front of the service worker too, less its exports.

export function ageOf(time) {
  const minutes = Math.floor((Date.now() - time) / 60000);
  if (!(minutes >= 1)) return "less than a minute ago";
  const [size, unit] = minutes < 120 ? [1, "minute"] : minutes < 2880 ? [60, "hour"] : [1440, "day"];
  return new Intl.RelativeTimeFormat("en").format(-Math.floor(minutes / size), unit);
}

// By the device's own clock. A page that an earlier release saved has only the server's.
export const savedAt = (response) => Number(response.headers.get("Saved-At")) || Date.parse(response.headers.get("Date"));
