// Reading what people type, and writing numbers for them.

const segmenter = new Intl.Segmenter();

/** @param {string} text */
export function lettersOf(text) {
  return Array.from(segmenter.segment(text.normalize()), (part) => part.segment);
}

/**
 * The entries of a list with commas or new lines between them.
 * @param {string} text
 */
export function entriesOf(text) {
  return text.split(/[,;\n]/).map((entry) => entry.trim()).filter(Boolean);
}

/**
 * A number, or else the text as it is, for the service to explain what is wrong with it.
 * @param {string} text
 */
export function numberOrText(text) {
  return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} microseconds */
export function duration(microseconds) {
  const [value, unit] = microseconds < 1000 ? [microseconds, "µs"] : [microseconds / 1000, "ms"];
  return `${Number(value.toPrecision(3))} ${unit}`;
}
