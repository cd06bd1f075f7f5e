import type { Page } from "@playwright/test";

export const FOLDER = "./a/folder/";

/** Moves the whole site into a folder, and drops the headers that isolate it. */
export async function servePlainlyInFolder(page: Page): Promise<void> {
  await page.context().route("**/*", async (route) => {
    const url = route.request().url();
    if (!url.includes(FOLDER.slice(1))) return route.abort();
    const response = await route.fetch({ url: url.replace(FOLDER.slice(1), "/") });
    const headers = { "content-type": response.headers()["content-type"] ?? "" };
    await route.fulfill({ response, headers });
  });
}
