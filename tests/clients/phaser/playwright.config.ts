import { execFileSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

// The full Chromium builds a window for each test, which costs about as much as the test itself.
const browser = execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" });

export default defineConfig({
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // Tests wait for conditions. These limits only end those that would wait for ever.
  timeout: 600_000,
  expect: { timeout: 120_000 },
  use: {
    viewport: { width: 1260, height: 700 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: browser.trim(),
      // Phaser then draws on a plain canvas, which costs a machine with no GPU far less.
      args: ["--disable-gpu", "--disable-quic", "--disable-3d-apis"],
    },
  },
});
