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
 * @property {boolean} [undo]
 * @property {boolean} [redo]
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

/**
 * An empty board.
 * @param {number} rows
 * @param {number} columns
 */
export function drawBoard(rows, columns) {
  if (![rows, columns].every((side) => Number.isInteger(side) && side > 1 && side < 9)) throw new RangeError("size");
  const board = byId("board");
  Object.assign(board.dataset, { rows, columns });
  board.style.cssText = `--rows:${rows};--columns:${columns}`;
  const cells = Array.from({ length: rows * columns }, () => document.createElement("div"));
  board.querySelector(".cells")?.replaceChildren(...cells);
  board.querySelector(".tiles")?.replaceChildren();
}

/**
 * @param {string} face
 * @param {number} row
 * @param {number} col
 */
export function madeTile(face, row, col) {
  const tile = Object.assign(document.createElement("div"), { className: "tile", textContent: face });
  Object.assign(tile.dataset, { row, col, face, value: face });
  tile.style.cssText = `--digits:${face.length}`;
  return tile;
}

/**
 * @param {string} id
 * @param {string} value
 * @param {string} text
 */
export function drawNumber(id, value, text) {
  byId(id).textContent = text;
  byId(id).dataset.value = String(BigInt(value));
  byId(id).style.cssText = `--digits:${text.length}`;
}

/** @param {Picture} picture */
function draw(picture) {
  const { rows = 4, columns = 4, faces = [], score = ["0", "0"], best = ["0", "0"], mode = "4 × 4" } = picture;
  drawBoard(rows, columns);
  const tiles = faces.slice(0, rows * columns).flatMap((face, index) => {
    return /^[1-9]\d*$/.test(face) ? madeTile(face, Math.floor(index / columns), index % columns) : [];
  });
  byId("board")
    .querySelector(".tiles")
    ?.replaceChildren(...tiles);
  for (const [id, [value, text]] of Object.entries({ score, best })) drawNumber(id, value, text);
  document.getElementById("mode")?.replaceChildren(mode);
  byId("undo").toggleAttribute("disabled", !picture.undo);
  byId("redo").toggleAttribute("disabled", !picture.redo);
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
