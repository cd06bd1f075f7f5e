// Files that the reader brings or takes away. Text crosses to the page as UTF-8, which it can copy
// at once however long it is.

/** The number is the version of what is stored: the text alone, under its key. */
const STORE = "spanlab-texts-1";
/** Enough for a draft, and for a few links beside it. */
const TEXTS_KEPT = 4;
/** Browsers refuse a canvas that is larger. */
const LONGEST_SIDE = 16_000;
const MOST_PIXELS = 16_000_000;
const PIXEL_RATIO = 2;

/** Unlike `file.text()`, a `FileReader` heeds the byte-order mark of UTF-16. */
export function utf8Of(file: Blob): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(new TextEncoder().encode(reader.result as string));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** For a text that is too large for local storage. */
export async function keep(key: string, text: Uint8Array<ArrayBuffer>): Promise<void> {
  const store = await caches.open(STORE);
  await store.put(addressOf(key), new Response(text));
  const older = (await store.keys()).slice(0, -TEXTS_KEPT);
  await Promise.all(older.map((request) => store.delete(request)));
}

export async function recall(key: string): Promise<Uint8Array | undefined> {
  const kept = await (await caches.open(STORE)).match(addressOf(key));
  return kept && new Uint8Array(await kept.arrayBuffer());
}

export async function canvasOf(svg: string): Promise<HTMLCanvasElement> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const { width, height } = image;
  const longest = LONGEST_SIDE / Math.max(width, height);
  const scale = Math.min(PIXEL_RATIO, longest, Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

function addressOf(key: string): string {
  return `${location.origin}/kept-texts/${encodeURIComponent(key)}`;
}
