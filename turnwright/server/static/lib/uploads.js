/**
 * A file's bytes in base64, as the API takes them. One byte past its limit is enough for the server to refuse it.
 * @param {Blob} file
 * @param {number} mostBytes
 * @returns {Promise<string>}
 */
export function encoded(file, mostBytes) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.readAsDataURL(file.slice(0, mostBytes + 1));
  });
}
