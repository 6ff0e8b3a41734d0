// What the table view keeps on the device. Every key starts with "table:", and signing out clears those.
import { isOver } from "../app-account.js";

export function read(key) {
  try {
    return JSON.parse(localStorage.getItem(`table:${key}`));
  } catch {
    return null;
  }
}

// False where storage is full or off.
export function write(key, value) {
  if (isOver()) return false;
  try {
    if (value === null) localStorage.removeItem(`table:${key}`);
    else localStorage.setItem(`table:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith("table:")).map((key) => key.slice("table:".length));
  } catch {
    return [];
  }
}

export function whenAnotherTabWrites(handle) {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith("table:")) && handle());
}

// Not randomUUID, which a plain-http page lacks.
export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
