// JSON values in the browser's storage. Each person has their own, since two may use one browser.

export const person = document.querySelector("meta[name=person]")?.content;

export class Stored {
  // `storage` is localStorage, which all tabs share, or sessionStorage, which is this tab's.
  constructor(storage, name) {
    this.storage = storage;
    this.prefix = `${JSON.stringify([person, name])} `;
  }

  get(key) {
    return JSON.parse(this.storage.getItem(this.prefix + key));
  }

  // Gives false if the storage is full.
  set(key, value) {
    try {
      this.storage.setItem(this.prefix + key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  delete(key) {
    this.storage.removeItem(this.prefix + key);
  }

  take(key) {
    const value = this.get(key);
    this.delete(key);
    return value;
  }

  entries() {
    const keys = Object.keys(this.storage).filter((key) => key.startsWith(this.prefix));
    return keys.map((key) => key.slice(this.prefix.length)).map((key) => [key, this.get(key)]);
  }
}
