// Runs in <head>, so that the first paint already has the player's theme and language.
// `build` is written by the build. Python calls what is put on `py2048`.

const root = document.documentElement;
const py2048 = (globalThis.py2048 = { ...build.identity, languages: build.languages, address: build.address });
const $ = (id) => document.getElementById(id);
root.dataset.edition = build.edition;

/** A value that Python stored, or {} if it is absent, blocked, damaged or from another version. */
function stored(name) {
  try {
    const value = JSON.parse(localStorage.getItem(`py2048:${name}`));
    return value.version === 1 ? value : {};
  } catch {
    return {};
  }
}

/** The first of these that has a catalogue: es-AR finds es, and zh-CN finds zh-Hans. */
function language(wanted) {
  const codes = Object.keys(build.languages);
  const primary = (tag) => String(tag).toLowerCase().split("-")[0];
  const match = (tag) => codes.find((code) => code === tag) ?? codes.find((code) => primary(code) === primary(tag));
  return wanted.map(match).find(Boolean) ?? "en";
}

const say = (key) => build.texts[root.lang][key] ?? build.texts.en[key];
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersContrast = matchMedia("(prefers-contrast: more)");
const pageColours = { light: "#f6f3ec", dark: "#12181d", contrast: "#000" };

py2048.dress = (settings) => {
  const system = prefersContrast.matches ? "contrast" : prefersDark.matches ? "dark" : "light";
  root.dataset.theme = Object.hasOwn(pageColours, settings.theme) ? settings.theme : system;
  root.dataset.animation = settings.animation ?? "normal";
  root.dataset.buttons = settings.buttons ?? "on";
  root.lang = language([settings.language, ...navigator.languages]);
  document.querySelector("meta[name=theme-color]").content = pageColours[root.dataset.theme];
  prefersDark.onchange = prefersContrast.onchange = () => py2048.dress(settings);
  return root.lang;
};

py2048.dress(stored("settings").settings ?? {});
