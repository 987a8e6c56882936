// Shows the names that have room. From a zoom of 1 up, the server has said which those are. Further out, as on a
// phone, names would run together, so each is shown only if it covers no marker and no name that matters more.
import { shapesIn } from "./shapes.js";

/** @typedef {{ x: number, y: number, box: DOMRect }} Footprint A point of the map, and the pixels taken around it. */

/** @param {SVGGraphicsElement} pinned */
function footprintOf(pinned) {
  const { e: x, f: y } = pinned.transform.baseVal.getItem(0).matrix;
  return { x, y, box: shapesIn(pinned, ".pin")[0].getBBox() };
}

/** @type {(one: Footprint, other: Footprint, zoom: number) => boolean} */
function collide(one, other, zoom) {
  const dx = (other.x - one.x) * zoom + other.box.x - one.box.x;
  const dy = (other.y - one.y) * zoom + other.box.y - one.box.y;
  const leading = (one.box.height + other.box.height) / 10; // the blank above and below the letters
  const isLevel = dy < one.box.height - leading && -dy < other.box.height - leading;
  return isLevel && dx < one.box.width && -dx < other.box.width;
}

export class Labels {
  #zoom = 0;
  #close;
  #usual;
  #markers;

  /** @param {Element} drawing which must be on the page, to be measured */
  constructor(drawing) {
    const close = shapesIn(drawing, ".label[data-zoom]");
    this.#close = close.map((label) => ({ label, from: Number(label.dataset.zoom) }));
    const usual = shapesIn(drawing, ".label:not([data-zoom])");
    this.#usual = usual.map((label) => ({ label, ...footprintOf(label) }));
    this.#markers = shapesIn(drawing, ".markers > g").map(footprintOf);
    /** The zoom from which every name is shown. */
    this.fullZoom = Math.max(1, ...this.#close.map(({ from }) => from));
  }

  /** @param {number} zoom */
  showAt(zoom) {
    if (zoom === this.#zoom) return;
    this.#zoom = zoom;
    for (const { label, from } of this.#close) label.style.display = zoom < from ? "none" : "";
    /** @type {Footprint[]} */
    const taken = [...this.#markers];
    for (const each of this.#usual) {
      const isApart = (/** @type {Footprint} */ other) => other.x !== each.x || other.y !== each.y;
      const fits = zoom >= 1 || !taken.some((other) => isApart(other) && collide(each, other, zoom));
      each.label.style.display = fits ? "" : "none";
      if (fits) taken.push(each);
    }
  }
}
