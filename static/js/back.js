// On a phone, Back closes the panel that covers the list. The builder takes a second history entry to catch it.

const hasSpareEntry = () => history.state?.isSpare === true;

export function showAddress(address, isCovered) {
  if (!isCovered || hasSpareEntry()) return history.replaceState(history.state, "", address);
  // Coming back to the first entry must leave the list where the player has scrolled it since.
  history.scrollRestoration = "manual";
  history.replaceState({ isUnder: true }, "");
  history.pushState({ isSpare: true }, "", address);
  history.scrollRestoration = "auto";
}

export function whenBack(isCovered, uncover) {
  addEventListener("popstate", () => {
    // A link to a place on the page fires this too, on an entry of its own that has no state.
    if (!history.state?.isUnder) return;
    history.replaceState(null, "");
    setTimeout(() => { history.scrollRestoration = "auto"; });
    // With no panel to close, the player means to leave the builder.
    if (isCovered()) uncover();
    else history.back();
  });
}
