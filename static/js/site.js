// Small comforts for every page. Nothing here is needed for a form to work.

const lostRequest = document.getElementById("lost-request");
const NOT_LOADED = lostRequest.textContent;
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail }) => {
    const isUnsaved = detail.xhr?.status === 503 && detail.requestConfig?.verb === "post";
    lostRequest.textContent = isUnsaved ? "The server could not save that just now. Leave this page open, and try again." : NOT_LOADED;
    lostRequest.hidden = false;
  });
}
document.addEventListener("htmx:afterSwap", () => { lostRequest.hidden = true; });

// Filters live in the address, and empty ones would only clutter it.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get") return;
  for (const [name, value] of [...detail.formData]) if (value === "") detail.formData.delete(name);
});

// The server does a form once however often it is sent. But a double tap's second half can land on the next
// page, where another list's Delete has moved under the finger.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.type === "submit" && button.form?.elements["form-key"]) event.preventDefault();
});

// A player who has come back to a page means its forms afresh, as when making a second copy.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (const field of document.getElementsByName("form-key")) field.value = key;
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) if (menu !== except) menu.open = false;
}

document.addEventListener("click", async ({ target }) => {
  closeMenus(target.closest("a") ? null : target.closest(".menu"));
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Browsers keep the clipboard from plain-http pages, such as a laptop's at a club.
  await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
  button.textContent = "Copied";
});

document.addEventListener("keydown", (event) => {
  const menu = event.key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  event.preventDefault();
  closeMenus();
  menu.querySelector("summary").focus();
});

// On a slow connection, a player types in a search box before the script that searches has come.
addEventListener("load", () => {
  for (const box of document.querySelectorAll("input[type=search]")) {
    if (box.value !== box.defaultValue) box.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
