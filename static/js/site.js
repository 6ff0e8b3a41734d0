// Small comforts for every page. Nothing here is needed for a form to work.

const lostRequest = document.getElementById("lost-request");
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => { lostRequest.hidden = false; });
}
document.addEventListener("htmx:afterSwap", () => { lostRequest.hidden = true; });

// Filters live in the address, and empty ones would only clutter it.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get") return;
  for (const [name, value] of [...detail.formData]) if (value === "") detail.formData.delete(name);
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
