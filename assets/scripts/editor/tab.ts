// Tab indents for someone who is editing, and passes through for someone who is only tabbing by.
// Escape hands Tab back to the browser, so the editor is never a keyboard trap.

import { indentWithTab } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

export const tabIndentsWhileEditing: Extension = [
  keymap.of([indentWithTab]),
  EditorView.domEventObservers({
    focus: (_event, view) => view.setTabFocusMode(true),
    click: (_event, view) => view.setTabFocusMode(false),
    keydown: (event, view) => {
      if (event.key === "Escape") view.setTabFocusMode(true);
      else if (event.key !== "Tab" && event.key !== "Shift") view.setTabFocusMode(false);
    },
  }),
];
