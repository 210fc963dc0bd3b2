// Paints the main screen before Python is up, from the picture that Python saved.

import { byId, root, stored } from "./facts.js";
import { say } from "./language.js";

/**
 * @typedef {object} Picture
 * @property {number} [rows]
 * @property {number} [columns]
 * @property {string[]} [faces]
 * @property {string[]} [score] The number, and its wording: loading Intl's data here would double the time.
 * @property {string[]} [best]
 * @property {string} [mode]
 */

function fillWords() {
  for (const element of byId("screen").querySelectorAll("[data-text]")) {
    element.textContent = say(element.getAttribute("data-text") ?? "");
  }
  for (const element of byId("screen").querySelectorAll("[data-label]")) {
    const label = say(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element instanceof HTMLButtonElement) element.title = label;
  }
}

/** @param {Picture} picture */
function draw({ rows = 4, columns = 4, faces = [], score = ["0", "0"], best = ["0", "0"], mode = "4 × 4" }) {
  if (![rows, columns].every((side) => Number.isInteger(side) && side > 1 && side < 9)) throw new RangeError("size");
  const board = byId("board");
  Object.assign(board.dataset, { rows, columns });
  board.style.cssText = `--rows:${rows};--columns:${columns}`;
  const cells = Array.from({ length: rows * columns }, () => document.createElement("div"));
  const tiles = faces.slice(0, cells.length).flatMap((face, index) => {
    if (!/^[1-9]\d*$/.test(face)) return [];
    const tile = Object.assign(document.createElement("div"), { className: "tile", textContent: face });
    Object.assign(tile.dataset, { row: Math.floor(index / columns), col: index % columns, face, value: face });
    tile.style.cssText = `--digits:${face.length}`;
    return tile;
  });
  board.querySelector(".cells")?.replaceChildren(...cells);
  board.querySelector(".tiles")?.replaceChildren(...tiles);
  for (const [id, [value, text]] of Object.entries({ score, best })) {
    byId(id).textContent = text;
    byId(id).dataset.value = String(BigInt(value));
    byId(id).style.cssText = `--digits:${text.length}`;
  }
  document.getElementById("mode")?.replaceChildren(mode);
}

export function paint() {
  const link = new URLSearchParams(location.hash.slice(1));
  root.toggleAttribute("data-embed", link.has("embed"));
  const opensAnotherGame = [...link.keys()].some((key) => key !== "embed");
  fillWords();
  try {
    draw(opensAnotherGame ? {} : stored("picture"));
  } catch {
    draw({});
  }
  root.toggleAttribute("data-painted", true);
}
