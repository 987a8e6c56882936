// The server's drawing of a map, made to pan, zoom and answer taps. `maps/drawing` says what the drawing holds.
/** @import { Point } from "./gestures.js" */
import { element, find } from "../lib/dom.js";
import { followKeys, followPointers, ZOOM_STEP } from "./gestures.js";
import { Labels } from "./labels.js";
import { keyOf } from "./scene.js";
import { pin, shape, shapesIn } from "./shapes.js";
import { Viewport } from "./viewport.js";

/** @typedef {{ place: string, force?: string, power?: string }} Tap */

const LEAST_PIN = 0.85; // names and markers shrink with the map only this far
const LEGIBLE_SCALE = 0.7;

export class Board {
  /** @type {(tap: Tap) => unknown} */
  onTap = () => {};
  /** @type {Map<string, SVGGraphicsElement>} */
  #places = new Map();
  /** @type {Map<string, SVGGElement>} What pages draw on top, by name. */
  #layers = new Map();
  /** @type {SVGGraphicsElement} */
  #world = shape("g");
  #labels = new Labels(this.#world);
  #frame = 0;
  #surface;
  #suggestions;
  #view;

  /** @param {HTMLElement} root as the `board` macro of `templates/maps/parts.html` writes it */
  constructor(root) {
    this.#surface = find(root, ".surface");
    this.#suggestions = find(root, "datalist");
    this.#view = new Viewport(this.#surface, () => {
      this.#frame ||= requestAnimationFrame(() => this.#place());
    });
    for (const follow of [followPointers, followKeys]) {
      follow(this.#surface, this.#view, (target) => this.#tapped(target));
    }
    find(root, "[value=in]").onclick = () => this.#view.zoom(ZOOM_STEP);
    find(root, "[value=out]").onclick = () => this.#view.zoom(1 / ZOOM_STEP);
    find(root, "[value=fit]").onclick = () => this.#view.fit();
    const search = find(root, "[type=search]", HTMLInputElement);
    search.onchange = () => this.#search(search);
    search.oninput = () => search.setCustomValidity("");
  }

  /** @param {string} svg the server's own markup, in which it has escaped all that people wrote */
  show(svg) {
    this.#surface.innerHTML = svg;
    const [drawing] = shapesIn(this.#surface, "svg");
    const [width, height] = ["width", "height"].map((name) => Number(drawing.getAttribute(name)));
    for (const name of ["width", "height", "viewBox", "class"]) drawing.removeAttribute(name);
    drawing.ariaHidden = "true";
    this.#surface.style.setProperty("--shape", String(width / height));
    this.#surface.style.background = drawing.querySelector(".backdrop")?.getAttribute("fill") ?? "";
    [this.#world] = shapesIn(drawing, ".world");
    this.#world.style.clipPath = `path("M0 0H${width}V${height}H0Z") view-box`;
    this.#places = new Map(shapesIn(drawing, ".place").map((each) => [each.dataset.place ?? "", each]));
    this.#layers.clear();
    this.#labels = new Labels(drawing);
    this.#suggestions.replaceChildren(
      ...[...this.#places.keys()].map((value) => element("option", { value })),
    );
    this.#view.hold(width, height, Math.max(4, 1.5 * this.#labels.fullZoom));
    this.#place();
  }

  /**
   * Replaces what a page has drawn under this name. It goes below the names and markers, unless `isOnTop`.
   * @param {string} name
   * @param {Node[]} shapes
   */
  draw(name, shapes, isOnTop = false) {
    const layer = this.#layers.get(name) ?? shape("g", { class: name });
    const above = isOnTop ? null : this.#world.querySelector(":scope > :is(.labels, .markers)");
    if (!layer.parentNode) this.#world.insertBefore(layer, above);
    this.#layers.set(name, layer);
    layer.replaceChildren(...shapes);
  }

  /**
   * A copy of a place's shape.
   * @param {string} place
   * @param {Record<string, string>} attributes
   */
  outline(place, attributes = {}) {
    return shape("path", { d: this.#places.get(place)?.getAttribute("d") ?? "", ...attributes });
  }

  /** @param {string | null} place */
  select(place) {
    this.draw("selected", place ? [this.outline(place, { class: "casing" }), this.outline(place)] : []);
  }

  /**
   * Rings one force's marker, or none.
   * @param {{ power: string, name: string } | null} force
   */
  selectForce(force) {
    for (const marker of shapesIn(this.#world, ".force")) {
      const { power, force: name } = marker.dataset;
      marker.classList.toggle("chosen", power === force?.power && name === force?.name);
    }
  }

  /**
   * Writes these in the stead of the places' own names.
   * @param {Map<string, string>} captions by place
   */
  relabel(captions) {
    for (const label of shapesIn(this.#world, ".label")) {
      label.classList.toggle("replaced", captions.has(label.dataset.place ?? ""));
    }
    const written = [...captions].map(([place, words]) => pin(this.spot(place), shape("text", {}, words)));
    this.draw("captions", written, true);
  }

  /**
   * @param {string} place
   * @returns {Point}
   */
  spot(place) {
    const { x = 0, y = 0 } = this.#places.get(place)?.dataset ?? {};
    return { x: Number(x), y: Number(y) };
  }

  get width() {
    return this.#view.width;
  }

  /**
   * Puts a place in the middle, near enough to be read.
   * @param {string} place
   */
  goTo(place) {
    this.#view.centre(this.spot(place), LEGIBLE_SCALE);
  }

  #place() {
    this.#frame = 0;
    const { origin, scale } = this.#view;
    const pinScale = Math.min(Math.max(scale, LEAST_PIN), 1);
    this.#world.setAttribute("transform", `translate(${origin.x} ${origin.y}) scale(${scale})`);
    this.#world.style.setProperty("--pin", String(pinScale / scale));
    this.#world.classList.toggle("close", scale > 1);
    this.#labels.showAt(scale / pinScale);
  }

  /** @param {EventTarget | null} target */
  #tapped(target) {
    const found = target instanceof Element && target.closest("[data-place]");
    const { place, force, power } =
      found instanceof SVGElement ? found.dataset : /** @type {DOMStringMap} */ ({});
    if (place) this.onTap({ place, force, power });
  }

  /** @param {HTMLInputElement} search */
  #search(search) {
    const [wanted, names] = [keyOf(search.value), [...this.#places.keys()]];
    if (!wanted) return;
    const place =
      names.find((name) => keyOf(name) === wanted) ?? names.find((name) => keyOf(name).startsWith(wanted));
    if (!place) {
      search.setCustomValidity("No place has that name.");
      search.reportValidity();
      return;
    }
    search.value = "";
    this.goTo(place);
    this.onTap({ place });
  }
}
