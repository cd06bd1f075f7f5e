// N and Shift+N move between a page's parts, so that a long page needs few presses of Tab.

const OF_CHAPTER = ".chapter-body > .prose > h2, .chapter-body > [id], .chapter-ending";
const OF_OTHER_PAGES = "main .card:not(.card *)";
/** Where a letter is text, or where the focus must stay. */
export const KEEPS_LETTERS =
  "input:not([type=range], [type=radio], [type=checkbox]), textarea, select, .cm-editor, dialog";

export function jumpBetweenParts(): void {
  addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (event.key.toLowerCase() !== "n" || isModified || event.defaultPrevented) return;
    if (document.activeElement?.closest(KEEPS_LETTERS)) return;
    const part = event.shiftKey ? parts().filter(isBehind).at(-1) : parts().find(isAhead);
    if (!part) return;
    event.preventDefault();
    reach(part);
  });
}

export function isChapter(): boolean {
  return document.querySelector("main .chapter") !== null;
}

export function parts(): HTMLElement[] {
  const all = document.querySelectorAll<HTMLElement>(isChapter() ? OF_CHAPTER : OF_OTHER_PAGES);
  return [...all].filter((part) => part.getClientRects().length > 0);
}

function reach(part: HTMLElement): void {
  part.tabIndex = -1;
  part.toggleAttribute("data-reached", true);
  const leave = () => {
    part.removeAttribute("tabindex");
    part.removeAttribute("data-reached");
  };
  part.addEventListener("blur", leave, { once: true });
  part.focus({ preventScroll: true });
  part.scrollIntoView({ block: isChapter() ? "start" : "nearest" });
}

function isAhead(part: HTMLElement): boolean {
  const focused = focusInSight();
  if (!focused) return part.getBoundingClientRect().top >= 0;
  return (focused.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}

/** The part that holds the focus counts, so the first press goes to its start. */
function isBehind(part: HTMLElement): boolean {
  const focused = focusInSight();
  if (!focused) return part.getBoundingClientRect().top < 0;
  return (focused.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_PRECEDING) !== 0;
}

/** A reader who has scrolled away from the focus means to go on from what is on the screen. */
function focusInSight(): Element | undefined {
  const focused = document.activeElement;
  if (!focused || focused === document.body) return undefined;
  const { top, bottom } = focused.getBoundingClientRect();
  return bottom >= 0 && top <= innerHeight ? focused : undefined;
}
