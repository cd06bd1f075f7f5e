// A line at the top of the window names the keys that work where the focus is. It comes with the
// first Tab, and goes when a pointer is used. Screen readers have the same from the controls.

import { isChapter, KEEPS_LETTERS, parts } from "./parts.ts";

type Hint = [keys: string, effect: string];

/** The first selector that the focus is within gives its hints. */
const HINTS: [selector: string, hints: Hint[]][] = [
  [".cm-editor", [["Esc Tab", "leave the editor"]]],
  [
    ".graph-view",
    [
      ["↑ ↓", "strands"],
      ["Enter", "choose"],
      ["+ − 0", "zoom"],
    ],
  ],
  [
    ".board",
    [
      ["← →", "tasks"],
      ["Space", "choose"],
    ],
  ],
  [
    ".ir-listing",
    [
      ["↑ ↓", "lines"],
      ["Enter", "go to the source"],
    ],
  ],
  [
    ".player-buttons",
    [
      ["← →", "step"],
      ["Home End", "start, end"],
    ],
  ],
  [".chart-plot", [["← →", "read the values"]]],
  ["[role=tab]", [["← →", "other tabs"]]],
];

export function showKeyHints(): void {
  const line = document.createElement("p");
  line.className = "key-hints";
  line.ariaHidden = "true";
  let isTabbing = false;
  const update = () => {
    const hints = isTabbing ? hintsFor(document.activeElement) : [];
    line.replaceChildren(...hints.map(draw));
    if (hints.length > 0) document.body.append(line);
    else line.remove();
  };
  addEventListener("keydown", (event) => {
    isTabbing ||= event.key === "Tab";
  });
  addEventListener("pointerdown", () => {
    isTabbing = false;
    update();
  });
  addEventListener("focusin", update);
  addEventListener("focusout", () => line.remove());
}

function hintsFor(focused: Element | null): Hint[] {
  if (!focused?.closest("main:not(.embedded)")) return [];
  const own = HINTS.find(([selector]) => focused.closest(selector))?.[1] ?? [];
  if (focused.closest(KEEPS_LETTERS) || parts().length < 2) return own;
  return [...own, ["N", isChapter() ? "next section, figure or exercise" : "next panel"]];
}

function draw([keys, effect]: Hint): HTMLElement {
  const hint = document.createElement("span");
  for (const key of keys.split(" ")) {
    hint.append(Object.assign(document.createElement("kbd"), { textContent: key }));
  }
  hint.append(effect);
  return hint;
}
