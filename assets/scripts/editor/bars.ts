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

  constructor(shares: LineBars) {
    super();
    this.shares = shares;
  }

  override eq({ shares }: Bars): boolean {
    return shares.work === this.shares.work && shares.span === this.shares.span;
  }

  override toDOM(): HTMLElement {
    const pair = span("line-bars", "");
    const titles = (["work", "span"] as const).map((kind) => {
      const bar = pair.appendChild(span(kind, ""));
      bar.style.setProperty("--share", String(this.shares[kind]));
      return `${(100 * this.shares[kind]).toFixed(1)}% of the ${kind}`;
    });
    pair.title = titles.join(", ");
    return pair;
  }
}

const barGutter = gutter({
  class: "share-gutter",
  markers: ({ state }) => {
    const markers = state
      .field(bars)
      .flatMap((shares) => startOf(state, shares.line).map((at) => new Bars(shares).range(at)));
    return RangeSet.of(markers, true);
  },
});

const hasBars = EditorView.editorAttributes.compute([bars], (state) => ({
  class: state.field(bars).length > 0 ? "has-bars" : "",
}));

export const shareBars: Extension = [bars, barGutter, hasBars];
