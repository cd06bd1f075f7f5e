// Starts the stock browsers. `cargo xtask` says where they are.

import puppeteer, { type Browser, type LaunchOptions } from "puppeteer-core";
import { chromiumPath } from "../../e2e/support/chromium.js";

const BROWSERS: Record<string, LaunchOptions> = {
  chromium: {
    browser: "chrome",
    executablePath: chromiumPath(),
    // Chromium's sandbox refuses to start as root, as in a CI container.
    args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
  },
  firefox: { browser: "firefox", executablePath: process.env.SPANLAB_FIREFOX },
};

export const INSTALLED = Object.keys(BROWSERS).filter((name) => BROWSERS[name]?.executablePath);

/** With `isStill` the browser prefers reduced motion, and so nothing plays by itself. */
export function launch(
  name: string,
  { isStill = false, env = process.env } = {},
): Promise<Browser> {
  const { args = [], ...options } = BROWSERS[name] ?? {};
  return puppeteer.launch({
    ...options,
    args: isStill && name === "chromium" ? [...args, "--force-prefers-reduced-motion"] : args,
    extraPrefsFirefox: isStill ? { "ui.prefersReducedMotion": 1 } : {},
    defaultViewport: { width: 1366, height: 768 },
    protocolTimeout: 600_000,
    env,
  });
}
