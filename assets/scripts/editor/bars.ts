// Bars in the gutter: each line's share of the work, over its share of the span.

import { type Extension, RangeSet, StateEffect } from "@codemirror/state";
import { EditorView, GutterMarker, gutter } from "@codemirror/view";
import { listField, span, startOf } from "./marks.ts";

/** The shares run from 0 to 1. */
export interface LineBars {
  line: number;
  work: number;
  span: number;
}

export const setBars = StateEffect.define<LineBars[]>();

const bars = listField(setBars);

class Bars extends GutterMarker {
  readonly shares: LineBars;
  /** The share that fills the gutter. */
  readonly largest: number;

  constructor(shares: LineBars, largest: number) {
    super();
    this.shares = shares;
    this.largest = largest;
  }

  override eq(other: Bars): boolean {
    return other.shares === this.shares;
  }

  override toDOM(): HTMLElement {
    const pair = span("line-bars", "");
    const titles = (["work", "span"] as const).map((kind) => {
      const bar = pair.appendChild(span(kind, ""));
      bar.style.setProperty("--share", String(this.shares[kind] / this.largest));
      return `${(100 * this.shares[kind]).toFixed(1)}% of the ${kind}`;
    });
    pair.title = titles.join(", ");
    return pair;
  }
}

const barGutter = gutter({
  class: "share-gutter",
  markers: ({ state }) => {
    const largest = state.field(bars).reduce((most, it) => Math.max(most, it.work, it.span), 0);
    const markers = state
      .field(bars)
      .flatMap((shares) =>
        startOf(state, shares.line).map((at) => new Bars(shares, largest).range(at)),
      );
    return RangeSet.of(markers, true);
  },
});

const hasBars = EditorView.editorAttributes.compute([bars], (state) => ({
  class: state.field(bars).length > 0 ? "has-bars" : "",
}));

export const shareBars: Extension = [bars, barGutter, hasBars];
