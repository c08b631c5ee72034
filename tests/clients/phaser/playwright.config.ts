import { execFileSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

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
      executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      // Phaser then draws on a plain canvas, which costs a machine with no GPU far less.
      args: ["--disable-gpu", "--disable-quic", "--disable-3d-apis"],
    },
  },
});
