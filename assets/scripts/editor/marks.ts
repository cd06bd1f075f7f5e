// Marks on whole lines: the workers that run them, the selected strand, and notes at their ends.

import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  type StateEffectType,
  StateField,
} from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";

export interface RunningLine {
  /** Where the strands begin that end on `line`. */
  from: number;
  line: number;
  workers: number[];
}

export interface LineNote {
  line: number;
  text: string;
}

export const setNotes = StateEffect.define<LineNote[]>();
export const setRunning = StateEffect.define<RunningLine[]>();
export const setSelected = StateEffect.define<number[]>();

const WORKER_COLOURS = 8;
/** The gutter has room for badges with this many digits in all. Past that, it has one and a count. */
const DIGITS = 4;

/** A list that `effect` replaces. An edit empties it, since its line numbers no longer hold. */
export function listField<Item>(effect: StateEffectType<Item[]>): StateField<Item[]> {
  return StateField.define<Item[]>({
    create: () => [],
    update(items, transaction) {
      for (const candidate of transaction.effects) {
        if (candidate.is(effect)) return candidate.value;
      }
      return transaction.docChanged ? [] : items;
    },
  });
}

const notes = listField(setNotes);
const running = listField(setRunning);
const selected = listField(setSelected);

class WorkerBadges extends GutterMarker {
  readonly workers: number[];

  constructor(workers: number[]) {
    super();
    this.workers = workers;
  }

  override eq(other: WorkerBadges): boolean {
    return String(this.workers) === String(other.workers);
  }

  override toDOM(): HTMLElement {
    const fits = this.workers.join("").length <= DIGITS;
    const named = fits ? this.workers : this.workers.slice(0, 1);
    const row = span("running-workers", "");
    row.title = `Running on worker ${this.workers.join(", ")}`;
    row.append(
      ...named.map((worker) => span(`worker-badge ${colourClass(worker)}`, String(worker))),
    );
    if (named.length < this.workers.length) {
      row.append(span("more-workers", `+${this.workers.length - named.length}`));
    }
    return row;
  }
}

export function span(className: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent });
}

function colourClass(worker: number): string {
  return `worker-${worker % WORKER_COLOURS}`;
}

/** The offset of a line's start, in a list that is empty if there is no such line. */
export function startOf(state: EditorState, line: number): number[] {
  return line >= 1 && line <= state.doc.lines ? [state.doc.line(line).from] : [];
}

function tint(state: EditorState, line: number, className: string) {
  return startOf(state, line).map((start) => Decoration.line({ class: className }).range(start));
}

const tints = EditorView.decorations.compute([running, selected], (state) => {
  // A line can have only one colour, and a strand's last line has the first claim to it.
  const classes = new Map<number, string>();
  for (const { from, line, workers } of state.field(running)) {
    const colour = colourClass(workers[0] ?? 0);
    for (let earlier = from; earlier < line; earlier++) {
      if (!classes.has(earlier)) classes.set(earlier, `running-strand ${colour}`);
    }
    classes.set(line, `running-strand running-line ${colour}`);
  }
  for (const line of state.field(selected)) classes.set(line, "selected-line");
  const marks = [...classes].flatMap(([line, className]) => tint(state, line, className));
  return Decoration.set(marks, true);
});

const noteLabels = EditorView.decorations.compute([notes], (state) => {
  const labels = state.field(notes).flatMap(({ line, text }) => {
    const label = Decoration.line({ attributes: { "data-note": text } });
    return startOf(state, line).map((start) => label.range(start));
  });
  return Decoration.set(labels, true);
});

const badges = gutter({
  class: "worker-gutter",
  markers: ({ state }) => {
    const markers = state
      .field(running)
      .flatMap(({ line, workers }) =>
        startOf(state, line).map((start) => new WorkerBadges(workers).range(start)),
      );
    return RangeSet.of(markers, true);
  },
});

export const lineMarks: Extension = [notes, running, selected, noteLabels, tints, badges];
