// Entries in localStorage, each as `{version, value}` under its own key, so that damage to one spares the
// rest. Every read goes to the browser, so that two tabs add to one record instead of overwriting it.

import { ENTRIES, VERSION } from "./entries.js";

const PREFIX = "golfsolve.";

export class Store {
  #unsaved = new Map(); // Entries that the browser cannot take live here until the page closes.
  #newer = new Set(); // Entries written by a later release, which this one must not overwrite.
  #warn;

  /** `warn` is given a message for the player whenever storage lets them down. */
  constructor(warn) {
    this.#warn = warn;
  }

  read(name) {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    const { title, empty, isValid, salvage } = ENTRIES[name];
    const text = this.#get(name);
    if (text === null) return empty;

    const stored = parseOrNull(text);
    if (stored?.version === VERSION && isValid(stored.value)) return stored.value;
    if (Number.isInteger(stored?.version) && stored.version > VERSION) {
      this.#newer.add(name);
      this.#unsaved.set(name, empty);
      this.#warn(`Your saved ${title} is from a newer version of this game. It is kept, but not used or updated.`);
      return empty;
    }
    const rescued = salvage?.(stored?.value) ?? empty;
    this.#set(`${name}.damaged`, text);
    this.write(name, rescued);
    this.#warn(`Your saved ${title} was damaged. What could not be read has been set aside.`);
    return rescued;
  }

  write(name, value) {
    const saved = !this.#newer.has(name) && this.#set(name, JSON.stringify({ version: VERSION, value }));
    if (saved) this.#unsaved.delete(name);
    else this.#unsaved.set(name, value);
  }

  #get(key) {
    try {
      return localStorage.getItem(PREFIX + key);
    } catch {
      return null; // The write that follows fails too, and tells the player.
    }
  }

  #set(key, text) {
    try {
      localStorage.setItem(PREFIX + key, text);
      return true;
    } catch {
      this.#warn("This browser’s storage is blocked or full. You can play, but your progress will not be saved.");
      return false;
    }
  }
}

function parseOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
