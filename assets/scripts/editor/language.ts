// C highlighting, with Cilk's keywords standing out. Colours are in `editor.css`.

import { cpp } from "@codemirror/lang-cpp";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Extension, Prec } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

const cStyle = HighlightStyle.define([
  { tag: [tags.keyword, tags.processingInstruction], class: "code-keyword" },
  { tag: tags.standard(tags.typeName), class: "code-type" },
  { tag: [tags.number, tags.bool, tags.null], class: "code-literal" },
  { tag: [tags.string, tags.character, tags.escape], class: "code-string" },
  { tag: tags.comment, class: "code-comment" },
]);

// The C++ grammar takes these for names, so they are marked over it.
const cilkKeywordMatcher = new MatchDecorator({
  regexp: /\b(?:cilk_|_Cilk_)(?:spawn|sync|scope|for|reducer)\b/g,
  decoration: Decoration.mark({ class: "code-cilk" }),
});

export function decorateMatches(matcher: MatchDecorator): Extension {
  class Matches {
    decorations: DecorationSet;

    constructor(view: EditorView) {
      this.decorations = matcher.createDeco(view);
    }

    update(update: ViewUpdate): void {
      this.decorations = matcher.updateDeco(update, this.decorations);
    }
  }
  return ViewPlugin.fromClass(Matches, { decorations: (plugin) => plugin.decorations });
}

export const cilk: Extension = [
  cpp(),
  syntaxHighlighting(cStyle),
  // The highest precedence nests innermost, where a comment's style can still overrule it.
  Prec.highest(decorateMatches(cilkKeywordMatcher)),
];
