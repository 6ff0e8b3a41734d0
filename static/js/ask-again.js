// The server was busy. A form that the page carries goes again by itself, and any other at a tap.

for (const part of document.querySelectorAll("[data-with-script]")) part.hidden = false;
document.querySelector("[data-reload]")?.addEventListener("click", () => location.reload());

const form = document.querySelector("form[data-again-in]");
if (form) {
  // A field named "submit" would hide the form's own method.
  const timer = setTimeout(() => HTMLFormElement.prototype.submit.call(form), form.dataset.againIn * 1000);
  form.addEventListener("submit", () => clearTimeout(timer));
}
