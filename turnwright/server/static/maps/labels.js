// Shows the names that have room. From a zoom of 1 up, the server has said which those are. Further out, as on a
// phone, names would run together. Powers' names then shrink, and a name is hidden if it would cover one that
// matters more.
import { shapesIn } from "./shapes.js";

/** @typedef {{ x: number, y: number, box: DOMRect }} Footprint A point of the map, and the pixels taken around it. */

const LEAST_POWER_SIZE = 13; // of the type, in pixels

/** @param {SVGGraphicsElement} pinned */
function footprintOf(pinned) {
  const { e: x, f: y } = pinned.transform.baseVal.getItem(0).matrix;
  return { x, y, box: shapesIn(pinned, ".pin")[0].getBBox() };
}

/** @type {(box: DOMRect, by: number) => DOMRect} */
const scaled = ({ x, y, width, height }, by) => new DOMRect(x * by, y * by, width * by, height * by);

/**
 * A name and the markers of its own place never do, since they keep their distance at every zoom.
 * @type {(one: Footprint, other: Footprint, zoom: number) => boolean}
 */
function collide(one, other, zoom) {
  if (one.x === other.x && one.y === other.y) return false;
  const dx = (other.x - one.x) * zoom + other.box.x - one.box.x;
  const dy = (other.y - one.y) * zoom + other.box.y - one.box.y;
  return dx < one.box.width && -dx < other.box.width && dy < one.box.height && -dy < other.box.height;
}

export class Labels {
  #zoom = 0;
  #close;
  #usual;
  #powers;
  #markers;

  /** @param {Element} drawing which must be on the page, to be measured */
  constructor(drawing) {
    /** @param {string} selector */
    const measured = (selector) =>
      shapesIn(drawing, selector).map((label) => ({ label, ...footprintOf(label) }));
    const close = shapesIn(drawing, ".label[data-zoom]");
    this.#close = close.map((label) => ({ label, from: Number(label.dataset.zoom) }));
    this.#usual = measured(".label:not([data-zoom])");
    this.#powers = measured(".power");
    this.#markers = measured(".markers > g");
    /** The zoom from which every name is shown. */
    this.fullZoom = Math.max(1, ...this.#close.map(({ from }) => from));
  }

  /** @param {number} zoom */
  showAt(zoom) {
    if (zoom === this.#zoom) return;
    this.#zoom = zoom;
    /** @type {Footprint[]} */
    const taken = [];
    /** @param {Footprint & { label: SVGElement }} name */
    const showIfFree = (name) => {
      const isFree = zoom >= 1 || !taken.some((other) => collide(name, other, zoom));
      name.label.style.display = isFree ? "" : "none";
      if (isFree) taken.push(name);
    };
    for (const power of this.#powers) {
      const size = Number(power.label.querySelector("text")?.getAttribute("font-size"));
      const shrunk = Math.min(Math.max(zoom, LEAST_POWER_SIZE / size), 1);
      power.label.style.setProperty("--shrunk", String(shrunk));
      showIfFree({ ...power, box: scaled(power.box, shrunk) });
    }
    taken.push(...this.#markers);
    this.#usual.forEach(showIfFree);
    for (const { label, from } of this.#close) label.style.display = zoom < from ? "none" : "";
  }
}
