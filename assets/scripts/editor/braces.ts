// The editor closes a brace by itself, on a line of its own. Someone who goes on to type that brace
// steps over it, as they do over a bracket on the same line, and is not left with two.

import type { Extension, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

export const stepOverClosingBrace: Extension = EditorView.inputHandler.of(
  (view, from, to, typed) => {
    const { doc, selection } = view.state;
    if (typed !== "}" || from !== to || selection.ranges.length > 1) return false;
    const line = doc.lineAt(from);
    if (line.text.trim() !== "" || line.number === doc.lines) return false;
    const next = doc.line(line.number + 1);
    if (next.text.trim() !== "}" || lacksClosingBrace(doc)) return false;
    view.dispatch({
      changes: { from: line.from, to: next.from },
      selection: { anchor: line.from + next.length },
      scrollIntoView: true,
      userEvent: "delete",
    });
    return true;
  },
);

function lacksClosingBrace(doc: Text): boolean {
  const text = doc.toString();
  return text.split("{").length > text.split("}").length;
}
