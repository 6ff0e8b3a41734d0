// Comforts for the game editor. Every form works without them.

// A block marked "field=value" shows only while that field has that value.
function showWhatApplies() {
  for (const block of document.querySelectorAll("[data-shown-when]")) {
    const [name, value] = block.dataset.shownWhen.split("=");
    const field = block.closest("form").elements[name];
    block.hidden = Boolean(field) && field.value !== value && !block.querySelector(".error");
  }
}
showWhatApplies();
document.addEventListener("input", showWhatApplies);

// A link to a gap lands in its field, even one that is folded away.
function goToAnchor() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target?.closest("form")) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  (target.querySelector("input") ?? target).focus();
}
goToAnchor();
addEventListener("hashchange", goToAnchor);

// A preview that came between the two halves of a double tap on Save would make the second count afresh.
let isSent = false;
document.addEventListener("input", () => { isSent = false; }, true);
document.addEventListener("submit", () => {
  isSent = true;
  for (const preview of document.querySelectorAll("[hx-post]")) htmx.trigger(preview, "htmx:abort");
});
document.addEventListener("htmx:beforeRequest", (event) => { if (isSent) event.preventDefault(); });

// Leaving with unsaved typing asks first.
for (const form of document.querySelectorAll("form[data-guarded]")) {
  let isUnsaved = "unsaved" in form.dataset;
  form.addEventListener("input", () => { isUnsaved = true; });
  form.addEventListener("submit", () => { isUnsaved = false; });
  addEventListener("beforeunload", (event) => { if (isUnsaved) event.preventDefault(); });
}
