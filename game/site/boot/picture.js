// Paints the main screen before Python is up, from the picture that Python saved.

import { byId, root, stored } from "./build-info.js";
import { addTile, clearBoard, drawNumber } from "./drawing.js";
import { fillWords, say } from "./language.js";

/**
 * @typedef {object} Picture
 * @property {number} [rows]
 * @property {number} [columns]
 * @property {string[]} [faces]
 * @property {string[]} [score] The number, and its wording: loading Intl's data here would double the time.
 * @property {string[]} [best]
 * @property {string} [mode]
 */

/** @param {Picture} picture */
function draw(picture) {
  const { rows = 4, columns = 4, faces = [], score = ["0", "0"], best = ["0", "0"], mode = "4 × 4" } = picture;
  const layer = /** @type {Element} */ (byId("board").querySelector(".tiles"));
  clearBoard(byId("board"), rows, columns);
  faces.slice(0, rows * columns).forEach((face, index) => {
    if (/^[1-9]\d*$/.test(face)) addTile(layer, face, Math.floor(index / columns), index % columns);
  });
  for (const [id, [value, text]] of Object.entries({ score, best })) drawNumber(id, value, text);
  document.getElementById("mode")?.replaceChildren(mode);
  if (faces.length) drawTopTile(`${rows}x${columns}`);
}

/** @param {string} size */
function drawTopTile(size) {
  const made = stored("progress:tiles").marks ?? {};
  for (let tile = 2n; `${size}:${tile}` in made; tile *= 2n) {
    drawNumber("top-tile", String(tile), String(tile));
    byId("top-tile").dataset.face = String(tile);
  }
}

export function paint() {
  const link = new URLSearchParams(location.hash.slice(1));
  root.toggleAttribute("data-embed", link.has("embed"));
  const opensAnotherGame = [...link.keys()].some((key) => key !== "embed");
  fillWords(say);
  try {
    draw(opensAnotherGame ? {} : stored("picture"));
  } catch {
    draw({});
  }
  root.toggleAttribute("data-painted", true);
}

/** Row by row, with 0 for an empty cell. Python keeps a move only if it was made on the board that it finds. */
export function facesOnShow() {
  const board = byId("board");
  const [rows, columns] = [Number(board.dataset.rows), Number(board.dataset.columns)];
  const faces = Array(rows * columns).fill(0);
  for (const tile of board.querySelectorAll(".tile[data-value]")) {
    const { row, col, value } = /** @type {HTMLElement} */ (tile).dataset;
    faces[Number(row) * columns + Number(col)] = value;
  }
  return faces.join(" ");
}
