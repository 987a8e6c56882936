// Finding and making the elements of an SVG.
/** @import { Point } from "./gestures.js" */

/** @type {(within: ParentNode, selector: string) => SVGGraphicsElement[]} */
export const shapesIn = (within, selector) =>
  [...within.querySelectorAll(selector)].filter((node) => node instanceof SVGGraphicsElement);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Something that is fixed to a point of the map, and keeps its size as the map is zoomed.
 * @type {(at: Point, ...children: Node[]) => SVGGElement}
 */
export const pin = ({ x, y }, ...children) =>
  shape("g", { transform: `translate(${x} ${y})` }, shape("g", { class: "pin" }, ...children));
