// The values of a TOML file, as a form holds them.

/** @typedef {string | number | boolean | Table | Value[]} Value */
/** @typedef {[key: string, value: Value, node?: HTMLElement]} Entry The node is the part of the form that holds it. */

/** @typedef {string | number | boolean | JsonTable | Json[]} Json A value as the server sends it. */
/** @typedef {{ entries: [string, Json][] }} JsonTable */

/** Its entries keep their order, and a key that is given twice. */
export class Table {
  headed = false; // it is written under a heading of its own, however deep it lies

  /**
   * @param {Entry[]} entries
   * @param {HTMLElement} [node] the part of the form that holds it
   */
  constructor(entries = [], node) {
    this.entries = entries;
    this.node = node;
  }

  /**
   * @param {JsonTable} json
   * @returns {Table}
   */
  static from({ entries }) {
    return new Table(entries.map(([key, value]) => [key, revive(value)]));
  }
}

/**
 * @param {Json} json
 * @returns {Value}
 */
function revive(json) {
  if (Array.isArray(json)) return json.map(revive);
  return typeof json === "object" ? Table.from(json) : json;
}
