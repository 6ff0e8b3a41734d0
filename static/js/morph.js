// hx-swap="morph": makes the page match new HTML by changing only what differs, so that scroll, focus, open
// panels and half-typed text all stay where they are.
//
// data-digest  names what a piece shows. Each request tells the server which pieces the page has.
// data-same    stands in an answer for such a piece, which the server then need not send.
// data-keep    marks an element that something else fills.

const MOST_DIGESTS = 600; // Proxies refuse a header of over 8 KB.

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",

  onEvent(name, { detail }) {
    if (name !== "htmx:beforeSend") return;
    const untouched = [...pieces(detail.target)].filter(([, piece]) => !piece.querySelector("[data-typed]"));
    const digests = untouched.map(([digest]) => digest).slice(0, MOST_DIGESTS);
    if (digests.length) detail.xhr.setRequestHeader("List-Has", digests.join(" "));
  },

  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const had = pieces(target);
    for (const stub of fragment.querySelectorAll("[data-same]")) stub.id = idOf(had.get(stub.dataset.same) ?? stub);
    keepingFocus(() => {
      update(target, fragment.firstElementChild);
      // These came inside something new, and so met no old element.
      for (const stub of target.querySelectorAll("[data-same]")) stub.replaceWith(had.get(stub.dataset.same) ?? "");
      untick(target);
    });
    return [target];
  },
});

const pieces = (root) => new Map([...root.querySelectorAll("[data-digest]")].map((piece) => [piece.dataset.digest, piece]));

// If the change moves, removes or hides what has the focus, the nearest thing to it takes over.
export function keepingFocus(change) {
  const focused = document.activeElement;
  const above = [];
  for (let element = focused?.parentElement; element; element = element.parentElement) above.push(element);
  change();
  if (!focused || focused === document.body) return;
  const heirs = above.map((element) => element.querySelector(":scope > summary") ?? element);
  for (const heir of [focused, document.getElementById(idOf(focused)), ...heirs]) {
    if (!heir?.isConnected || !heir.getClientRects().length) continue;
    heir.focus({ preventScroll: true });
    if (document.activeElement === heir) return;
  }
}

// A tap ticks a box before the server has agreed.
export function untick(root) {
  for (const box of root.querySelectorAll("[type=checkbox], [type=radio]")) box.checked = box.defaultChecked;
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (fresh.matches("[data-same], [data-keep], noscript") || isBeingTyped(old)) return;
  const chosen = old.matches("select[data-typed=new]") && [...fresh.options].find(({ value }) => value === old.value);
  const { value } = chosen || fresh;
  updateAttributes(old, fresh);
  if (chosen) old.dataset.typed = "new";
  updateChildren(old, fresh);
  if (old.matches("input, select, textarea") && old.value !== value) old.value = value;
}

function isBeingTyped(element) {
  if (element.matches("[data-whole]")) return Boolean(element.querySelector("[data-typed=new]"));
  const input = element.matches(".field") && element.querySelector("input:not([type=hidden]), textarea");
  if (!input) return false;
  // Saving trims text, which must not eat the space that the player has just typed.
  const hasCaret = input.matches('[data-saves] [data-typed="sent"]:focus:not([type=number])');
  return hasCaret || input.dataset.typed === "new";
}

function updateAttributes(old, fresh) {
  // Whether a fold is open, and which panel covers a phone's list, are the player's choice.
  const isOurs = (name) => name !== "data-show" && !(name === "open" && old.matches("details"));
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
    const node = match && (match.nodeName === child.nodeName || child.dataset?.same) ? match : child;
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
