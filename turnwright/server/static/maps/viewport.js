// Which part of a map is on the screen.
/** @import { Point } from "./gestures.js" */

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Viewport {
  /** The point of the map that is in the middle of the screen. */
  middle = { x: 0, y: 0 };
  scale = 1;
  width = 1;
  height = 1;
  #mostScale = 1;
  #surface;
  #changed;

  /**
   * @param {HTMLElement} surface
   * @param {() => void} changed
   */
  constructor(surface, changed) {
    this.#surface = surface;
    this.#changed = changed;
    new ResizeObserver(() => this.#settle()).observe(surface);
  }

  /** Where on the screen the map's top left corner is. */
  get origin() {
    const { clientWidth, clientHeight } = this.#surface;
    return {
      x: clientWidth / 2 - this.middle.x * this.scale,
      y: clientHeight / 2 - this.middle.y * this.scale,
    };
  }

  get #leastScale() {
    return Math.min(this.#surface.clientWidth / this.width, this.#surface.clientHeight / this.height);
  }

  /**
   * The view stays where it is, unless the map is of another size.
   * @param {number} width
   * @param {number} height
   * @param {number} mostScale
   */
  hold(width, height, mostScale) {
    const isAnother = width !== this.width || height !== this.height;
    [this.width, this.height, this.#mostScale] = [width, height, mostScale];
    if (isAnother) this.fit();
    else this.#settle();
  }

  fit() {
    this.scale = this.#leastScale;
    this.#settle();
  }

  /** @type {(dx: number, dy: number) => void} */
  pan(dx, dy) {
    this.middle = { x: this.middle.x - dx / this.scale, y: this.middle.y - dy / this.scale };
    this.#settle();
  }

  /**
   * @param {number} factor
   * @param {Point} [about] the point of the screen that stays still
   */
  zoom(factor, about) {
    const [x, y] = [this.#surface.clientWidth / 2, this.#surface.clientHeight / 2];
    const before = this.scale;
    this.scale = clamp(before * factor, this.#leastScale, this.#mostScale);
    const grown = this.scale / before - 1;
    this.pan(grown * (x - (about?.x ?? x)), grown * (y - (about?.y ?? y)));
  }

  /**
   * @param {Point} point of the map
   * @param {number} leastScale
   */
  centre(point, leastScale) {
    this.middle = point;
    this.scale = Math.max(this.scale, leastScale);
    this.#settle();
  }

  /** Seen whole, the map is centred. The further it is zoomed in, the nearer its edges may come to the middle. */
  #settle() {
    if (!this.#surface.clientWidth) return;
    this.scale = clamp(this.scale, this.#leastScale, this.#mostScale);
    const freedom = Math.min(this.scale / this.#leastScale - 1, 1);
    /** @type {(at: number, length: number) => number} */
    const within = (at, length) => clamp(at, (length * (1 - freedom)) / 2, (length * (1 + freedom)) / 2);
    this.middle = { x: within(this.middle.x, this.width), y: within(this.middle.y, this.height) };
    this.#changed();
  }
}
