// What the build knows and the scripts need. markup.py writes it into the page as JSON.

/**
 * @typedef {object} BuiltFile
 * @property {string} url
 * @property {string} type
 * @property {number} size
 * @property {string} sha256
 *
 * @typedef {object} BuildInfo
 * @property {string} id
 * @property {"hosted" | "file"} edition
 * @property {string} address Where the site is published, if the build was told.
 * @property {{ name: string, fileName: string, storage: string }} identity
 * @property {string[]} themes
 * @property {Record<string, string>} languages Each language's own name, by its code.
 * @property {string[]} wordKeys The sentences that are needed before Python is up.
 * @property {Record<string, (string | null)[]>} words Those sentences in each language, in the same order.
 * @property {Record<string, BuiltFile>} files By name.
 * @property {Record<string, number>} startup The files that Pyodide starts from, with their gzipped sizes.
 * @property {string[]} pyscript
 * @property {{ info: { version: string } }} lock
 */

/** The document's root, whose attributes tell the stylesheet what to show. They are never read back. */
export const root = document.documentElement;

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`index.html has no #${id}`);
  return element;
}

/** @type {BuildInfo} */
export const build = JSON.parse(byId("build-info").textContent);

/** @param {string} name */
export const addressOf = (name) => new URL(build.files[name].url, location.href).href;

/**
 * A value that Python stored, or {} if it is absent, blocked or damaged.
 * @param {string} name
 */
export function stored(name) {
  try {
    const value = JSON.parse(localStorage.getItem(`${build.identity.storage}:${name}`) ?? "");
    return value.version >= 1 ? value : {};
  } catch {
    return {};
  }
}
