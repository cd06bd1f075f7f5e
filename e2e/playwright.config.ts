// `cargo xtask test` serves the site and sets both variables.

import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./support/chromium.js";

// It has retries for the freeze that `bench/driver/undriven.ts` describes.
const FIREFOX = {
  name: "firefox",
  retries: 2,
  testDir: "browsers",
  use: { browserName: "firefox" },
} as const;

export default defineConfig({
  outputDir: "test-results",
  // The tests start real workers, which would compete with another test for the cores.
  workers: 1,
  // On a busy machine a page can miss a deadline. A test that then passes is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 90_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  projects: [{ name: "chromium" }, ...(process.env.SPANLAB_FIREFOX ? [FIREFOX] : [])],
  use: {
    baseURL: process.env.SPANLAB_URL ?? "http://127.0.0.1:8080/",
    viewport: { width: 1366, height: 768 },
    // The player then waits for the test, and nothing is caught in mid-glide.
    contextOptions: { reducedMotion: "reduce" },
    // It would cache the whole site in every test. The tests in `browsers/` let it in.
    serviceWorkers: "block",
    launchOptions: { executablePath: chromiumPath() },
    screenshot: "only-on-failure",
  },
});
