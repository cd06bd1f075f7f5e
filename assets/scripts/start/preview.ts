// Shows a chapter's text while the app is on its way, which on a slow link takes many seconds.

/** An app that comes from the cache is there sooner, and then nothing flickers. */
const DELAY_MILLISECONDS = 250;

/** Returns once the text has come, so that the app's download does not hold it up. */
export async function previewChapter(assets: URL): Promise<void> {
  const id = /^#\/learn\/([a-z0-9-]+)\/?$/.exec(location.hash)?.[1];
  if (!id || id === "glossary") return;
  const response = await fetch(new URL(`lessons/chapters/${id}.html`, assets)).catch(() => {});
  if (!response?.ok) return;
  const preview = document.createElement("div");
  preview.className = "chapter-preview";
  // The build wrote it, from the lessons' own files.
  preview.innerHTML = await response.text();

  const timer = setTimeout(() => document.body.prepend(preview), DELAY_MILLISECONDS);
  const place = followReader(preview);
  const observer = new MutationObserver(() => {
    if (!document.querySelector("main > :not(.page-loading, .arriving)")) return;
    observer.disconnect();
    clearTimeout(timer);
    preview.remove();
    place.restore();
  });
  observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["class"] });
}

/** Figures will come between the paragraphs, so the place is a block of prose and an offset. */
function followReader(preview: Element): { restore(): void } {
  let place: { index: number; top: number } | undefined;
  const note = () => {
    const boxes = [...preview.querySelectorAll(".prose")].map((it) => it.getBoundingClientRect());
    const index = boxes.findIndex((box) => box.bottom > innerHeight / 2);
    const box = boxes[index];
    place = box && { index, top: box.top };
  };
  addEventListener("scroll", note, { passive: true });
  const scrollBack = () => {
    const block = place && document.querySelectorAll(".chapter-body > .prose")[place.index];
    if (block && place) scrollBy(0, block.getBoundingClientRect().top - place.top);
  };
  return {
    restore() {
      removeEventListener("scroll", note);
      requestAnimationFrame(scrollBack);
    },
  };
}
