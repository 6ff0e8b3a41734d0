// Keeps what is typed into a long form until it is sent, through other panels and reloads. Only for a form that
// adds something: an old draft of a change could overwrite another device's.

const isKept = (input) => input.id && input.closest("[data-keeps-typing]");
const keyOf = (input) => `${location.pathname}#${input.id}`;

// A browser may refuse storage, and the form still works without it.
function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export function keepDraft(input) {
  if (isKept(input)) stored((drafts) => drafts.setItem(keyOf(input), input.value));
}

export function forgetDraft(input) {
  stored((drafts) => drafts.removeItem(keyOf(input)));
}

export function restoreDrafts(root) {
  for (const input of root.querySelectorAll("[data-keeps-typing] :is(input, select, textarea)[id]:not([data-typed])")) {
    const draft = stored((drafts) => drafts.getItem(keyOf(input)));
    if (draft === null) continue;
    input.value = draft;
    input.setAttribute("data-typed", "");
    for (let fold = input.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }
}
