// Makes the elements of a board and a score: for the first paint, and later for Python, which says what goes where.

import { byId } from "./build-info.js";

/**
 * @param {HTMLElement} board
 * @param {number} rows
 * @param {number} columns
 */
export function clearBoard(board, rows, columns) {
  if (![rows, columns].every((side) => Number.isInteger(side) && side > 1 && side < 9)) throw new RangeError("size");
  const cells = board.querySelector(".cells");
  if (cells?.childElementCount !== rows * columns || board.dataset.rows !== String(rows)) {
    Object.assign(board.dataset, { rows, columns });
    board.style.cssText = `--rows:${rows};--columns:${columns};--seam:${rows >> 1}`;
    cells?.replaceChildren(...Array.from({ length: rows * columns }, () => document.createElement("div")));
  }
  board.querySelector(".tiles")?.replaceChildren();
}

/**
 * @param {Element} layer
 * @param {string} face
 * @param {number} row
 * @param {number} col
 * @param {string} [born] "new" or "merged", for a tile that appears with an animation.
 */
export function addTile(layer, face, row, col, born) {
  const tile = Object.assign(document.createElement("div"), { className: "tile", textContent: face });
  Object.assign(tile.dataset, { row, col, face, value: face }, born && { born });
  tile.style.cssText = `--digits:${face.length}`;
  return layer.appendChild(tile);
}

/**
 * @param {HTMLElement} tile
 * @param {number} row
 * @param {number} col
 * @param {boolean} leaving Whether it is half of a merge.
 */
export function placeTile(tile, row, col, leaving) {
  Object.assign(tile.dataset, { row, col });
  if (leaving) tile.removeAttribute("data-value");
}

/**
 * Ends the animations of the last move.
 * @param {Element} layer
 */
export function settleTiles(layer) {
  for (const tile of layer.querySelectorAll(":not([data-value])")) tile.remove();
  for (const tile of layer.querySelectorAll("[data-born]")) tile.removeAttribute("data-born");
}

/**
 * @param {string} id
 * @param {string} value
 * @param {string} text
 */
export function drawNumber(id, value, text) {
  const element = byId(id);
  element.dataset.value = String(BigInt(value));
  if (element.textContent === text) return;
  element.textContent = text;
  element.style.cssText = `--digits:${text.length}`;
}
