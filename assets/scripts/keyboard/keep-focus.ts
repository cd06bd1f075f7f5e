// When the focused control is removed, hidden or disabled, its nearest neighbour takes the focus.
// Otherwise the focus ring would vanish, and a screen reader would lose its place.

const CONTROLS = 'a[href], button, input, select, textarea, summary, [tabindex="0"]';

interface Place {
  control: HTMLElement;
  /** Nearest first. A removed control no longer knows them. */
  ancestors: HTMLElement[];
  /** It stays where the control was. */
  marker: Range;
}

export function keepFocus(): void {
  let place: Place | undefined;
  const check = () => {
    if (place && hasLostFocus(place.control)) neighbourOf(place)?.focus({ preventScroll: true });
  };
  // Browsers send no event for any of this, but a control that has gone has no size.
  const sizes = new ResizeObserver(() => requestAnimationFrame(check));
  const attributes = new MutationObserver(check);
  const forget = () => {
    place = undefined;
    sizes.disconnect();
    attributes.disconnect();
  };
  const watch = () => {
    const control = document.activeElement;
    if (control === place?.control || control === document.body) return;
    forget();
    // After a click, Space should not press a button that the reader never chose.
    if (!(control instanceof HTMLElement) || !control.matches(":focus-visible")) return;
    place = placeOf(control);
    sizes.observe(control);
    attributes.observe(control, { attributeFilter: ["disabled"] });
  };
  addEventListener("focusin", watch);
  addEventListener("pointerdown", forget, true);
}

function placeOf(control: HTMLElement): Place {
  const ancestors: HTMLElement[] = [];
  for (let next = control.parentElement; next?.matches("main *"); next = next.parentElement) {
    ancestors.push(next);
  }
  const marker = new Range();
  marker.setStartBefore(control);
  marker.collapse(true);
  return { control, ancestors, marker };
}

function hasLostFocus(control: HTMLElement): boolean {
  const focused = document.activeElement;
  return (focused === control || focused === document.body) && !isUsable(control);
}

/** A whole page that has gone has no neighbours, and the next page takes the focus itself. */
function neighbourOf({ ancestors, marker }: Place): HTMLElement | undefined {
  for (const ancestor of ancestors.filter((it) => it.isConnected)) {
    const controls = [...ancestor.querySelectorAll<HTMLElement>(CONTROLS)].filter(isUsable);
    const neighbour = controls.find((it) => marker.comparePoint(it, 0) > 0) ?? controls.at(-1);
    if (neighbour) return neighbour;
  }
  return undefined;
}

function isUsable(control: HTMLElement): boolean {
  return control.getClientRects().length > 0 && !control.matches(":disabled, [inert] *");
}
