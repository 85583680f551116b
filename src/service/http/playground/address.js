// The page's state lives in its address, so that a reload loses nothing and a link shares the puzzle.
// It is after the `#`, which browsers don't send. The key is never part of it.

/** @typedef {Record<string, string>} Values */
/** @typedef {{tab: string, forms: Record<string, Values>}} State */

/** Browsers refuse an address of more than a couple of megabytes. */
const LONGEST = 1_500_000;

/** @returns {State} */
export function readAddress() {
  const [, tab = "", query = ""] = location.hash.match(/^#\/(\w*)\??(.*)/) ?? [];
  /** @type {State["forms"]} */
  const forms = Object.create(null);
  for (const [key, value] of new URLSearchParams(query)) {
    const [form, name] = key.split(".");
    forms[form] = { ...forms[form], [name]: value };
  }
  return { tab, forms };
}

/**
 * @param {State} state
 * @returns {boolean} Whether it fits.
 */
export function writeAddress({ tab, forms }) {
  const pairs = Object.entries(forms).flatMap(([form, values]) => Object.entries(values).map(([name, value]) => [`${form}.${name}`, value]));
  const query = new URLSearchParams(pairs).toString();
  const fits = query.length <= LONGEST;
  history.replaceState(null, "", query && fits ? `#/${tab}?${query}` : `#/${tab}`);
  return fits;
}
