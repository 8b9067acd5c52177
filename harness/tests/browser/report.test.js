// The HTML report in Chromium, from the binary that AWCONFORM names. With SCREENSHOTS set, it saves one there.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { browser } from "./chromium.js";

test("the report loads nothing, and its filters and links work", async (t) => {
  const words = ["run", "--no-config", "--defect=removal-bans", "readd/after-", "leave.self", "--report=html=-"];
  const run = spawnSync(process.env.AWCONFORM ?? "awconform", words, { encoding: "utf8" });
  assert.equal(run.status, 1, run.stderr);
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 } });
  t.after(() => page.close());
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => faults.push(request.url()));
  await page.setContent(run.stdout);
  const shown = (/** @type {string} */ section) => page.locator(`#${section} tbody th:visible`).allTextContents();

  assert.equal(await page.locator("h1").textContent(), "FAILED");
  assert.match(await page.locator(".timeline:visible").first().innerText(), /as admin: POST \S+\/remove/);
  assert.match(await page.locator(".exchange:visible").first().innerText(), /participants[^]*403/);

  await page.getByLabel("Status", { exact: true }).selectOption("failed");
  assert.deepEqual(await shown("requirements"), ["readd.not-a-ban"]);
  assert.deepEqual(await shown("scenarios"), ["readd/after-removal"]);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/report.png`, fullPage: true });

  await page.getByLabel("Filter by ID or text").fill("not-a-ban");
  assert.deepEqual(await shown("scenarios"), []);
  await page.locator("#requirements .cell.failed:visible").first().click();
  assert.ok((await shown("scenarios")).length > 1, "a link to a hidden row lifts the filters");

  await page.getByLabel("Level", { exact: true }).selectOption("should");
  await page.getByLabel("Filter by ID or text").fill("Membership.JOIN");
  assert.deepEqual(await shown("requirements"), ["membership.join-silent"]);
  await page.getByLabel("Filter by ID or text").fill("no such words");
  assert.ok(await page.getByText("Nothing matches").isVisible());
  assert.deepEqual(faults, []);
});
