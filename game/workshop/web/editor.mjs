// CodeMirror, set up for a bot's Python. workshop.css gives it its colours.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, redo, undo } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { StateEffectType } from "@codemirror/state" */

/** @type {StateEffectType<number>} Where the line starts, or -1 for none. */
const markError = StateEffect.define();
const errorLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const start = effects.find((effect) => effect.is(markError))?.value;
    if (docChanged || start === -1) return Decoration.none;
    return start === undefined ? marks : Decoration.set(Decoration.line({ class: "error-line" }).range(start));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Completes a name after `board.`, `slide(…).` or `Direction.`
 * @param {Record<string, Record<string, string>>} members What each of those has, with a line of help.
 */
function memberCompletion(members) {
  return (/** @type {CompletionContext} */ context) => {
    const typed = context.matchBefore(/(board|Direction|(slide|placed)\([^()]*\))\.\w*/);
    if (!typed) return null;
    const owner = typed.text.split(/[.(]/)[0].replace("placed", "board");
    const options = Object.entries(members[owner]).map(([label, info]) => ({ label, info }));
    return { from: typed.from + typed.text.lastIndexOf(".") + 1, options, validFor: /^\w*$/ };
  };
}

/**
 * @param {HTMLElement} parent
 * @param {string} members JSON for `memberCompletion`.
 * @param {(source: string) => void} changed
 */
export function createEditor(parent, members, changed) {
  const keys = [{ key: "Tab", run: acceptCompletion }, indentWithTab, ...closeBracketsKeymap, ...historyKeymap];
  const extensions = [
    python(),
    pythonLanguage.data.of({ autocomplete: memberCompletion(JSON.parse(members)) }),
    syntaxHighlighting(classHighlighter),
    indentUnit.of("    "),
    indentOnInput(),
    lineNumbers(),
    history(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ icons: false }),
    errorLine,
    // Ctrl+Enter is Run's.
    keymap.of([...keys, ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter")]),
    EditorView.contentAttributes.of({ "aria-labelledby": "editor-label", "aria-describedby": "editor-keys" }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
  ];
  const view = new EditorView({ parent });
  return {
    /** Another bot, with an undo history of its own. */
    show: (/** @type {string} */ doc) => view.setState(EditorState.create({ doc, extensions })),
    undo: () => undo(view),
    redo: () => redo(view),
    /** @param {number} number Counted from 1. Any other clears the mark. */
    markLine(number) {
      const { doc } = view.state;
      const start = number >= 1 && number <= doc.lines ? doc.line(number).from : -1;
      view.dispatch({ effects: markError.of(start) });
      // CodeMirror's own scrolling would move the whole page, away from the error's text.
      const top = start < 0 ? undefined : view.lineBlockAt(start).top - view.scrollDOM.clientHeight / 2;
      view.scrollDOM.scrollTo({ top });
    },
  };
}
