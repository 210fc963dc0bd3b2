// Turns the player's settings into attributes for the stylesheet.

import { build, byId, root } from "./build-info.js";
import { speak } from "./language.js";

/** @typedef {{ theme?: string, palette?: string, animation?: string, buttons?: string, clock?: string, language?: string }} Settings */

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersContrast = matchMedia("(prefers-contrast: more)");

function systemTheme() {
  if (prefersContrast.matches) return "contrast";
  return prefersDark.matches ? "dark" : "light";
}

/** @param {string | undefined} chosen */
function showTheme(chosen) {
  root.dataset.theme = chosen && build.themes.includes(chosen) ? chosen : systemTheme();
  byId("theme-colour").setAttribute("content", getComputedStyle(root).getPropertyValue("--page").trim());
}

/**
 * Gives the code of the language.
 * @param {Settings} settings
 */
export function applySettings(settings) {
  const { theme, palette = "default", animation = "normal", buttons = "on", clock = "off", language } = settings;
  Object.assign(root.dataset, { palette, animation, buttons, clock });
  showTheme(theme);
  for (const preference of [prefersDark, prefersContrast]) preference.onchange = () => showTheme(theme);
  return speak(language);
}
