// Paints the main screen before Python is up, from the picture that Python saved, and holds early input for it.

for (const element of $("screen").querySelectorAll("[data-text]")) element.textContent = say(element.dataset.text);
for (const element of $("screen").querySelectorAll("[data-label]")) {
  element.setAttribute("aria-label", say(element.dataset.label));
  if (element.matches("button")) element.title = say(element.dataset.label);
}

function paint({ rows = 4, columns = 4, faces = [], score = ["0", "0"], best = ["0", "0"], mode = "4 × 4", undo, redo }) {
  const board = $("board");
  if (![rows, columns].every((side) => Number.isInteger(side) && side > 1 && side < 9)) throw new RangeError("size");
  Object.assign(board.dataset, { rows, columns });
  board.style.cssText = `--rows:${rows};--columns:${columns}`;
  const cells = Array.from({ length: rows * columns }, () => document.createElement("div"));
  const tiles = faces.slice(0, cells.length).flatMap((face, index) => {
    if (!/^[1-9]\d*$/.test(face)) return [];
    const tile = Object.assign(document.createElement("div"), { className: "tile", textContent: face });
    const [row, col] = [Math.floor(index / columns), index % columns];
    Object.assign(tile.dataset, { row, col, face, value: face });
    tile.style.cssText = `--digits:${face.length}`;
    return tile;
  });
  board.querySelector(".cells").replaceChildren(...cells);
  board.querySelector(".tiles").replaceChildren(...tiles);
  // Python saved each number's wording too: loading Intl's data here would double this script's time.
  for (const [id, [value, text]] of Object.entries({ score, best })) {
    $(id).textContent = text;
    $(id).dataset.value = BigInt(value);
    $(id).style.cssText = `--digits:${text.length}`;
  }
  $("mode").textContent = mode;
  $("undo").disabled = !undo;
  $("redo").disabled = !redo;
}

try {
  // A link is about to open another game.
  paint(location.hash.length > 1 ? {} : stored("picture"));
} catch {
  paint({});
}

// Even where touch-action stops scrolling, Chrome starts an unseen fling, and spends the next tap on ending it.
const isSwipe = (event) => event.cancelable && event.touches.length === 1 && !event.target.closest("dialog, input, #alert");
addEventListener("touchmove", (event) => isSwipe(event) && event.preventDefault(), { passive: false });

// Only Python knows what an event means, so the events themselves are kept.
const earlyEvents = [];
const listening = new AbortController();
for (const type of ["keydown", "pointerdown", "pointerup", "pointercancel", "click"]) {
  const keep = (event) => event.repeat || earlyEvents.length > 200 || earlyEvents.push(event);
  addEventListener(type, keep, { signal: listening.signal });
}

py2048.takeEarlyEvents = () => {
  listening.abort();
  return earlyEvents.splice(0);
};
