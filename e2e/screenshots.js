// Photographs a served page on a laptop and a phone, in the light and the dark theme.

import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumPath } from "./support/chromium.js";

const USAGE = `Usage: node e2e/screenshots.js URL [--out FOLDER] [--only laptop-light] [--full]
         [--click "Button name"]... [--wait MILLISECONDS] [--scale 2]`;

const SCREENS = {
  laptop: { viewport: { width: 1366, height: 768 } },
  phone: { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
};
const THEMES = /** @type {const} */ (["light", "dark"]);

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: "string", default: "target/screenshots" },
    only: { type: "string", default: "" },
    full: { type: "boolean", default: false },
    click: { type: "string", multiple: true, default: [] },
    wait: { type: "string", default: "1500" },
    scale: { type: "string", default: "1" },
  },
});
const [url] = positionals;
if (url === undefined) {
  console.error(USAGE);
  process.exit(2);
}

const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  for (const [screen, device] of Object.entries(SCREENS)) {
    for (const colorScheme of THEMES) {
      const name = `${screen}-${colorScheme}`;
      if (name.includes(options.only)) {
        const deviceScaleFactor = Number(options.scale);
        const page = await browser.newPage({ ...device, colorScheme, deviceScaleFactor });
        await photograph(page, url, join(options.out, `${name}.png`));
        await page.close();
      }
    }
  }
} finally {
  await browser.close();
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} address
 * @param {string} path
 */
async function photograph(page, address, path) {
  page.on("pageerror", (error) => console.error(`page error: ${error.message}`));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) console.error(message.text());
  });
  await page.goto(address);
  await page.waitForTimeout(Number(options.wait));
  for (const name of options.click) {
    const named = { name, exact: true };
    await page.getByRole("button", named).or(page.getByRole("tab", named)).first().click();
    await page.waitForTimeout(Number(options.wait) / 3);
  }
  await page.screenshot({ path, fullPage: options.full });
  console.log(path);
}
