// The slider shows the page as it was at another point.
import { viewOf, whenQuiet } from "./api.js";

for (const slider of document.querySelectorAll(".slider")) {
  const stops = JSON.parse(slider.dataset.stops);
  const range = slider.querySelector("input");
  const travel = whenQuiet(120, async (overtaken) => {
    const address = `${location.pathname}?at=${encodeURIComponent(stops[range.value][0])}`;
    const view = await viewOf(address);
    if (overtaken()) return;
    document.getElementById("view").replaceChildren(...view);
    history.replaceState(null, "", address);
  });
  range.addEventListener("input", () => {
    range.ariaValueText = slider.querySelector("output").value = stops[range.value][1];
    travel();
  });
}
