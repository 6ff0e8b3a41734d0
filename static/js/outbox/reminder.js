// Outside the builder, says that a list on this page has edits that are still on the device.
import { allEdits } from "./store.js";

// Signing out clears the device, so that page hears of them too.
const isHere = (list) => location.pathname.startsWith(list)
  || document.querySelector(`a[href="${CSS.escape(list)}"], form[action$="/sign-out/"]`);
const edit = !document.getElementById("outbox") && allEdits().find((each) => !each.refusal && isHere(each.list));

if (edit) {
  const link = Object.assign(document.createElement("a"), { href: edit.list, textContent: "Open the list to save them" });
  const note = Object.assign(document.createElement("p"), { id: "unsent-reminder", className: "callout is-problem", role: "alert" });
  note.append(`Changes to “${edit.name}” are not saved yet, and are on this device only. `, link);
  document.getElementById("main")?.prepend(note);
}
