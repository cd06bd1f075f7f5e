// Highlighting for the pipeline lab's listings. Colours are in `editor.css`.

import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator } from "@codemirror/view";
import { decorateMatches } from "./language.ts";

/** One for each group of the pattern: a comment, a label, a mnemonic and a number. */
const marks = ["code-comment", "code-type", "code-keyword", "code-literal"].map((name) =>
  Decoration.mark({ class: name }),
);

export const assembly: Extension = decorateMatches(
  new MatchDecorator({
    regexp: /((?:[#;]|\/\/).*)|(\b\w+:)|(^\s*[a-z]+\b(?!:))|(\b\d+(?:\.\d+)?\b)/gi,
    decoration: (match) => marks.find((_, group) => match[group + 1] !== undefined) ?? null,
  }),
);
