// What a page shows when the server could not be reached: why, and a way to try again.
/** @import { Problem } from "./api.js" */
import { sentence } from "./answers.js";
import { button, element } from "./dom.js";

const PAUSE_SECONDS = 10;

export class Retrying {
  /** The page puts it where it should be seen. It is hidden while all is well. */
  notice = element("p", { className: "banner retry", role: "alert", hidden: true });
  #again;
  #timer = 0;

  /** @param {() => unknown} again is called by the button, when the network is back, and after a pause */
  constructor(again) {
    this.#again = again;
    addEventListener("online", () => this.notice.hidden || again());
  }

  /** @param {Problem} problem */
  failed(problem) {
    this.notice.replaceChildren(element("span", {}, sentence(problem)), button("Try again", this.#again));
    this.notice.hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#again, PAUSE_SECONDS * 1000);
  }

  succeeded() {
    this.notice.hidden = true;
    clearTimeout(this.#timer);
  }
}
