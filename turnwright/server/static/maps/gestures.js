// Turns the mouse, fingers and keys into pans, zooms and taps. Points are in pixels from the element's top left.

/** @typedef {{ x: number, y: number }} Point */

/**
 * @typedef {object} Steering
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, about?: Point) => void} zoom
 * @property {() => void} fit
 */

const TAP_SLOP = 8; // how far a finger may slip, in pixels
const KEY_STEP = 40;
export const ZOOM_STEP = 1.5;

/** @param {Point[]} points one or two */
function grip([one, other = one]) {
  const middle = { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
  return { middle, span: Math.hypot(one.x - other.x, one.y - other.y) };
}

/**
 * @param {HTMLElement} surface
 * @param {MouseEvent} event
 */
function pointOf(surface, { clientX, clientY }) {
  const { left, top } = surface.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/**
 * @param {HTMLElement} surface
 * @param {Steering} view
 * @param {(target: EventTarget | null) => void} tap
 */
export function followPointers(surface, view, tap) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {EventTarget | null} What was pressed, until the press becomes a drag or a pinch. */
  let pressed = null;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    pressed = pointers.size ? null : event.target;
    pointers.set(event.pointerId, pointOf(surface, event));
    surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    const [was, now] = [pointers.get(event.pointerId), pointOf(surface, event)];
    if (!was || (pressed && grip([was, now]).span < TAP_SLOP)) return;
    pressed = null;
    const before = grip([...pointers.values()]);
    pointers.set(event.pointerId, now);
    const after = grip([...pointers.values()]);
    if (before.span && after.span) view.zoom(after.span / before.span, before.middle);
    view.pan(after.middle.x - before.middle.x, after.middle.y - before.middle.y);
  });
  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && pressed) tap(pressed);
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      const isPinch = event.ctrlKey; // as a trackpad reports one
      view.zoom(2 ** (-pixels / (isPinch ? 100 : 300)), pointOf(surface, event));
    },
    { passive: false },
  );
}

/**
 * Enter taps whatever is in the middle.
 * @param {HTMLElement} surface
 * @param {Steering} view
 * @param {(target: EventTarget | null) => void} tap
 */
export function followKeys(surface, view, tap) {
  const tapMiddle = () => {
    surface.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = surface.getBoundingClientRect();
    tap(document.elementFromPoint(left + width / 2, top + height / 2));
  };
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowLeft: () => view.pan(KEY_STEP, 0),
    ArrowRight: () => view.pan(-KEY_STEP, 0),
    ArrowUp: () => view.pan(0, KEY_STEP),
    ArrowDown: () => view.pan(0, -KEY_STEP),
    "+": () => view.zoom(ZOOM_STEP),
    "=": () => view.zoom(ZOOM_STEP),
    "-": () => view.zoom(1 / ZOOM_STEP),
    0: () => view.fit(),
    Enter: tapMiddle,
  };
  surface.addEventListener("keydown", (event) => {
    const act = keys[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });
}
