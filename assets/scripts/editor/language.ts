// Highlighting and indentation for C, with Cilk's keywords standing out. Colours are in `editor.css`.
// A tokenizer is enough for both, and is a fifth of the download of CodeMirror's C++ parser.

import {
  HighlightStyle,
  StreamLanguage,
  type StreamParser,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

interface State {
  /** The open brackets and statements, which decide the next line's indentation. */
  context: unknown;
  contextBeforeDirective?: unknown;
}

const cLike = clike({
  name: "c",
  keywords: words(`
    auto break case const continue default do else enum extern for goto if inline register
    restrict return sizeof static struct switch typedef typeof union volatile while _Alignas
    _Alignof _Atomic _Generic _Noreturn _Static_assert __attribute__`),
  types: words(`
    bool char double float int long short signed unsigned void _Bool size_t ssize_t ptrdiff_t
    intptr_t uintptr_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t`),
  builtin: words(`
    cilk_for cilk_reducer cilk_scope cilk_spawn cilk_sync _Cilk_for _Cilk_scope _Cilk_spawn
    _Cilk_sync`),
  blockKeywords: words("case do else for if struct switch union while cilk_for cilk_scope"),
  atoms: words("NULL false true"),
  hooks: { "#": beginDirective, "<": headerName },
}) as StreamParser<State>;

const cStyle = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], class: "code-keyword" },
  { tag: tags.standard(tags.variableName), class: "code-cilk" },
  { tag: tags.typeName, class: "code-type" },
  { tag: [tags.number, tags.atom], class: "code-literal" },
  { tag: tags.string, class: "code-string" },
  { tag: tags.comment, class: "code-comment" },
]);

export const cilk: Extension = [
  StreamLanguage.define({ ...cLike, token: nextToken }),
  syntaxHighlighting(cStyle),
];

/** A directive ends with its line, and not at a semicolon, so it must leave nothing open. */
function nextToken(stream: StringStream, state: State): string | null {
  const style = cLike.token(stream, state);
  if (state.contextBeforeDirective && stream.eol() && !stream.string.endsWith("\\")) {
    state.context = state.contextBeforeDirective;
    state.contextBeforeDirective = undefined;
  }
  return style;
}

function beginDirective(stream: StringStream, state: State): string | false {
  if (state.contextBeforeDirective) return false;
  state.contextBeforeDirective = state.context;
  stream.match(/^\s*\w+/);
  return "meta";
}

function headerName(stream: StringStream): string | false {
  return /^\s*#\s*include/.test(stream.string) && stream.match(/^[^>]*>/) ? "string" : false;
}

function words(list: string): Record<string, true> {
  return Object.fromEntries(list.match(/\w+/g)?.map((word) => [word, true]) ?? []);
}
