// What outlasts a reload, but not the browser's tab. A browser may refuse to store it, and then it lasts until the reload.

/** @type {Map<string, string>} */
const inMemory = new Map();

/**
 * @param {string} name
 * @param {string} value
 */
export function store(name, value) {
  inMemory.set(name, value);
  ifAllowed(() => (value ? sessionStorage.setItem(scoped(name), value) : sessionStorage.removeItem(scoped(name))));
}

/** @param {string} name */
export function stored(name) {
  return inMemory.get(name) ?? ifAllowed(() => sessionStorage.getItem(scoped(name))) ?? "";
}

/**
 * Services under different paths of one host share their storage.
 * @param {string} name
 */
function scoped(name) {
  return `${location.pathname} ${name}`;
}

/**
 * @template T
 * @param {() => T} action
 */
function ifAllowed(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}
