// The whole of what the page knows about CodeMirror. `app/src/editor/binding.rs` mirrors it.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { diagnosticCount, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  EditorState,
  type Extension,
  type Line,
  type StateEffect,
  type StateEffectType,
} from "@codemirror/state";
import { EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { assembly } from "./editor/assembly.ts";
import { type LineBars, setBars, shareBars } from "./editor/bars.ts";
import { stepOverClosingBrace } from "./editor/braces.ts";
import { cilk } from "./editor/language.ts";
import {
  type LineNote,
  lineMarks,
  type RunningLine,
  setNotes,
  setRunning,
  setSelected,
} from "./editor/marks.ts";
import { tabIndentsWhileEditing } from "./editor/tab.ts";

/** The document that holds assembly. Every other holds C. */
const LISTING_KEY = "listing.s";
/** Drawing marks costs as much as the rest of a picture, so they let it reach the screen first. */
const MARK_DELAY_MILLISECONDS = 30;

/** `from` and `to` are offsets in UTF-16 code units. */
export interface Problem {
  from: number;
  to: number;
  severity: "error" | "warning";
  message: string;
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  /** Documents that were open before, so that each keeps its own undo history. */
  readonly #closed = new Map<string, EditorState>();
  /** The newest marks of each kind that are yet to be drawn, with the lines to keep in view. */
  readonly #waiting = new Map<unknown, { effect: StateEffect<unknown>; lines: number[] }>();
  #markTimer: ReturnType<typeof setTimeout> | undefined;
  #openKey: string | undefined;
  #onPoint: (line: number) => void = () => {};

  /** `onCursor` is given the cursor's line, or 0 when the editor loses the focus. */
  constructor(
    parent: HTMLElement,
    onEdit: (text: string) => void,
    onCursor: (line: number) => void,
    readOnly: boolean,
  ) {
    const report = (update: ViewUpdate) => {
      const { state, view } = update;
      if (update.docChanged) onEdit(state.doc.toString());
      if (update.selectionSet || update.focusChanged) {
        onCursor(cursorLine(view));
        this.#onPoint(cursorLine(view));
      }
    };
    this.#extensions = [
      lineMarks,
      lineNumbers(),
      shareBars,
      history(),
      bracketMatching(),
      closeBrackets(),
      stepOverClosingBrace,
      indentOnInput(),
      indentUnit.of("  "),
      keymap.of([
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      readOnly
        ? [EditorState.readOnly.of(true), EditorView.editable.of(false)]
        : tabIndentsWhileEditing,
      EditorView.lineWrapping,
      // The page opens dropped files as tabs, so their text must not be pasted as well.
      EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
      EditorView.contentAttributes.of({ "aria-label": accessibleName(parent), tabindex: "0" }),
      EditorView.updateListener.of(report),
    ];
    this.#view = new EditorView({ parent });
  }

  /** Shows the document named `key` with this text. A change to its text can be undone. */
  show(key: string, text: string): void {
    const view = this.#view;
    if (key !== this.#openKey) {
      if (this.#openKey !== undefined) this.#closed.set(this.#openKey, view.state);
      this.#openKey = key;
      const before = this.#closed.get(key);
      const unchanged = before?.doc.toString() === text;
      const extensions = [this.#extensions, key === LISTING_KEY ? assembly : cilk];
      view.setState(unchanged ? before : EditorState.create({ doc: text, extensions }));
      view.scrollDOM.scrollTop = 0;
    } else if (view.state.doc.toString() !== text) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    }
    // An edit wipes the marks, which would blink if the new ones waited.
    requestAnimationFrame(() => this.#drawMarks());
  }

  markProblems(problems: Problem[]): void {
    const { state } = this.#view;
    if (problems.length === 0 && diagnosticCount(state) === 0) return;
    const within = (offset: number) => Math.min(offset, state.doc.length);
    const clamp = (problem: Problem) => ({
      ...problem,
      from: within(problem.from),
      to: within(problem.to),
    });
    this.#view.dispatch(setDiagnostics(state, problems.map(clamp)));
  }

  markRunning(running: RunningLine[]): void {
    this.#mark(
      setRunning,
      running,
      running.map(({ line }) => line),
    );
  }

  markSelected(lines: number[]): void {
    this.#mark(setSelected, lines, lines);
  }

  annotate(notes: LineNote[]): void {
    this.#mark(setNotes, notes);
  }

  showBars(bars: LineBars[]): void {
    this.#mark(setBars, bars);
  }

  /** `onPoint` is given the line under the pointer, or else the cursor's, or else 0. */
  followPointer(onPoint: (line: number) => void): void {
    const view = this.#view;
    let reported = 0;
    this.#onPoint = (line) => {
      if (line !== reported) onPoint(line);
      reported = line;
    };
    view.dom.addEventListener("pointermove", ({ clientY }) => {
      const { from } = view.lineBlockAtHeight(clientY - view.documentTop);
      this.#onPoint(view.state.doc.lineAt(from).number);
    });
    view.dom.addEventListener("pointerleave", () => this.#onPoint(cursorLine(view)));
  }

  /** Both count from 1. */
  moveCursorTo(line: number, column: number): void {
    const { from, to } = this.#line(line);
    const anchor = Math.min(from + column - 1, to);
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "nearest" }),
    });
    this.#view.focus();
  }

  /** Scrolls the editor, and never the page, until the line and the few after it can be seen. */
  reveal(line: number): void {
    this.#keepInView([line + 2], "reveal");
  }

  destroy(): void {
    this.#waiting.clear();
    this.#view.destroy();
  }

  #mark<Item>(kind: StateEffectType<Item[]>, items: Item[], lines: number[] = []): void {
    this.#waiting.set(kind, { effect: kind.of(items), lines });
    this.#markTimer ??= setTimeout(() => this.#drawMarks(), MARK_DELAY_MILLISECONDS);
  }

  #drawMarks(): void {
    clearTimeout(this.#markTimer);
    this.#markTimer = undefined;
    const marks = [...this.#waiting.values()];
    this.#waiting.clear();
    if (marks.length === 0) return;
    this.#view.dispatch({ effects: marks.map(({ effect }) => effect) });
    const lines = marks.findLast(({ lines }) => lines.length > 0)?.lines;
    if (lines) this.#keepInView(lines);
  }

  #line(line: number): Line {
    const { doc } = this.#view.state;
    return doc.line(Math.min(Math.max(line, 1), doc.lines));
  }

  /** Scrolls the editor alone, never the page, and never from under someone who is using it. */
  #keepInView(lines: number[], key: unknown = this): void {
    const view = this.#view;
    if (view.hasFocus || view.dom.matches(":hover")) return;
    view.requestMeasure({
      key,
      read: () => {
        const { scrollTop, clientHeight } = view.scrollDOM;
        const blocks = lines.map((line) => view.lineBlockAt(this.#line(line).from));
        const visible = blocks.some(
          ({ top, bottom }) => top >= scrollTop && bottom < scrollTop + clientHeight,
        );
        const [first] = blocks;
        return visible || first === undefined ? undefined : first.top - clientHeight / 2;
      },
      write: (top) => {
        if (top !== undefined) view.scrollDOM.scrollTop = top;
      },
    });
  }
}

/** Editors that stand side by side are each in a named group, and take its name. */
function accessibleName({ parentElement }: HTMLElement): string {
  const isGroup = parentElement?.getAttribute("role") === "group";
  return (isGroup && parentElement.getAttribute("aria-label")) || "Program source";
}

function cursorLine({ hasFocus, state }: EditorView): number {
  return hasFocus ? state.doc.lineAt(state.selection.main.head).number : 0;
}

export function createEditor(...parameters: ConstructorParameters<typeof Editor>): Editor {
  return new Editor(...parameters);
}
