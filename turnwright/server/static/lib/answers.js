// The ways in which pages show what the server has answered.
/** @import { Answer, Outcome, Problem } from "./api.js" */
import { element } from "./dom.js";

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Problem} problem */
export const sentence = ({ message, line }) => (line ? `Line ${line}: ${message}` : capital(message));

/** @param {Problem} problem */
export const warning = (problem) => element("p", { className: "warning" }, sentence(problem));

/**
 * An item for each problem, and then for each warning.
 * @param {Answer} answer
 * @param {(problem: Problem) => string} words
 */
export function faultItems({ problems, warnings }, words = sentence) {
  return [
    ...problems.map((each) => element("li", { className: "warning" }, words(each))),
    ...warnings.map((each) => element("li", { className: "quiet" }, words(each))),
  ];
}

/**
 * @param {HTMLElement} place
 * @param {Outcome} outcome
 */
export function show(place, { ok, answer }) {
  if (ok) place.innerHTML = answer.text ?? "";
  else place.replaceChildren(...answer.problems.map(warning));
}
