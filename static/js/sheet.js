// Only a script can open the print dialog, so the button waits for one.
const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => print());
