// Makes the page match new HTML by changing only what differs, so that scroll, focus, open panels and
// half-typed text all stay where they are.

export function parse(html) {
  // Parsed as a page with scripts on, so that what is inside <noscript> stays inert.
  const range = document.createRange();
  range.selectNodeContents(document.body);
  return range.createContextualFragment(html);
}

export function morph(old, fresh) {
  const focused = document.activeElement;
  const above = [];
  for (let element = focused?.parentElement; element; element = element.parentElement) above.push(element);
  update(old, fresh);
  if (!focused || document.activeElement === focused) return;
  // What had the focus was moved, redrawn elsewhere or removed. The nearest thing to it takes over.
  const heir = (focused.id && document.getElementById(focused.id))
    || above.find((element) => element.isConnected && element.hasAttribute("tabindex"));
  heir?.focus({ preventScroll: true });
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (isBeingTyped(old)) return;
  if (old.hasAttribute("data-advice")) return; // Filled in by its own request.
  updateAttributes(old, fresh);
  const { value } = fresh;
  updateChildren(old, fresh);
  if (old.matches("[type=checkbox], [type=radio]")) old.checked = fresh.hasAttribute("checked");
  else if (old.matches("input, select, textarea") && old.value !== value) old.value = value;
}

function isBeingTyped(element) {
  if (!element.matches(".field")) return false;
  const input = element.querySelector("input:not([type=hidden]), textarea, select");
  // Saving trims text, which must not eat the space that the player has just typed.
  const hasCaret = input === document.activeElement && ["text", "textarea"].includes(input.type);
  return hasCaret || Boolean(input?.hasAttribute("data-typed"));
}

function updateAttributes(old, fresh) {
  // Whether a fold is open is the player's choice.
  const isOurs = (name) => !(name === "open" && old.matches("details"));
  for (const { name } of [...old.attributes]) if (isOurs(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (isOurs(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
}

// Not `.id`, which on a form is the field of that name.
const idOf = (node) => node.getAttribute?.("id") ?? "";

function updateChildren(old, fresh) {
  const wanted = new Set([...fresh.children].map(idOf));
  const named = new Map();
  const unnamed = [];
  for (const child of [...old.childNodes]) {
    if (!idOf(child)) unnamed.push(child);
    else if (wanted.has(idOf(child))) named.set(idOf(child), child);
    else child.remove();
  }
  const pairs = [...fresh.childNodes].map((child) => {
    if (idOf(child)) return [named.get(idOf(child)), child];
    const place = unnamed.findIndex((each) => each.nodeName === child.nodeName && each.className === child.className);
    return [place < 0 ? undefined : unnamed.splice(place, 1)[0], child];
  });
  for (const child of unnamed) child.remove();
  let cursor = old.firstChild;
  for (const [match, child] of pairs) {
    const node = match?.nodeName === child.nodeName ? match : child;
    if (match && node !== match) {
      if (match === cursor) cursor = cursor.nextSibling;
      match.remove();
    }
    // Text moves around an element, and never the element around text: a moved element loses its scroll.
    while (node === match && node.nodeType === Node.ELEMENT_NODE && cursor && cursor.nodeType !== Node.ELEMENT_NODE) {
      const text = cursor;
      cursor = cursor.nextSibling;
      old.append(text);
    }
    if (node === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(node, cursor);
    if (node === match) update(match, child);
  }
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, fragment.firstElementChild);
    return [target];
  },
});
