/** CodeMirror, fetched when the reader first reaches for the console's code. */

import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** The colours of printed code, from the palette, so that both themes work. */
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--mean)" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--exact)",
  },
  { tag: tags.string, color: "var(--ladder)" },
  { tag: tags.number, color: "var(--simulated)" },
  { tag: tags.comment, color: "var(--quiet)" },
]);

export interface Listeners {
  edited(text: string): void;
  run(): void;
}

export class CodeEditor {
  readonly #view: EditorView;
  /** Each program keeps its own cursor and history. */
  readonly #states = new Map<string, EditorState>();
  #title = "";

  constructor(
    parent: Element,
    readonly listeners: Listeners,
  ) {
    this.#view = new EditorView({ parent });
  }

  /** Show a program. A change to its text can be undone, and is not reported as an edit. */
  open(title: string, text: string): void {
    if (title !== this.#title) {
      this.#states.set(this.#title, this.#view.state);
      this.#title = title;
      this.#view.setState(this.#states.get(title) ?? this.#stateFor(text));
    }
    const { doc } = this.#view.state;
    if (doc.toString() !== text) {
      const changes = { from: 0, to: doc.length, insert: text };
      this.#view.dispatch({ changes, annotations: Transaction.remote.of(true) });
    }
  }

  focus(at?: { x: number; y: number }): void {
    if (at) this.#view.dispatch({ selection: { anchor: this.#view.posAtCoords(at, false) } });
    this.#view.focus();
  }

  #stateFor(doc: string): EditorState {
    const run = () => {
      this.listeners.run();
      return true;
    };
    const extensions = [
      // Tab is left alone, so that it leaves the editor. Ctrl+] and Ctrl+[ indent.
      keymap.of([
        ...["Mod-Enter", "Ctrl-Enter", "Shift-Enter"].map((key) => ({ key, run })),
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      [python(), indentUnit.of("    "), indentOnInput(), syntaxHighlighting(colours)],
      [history(), lineNumbers(), highlightSpecialChars(), bracketMatching(), closeBrackets()],
      autocompletion({ activateOnTyping: false, icons: false }),
      EditorView.contentAttributes.of({ "aria-label": "Python code", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        const isTyped = !transactions.some((each) => each.annotation(Transaction.remote));
        if (docChanged && isTyped) this.listeners.edited(state.doc.toString());
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
