// The slider shows the page as it was at another point.
import { viewOf } from "../lib/api.js";
import { debounce } from "../lib/debounce.js";
import { byId, data, find, findAll } from "../lib/dom.js";
import { emit } from "../lib/events.js";

for (const slider of findAll(document, ".slider")) {
  /** @type {[point: string, name: string][]} */
  const stops = JSON.parse(data(slider, "stops"));
  const range = find(slider, "input", HTMLInputElement);
  const travel = debounce(120, async (overtaken) => {
    const [point] = stops[range.valueAsNumber];
    emit(slider, "travelled", point);
    const address = `${location.pathname}?at=${encodeURIComponent(point)}`;
    const view = await viewOf(address);
    if (overtaken()) return;
    byId("view").replaceChildren(...view);
    history.replaceState(null, "", address);
  });
  range.addEventListener("input", () => {
    const [, name] = stops[range.valueAsNumber];
    range.ariaValueText = find(slider, "output", HTMLOutputElement).value = name;
    travel();
  });
}
