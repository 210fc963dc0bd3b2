// What is wrong with the layout of the page as it stands. Each fault is a line that names its element.

/** @param {{ mayScroll: boolean, touch: number, notch: number }} allowed */
({ mayScroll, touch, notch }) => {
  const view = document.documentElement;
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  const CONTROLS = "button, .button, select, textarea, summary, input";
  /** @type {string[]} */
  const faults = [];

  /** @param {Element} part */
  const box = (part) => part.getBoundingClientRect();
  /** @type {(a: DOMRect, b: DOMRect) => number} */
  const across = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left);
  /** @type {(a: DOMRect, b: DOMRect) => number} */
  const down = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  /** @type {(a: DOMRect, b: DOMRect) => boolean} */
  const inside = (a, b) => across(a, b) >= a.width - 1 && down(a, b) >= a.height - 1;
  /** @type {(a: DOMRect, b: DOMRect) => boolean} */
  const overlap = (a, b) => across(a, b) > 1 && down(a, b) > 1;
  /** @param {Element} part */
  const name = (part) =>
    part.id
      ? `#${part.id}`
      : `${part.localName} in #${part.closest("[id]")?.id} "${part.textContent?.trim().slice(0, 20)}"`;
  /** @param {string} selector */
  const shown = (selector) =>
    [...(dialog ?? document.body).querySelectorAll(selector)].filter(
      (part) => part.checkVisibility({ visibilityProperty: true }) && box(part).height && !part.closest(".unseen"),
    );

  function checkControls() {
    for (const control of shown(CONTROLS)) {
      const { width, height } = box(control.closest("label") ?? control);
      // A board has as many cells as it has.
      const least = control.matches("[data-cell]") ? Math.min(touch, 24) : touch;
      if (Math.min(width, height) < least - 0.5) {
        faults.push(`${name(control)} is ${Math.round(width)} by ${Math.round(height)}, too small to touch`);
      }
      if (!control.matches("button")) continue;
      if (control.scrollWidth > control.clientWidth || control.scrollHeight > control.clientHeight + 1) {
        faults.push(`${name(control)} is too small for its words`);
      }
      if (!(control.textContent?.trim() || control.ariaLabel || control.ariaLabelledByElements?.length)) {
        faults.push(`${name(control)} has no name`);
      }
    }
  }

  /** @param {Element[]} parts */
  function checkOverlaps(parts) {
    for (const [index, part] of parts.entries()) {
      const other = parts.slice(index + 1).find((each) => !part.contains(each) && overlap(box(part), box(each)));
      if (other) faults.push(`${name(part)} overlaps ${name(other)}`);
    }
  }

  function checkDigits() {
    const covers = shown(".mark, .pane, .notice, button");
    for (const tile of shown(".tile[data-value]")) {
      const range = new Range();
      range.selectNodeContents(tile);
      // The digits take the middle of their line.
      const { x, y, width, height } = range.getBoundingClientRect();
      const digits = new DOMRect(x, y + height * 0.2, width, height * 0.6);
      const cover = covers.find((each) => !(dialog && each.closest("#notices")) && overlap(digits, box(each)));
      if (cover) faults.push(`${name(cover)} covers the digits of a tile`);
      if (width > tile.clientWidth) faults.push(`${name(tile)} is too small for its digits`);
    }
  }

  function checkMainScreen() {
    const safe = new DOMRect(notch, 0, view.clientWidth - 2 * notch, view.scrollHeight);
    // A card may take the place of the title, the scores or the buttons, but never the board's.
    const cards = shown(".pane, .masthead").filter((card) => /absolute|fixed/.test(getComputedStyle(card).position));
    /** @param {Element} part */
    const isUnderCard = (part) =>
      !part.closest(".pane, #board") && cards.some((card) => card.contains(part) || overlap(box(card), box(part)));
    const parts = shown("#screen :is(#board, h1, .scores, button, p)").filter(
      (part) => !part.closest("#notices, [data-racing] .name") && !isUnderCard(part),
    );
    for (const part of parts) {
      const pane = part.closest(".pane");
      if (!inside(box(part), safe) || (pane && !inside(box(part), box(pane)))) faults.push(`${name(part)} is cut off`);
    }
    checkOverlaps(parts);
    if (view.scrollHeight > view.clientHeight && !mayScroll) faults.push("the page is too tall");
    if (view.scrollWidth > view.clientWidth) faults.push("the page is too wide");
  }

  scrollTo(0, 0);
  if (dialog) {
    dialog.scrollTo(0, 0);
    if (dialog.scrollWidth > dialog.clientWidth) faults.push(`${name(dialog)} is too wide`);
    /** @type {(part: Element | null) => boolean} */
    const floats = (part) =>
      !!part && part !== dialog && (getComputedStyle(part).position === "sticky" || floats(part.parentElement));
    checkOverlaps(shown(`${CONTROLS}, h3, p, .board`).filter((part) => !floats(part)));
  } else {
    checkMainScreen();
  }
  checkControls();
  checkDigits();
  return [...new Set(faults)];
};
