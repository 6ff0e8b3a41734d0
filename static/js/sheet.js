// Only a script can open the print dialog, so the button waits for one.
const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => print());

// A page's margin can show a property, but no element.
const title = [...document.querySelector(".sheet h1").textContent].slice(0, 60).join("");
document.documentElement.style.setProperty("--sheet-title", `"${CSS.escape(title)}"`);
