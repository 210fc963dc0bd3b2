// Chooses the player's language, and has the few words that are needed before Python is up.

import { build, byId, root } from "./build-info.js";

const RIGHT_TO_LEFT = ["ar", "fa", "he", "ur"];

/** The language of the page. */
export let spoken = "en";

/** @param {string} tag */
const primary = (tag) => tag.toLowerCase().split("-")[0];

/**
 * The code of the closest catalogue: es-419 finds es, pt-PT finds pt-BR, and zh-HK finds zh-Hant.
 * @param {string} tag
 */
function closest(tag) {
  const related = Object.keys(build.languages).filter((code) => primary(code) === primary(tag));
  // Intl is slow to load, so it is asked only where there is a choice.
  if (related.length < 2) return related[0];
  try {
    const wanted = new Intl.Locale(tag).maximize();
    const sameScript = related.filter((code) => new Intl.Locale(code).maximize().script === wanted.script);
    const sameRegion = sameScript.find((code) => new Intl.Locale(code).maximize().region === wanted.region);
    return sameRegion ?? sameScript[0] ?? related[0];
  } catch {
    return related[0]; // not a well-formed tag
  }
}

/** @param {unknown} chosen The setting; the device's languages apply where it names no catalogue. */
export function speak(chosen) {
  spoken = [String(chosen), ...navigator.languages].map(closest).find(Boolean) ?? "en";
  root.lang = spoken;
  root.dir = RIGHT_TO_LEFT.includes(primary(spoken)) ? "rtl" : "ltr";
  return spoken;
}

/** @param {string} key */
export function say(key) {
  const index = build.wordKeys.indexOf(key);
  return build.words[spoken][index] ?? build.words.en[index] ?? "";
}

/**
 * Gives the main screen those of its missing words that `sentence` has.
 * @param {(key: string) => unknown} sentence
 */
export function fillWords(sentence) {
  for (const element of byId("screen").querySelectorAll("[data-text]:empty")) {
    const text = sentence(element.getAttribute("data-text") ?? "");
    if (text) element.textContent = String(text);
  }
  for (const element of byId("screen").querySelectorAll("[data-label]:not([aria-label])")) {
    const label = sentence(element.getAttribute("data-label") ?? "");
    if (label) element.setAttribute("aria-label", String(label));
    if (label && element instanceof HTMLButtonElement) element.title = String(label);
  }
}
