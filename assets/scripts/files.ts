// Files that the reader brings or takes away.

/** The number is the version of what is stored: the text alone, under its key. */
const STORE = "spanlab-texts-1";
/** Enough for a draft, and for a few links beside it. */
const TEXTS_KEPT = 4;
/** Browsers refuse a canvas that is larger. */
const LONGEST_SIDE = 16_000;
const MOST_PIXELS = 16_000_000;
const PIXEL_RATIO = 2;
const PIECE_BYTES = 1 << 19;
/** By the first two bytes of a file. */
const ENCODINGS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/**
 * A copy in valid UTF-8, which no later change to the file affects. It is made a piece at a time, so
 * that the page stays free. Unlike `file.text()`, it heeds the byte-order mark of UTF-16.
 */
export async function utf8Of(file: Blob): Promise<Blob> {
  const mark = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join();
  const decoder = new TextDecoder(ENCODINGS[mark] ?? "utf-8");
  const pieces = [];
  for (let start = 0; start < file.size; start += PIECE_BYTES) {
    const bytes = await file.slice(start, start + PIECE_BYTES).arrayBuffer();
    pieces.push(new Blob([decoder.decode(bytes, { stream: true })]));
  }
  return new Blob([...pieces, decoder.decode()]);
}

/** For a text that is too large for local storage. */
export async function keep(key: string, text: Blob): Promise<void> {
  const store = await caches.open(STORE);
  await store.put(addressOf(key), new Response(text));
  const older = (await store.keys()).slice(0, -TEXTS_KEPT);
  await Promise.all(older.map((request) => store.delete(request)));
}

export async function recall(key: string): Promise<Blob | undefined> {
  const kept = await (await caches.open(STORE)).match(addressOf(key));
  return kept?.blob();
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
