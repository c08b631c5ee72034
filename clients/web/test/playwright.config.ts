import { execFileSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

// The full Chromium builds a window for each test, which costs about as much as the test itself.
const browser = execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" });

export default defineConfig({
  projects: [
    { name: "test", testMatch: "*.spec.ts" },
    { name: "bench", testMatch: "*.bench.ts" },
  ],
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  outputDir: "../../../build/viewer-tests",
  // Tests wait for conditions. These limits only end those that would wait for ever.
  timeout: 600_000,
  expect: { timeout: 120_000 },
  use: {
    viewport: { width: 1200, height: 800 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: browser.trim(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
