/**
 * Gives a function that does the work once calls to it have paused.
 * @param {number} milliseconds
 * @param {(overtaken: () => boolean) => unknown} work is given a function that says if a later call has come
 */
export function debounce(milliseconds, work) {
  let timer = 0;
  let calls = 0;
  return () => {
    const mine = ++calls;
    clearTimeout(timer);
    timer = setTimeout(() => work(() => mine !== calls), milliseconds);
  };
}
