// Highlighting for the pipeline lab's listings. Colours are in `editor.css`.

import type { Extension } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

/** One for each group of the pattern: a comment, a label, a mnemonic and a number. */
const marks = ["code-comment", "code-type", "code-keyword", "code-literal"].map((name) =>
  Decoration.mark({ class: name }),
);

const matcher = new MatchDecorator({
  regexp: /((?:[#;]|\/\/).*)|(\b\w+:)|(^\s*[a-z]+\b(?!:))|(\b\d+(?:\.\d+)?\b)/gi,
  decoration: (match) => marks.find((_, group) => match[group + 1] !== undefined) ?? null,
});

class Matches {
  decorations: DecorationSet;

  constructor(view: EditorView) {
    this.decorations = matcher.createDeco(view);
  }

  update(update: ViewUpdate): void {
    this.decorations = matcher.updateDeco(update, this.decorations);
  }
}

export const assembly: Extension = ViewPlugin.fromClass(Matches, {
  decorations: (plugin) => plugin.decorations,
});
