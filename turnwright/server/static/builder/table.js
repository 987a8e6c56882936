// The values of a TOML file, as a form holds them.

/** @typedef {string | number | boolean | Table | Value[]} Value */
/** @typedef {[key: string, value: Value, node?: HTMLElement]} Entry The node is the part of the form that holds it. */

/** @typedef {string | number | boolean | JsonTable | Json[]} Json A value as the API has it. */
/** @typedef {{ entries: [string, Json][], headed?: boolean }} JsonTable */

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

  /** @returns {JsonTable} */
  toJSON() {
    return { entries: this.entries.map(([key, value]) => [key, asJson(value)]), headed: this.headed };
  }

  /**
   * The keys that lead to a value, and the nearest part of the form that holds it.
   * @param {number[]} position the index of an entry or of a list's item, at each level
   */
  locate(position) {
    /** @type {string[]} */
    const path = [];
    /** @type {Value} */
    let value = this;
    let node = this.node;
    for (const index of position) {
      if (value instanceof Table) {
        /** @type {Entry} */
        const entry = value.entries[index];
        path.push(entry[0]);
        value = entry[1];
        node = entry[2] ?? node;
      } else if (Array.isArray(value)) {
        value = value[index];
        if (value instanceof Table) node = value.node ?? node;
      }
    }
    return { path, node };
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

/**
 * @param {Value} value
 * @returns {Json}
 */
function asJson(value) {
  if (Array.isArray(value)) return value.map(asJson);
  return value instanceof Table ? value.toJSON() : value;
}
