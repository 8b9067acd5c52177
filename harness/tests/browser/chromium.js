// The Chromium on the PATH, for the tests of one file.

import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";

const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

export const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", ...QUIET],
});
after(() => browser.close());
