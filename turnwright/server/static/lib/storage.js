// JSON values in the browser's storage. Each person has their own, since two may use one browser.
import { meta } from "./dom.js";

export const person = meta("person");

/** @template T */
export class Stored {
  #storage;
  #prefix;

  /**
   * @param {Storage} storage localStorage, which all tabs share, or sessionStorage, which is this tab's
   * @param {string} name
   */
  constructor(storage, name) {
    this.#storage = storage;
    this.#prefix = `${JSON.stringify([person, name])} `;
  }

  /**
   * @param {string} key
   * @returns {T | null}
   */
  get(key) {
    return JSON.parse(this.#storage.getItem(this.#prefix + key) ?? "null");
  }

  /**
   * Gives false if the storage is full.
   * @param {string} key
   * @param {T} value
   */
  set(key, value) {
    try {
      this.#storage.setItem(this.#prefix + key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  /** @param {string} key */
  delete(key) {
    this.#storage.removeItem(this.#prefix + key);
  }

  /** @param {string} key */
  take(key) {
    const value = this.get(key);
    this.delete(key);
    return value;
  }

  /** @returns {[string, T][]} */
  entries() {
    const names = Object.keys(this.#storage).filter((name) => name.startsWith(this.#prefix));
    return names.flatMap((name) => {
      const key = name.slice(this.#prefix.length);
      const value = this.get(key);
      return value === null ? [] : [[key, value]];
    });
  }
}
