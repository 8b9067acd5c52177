// The inspector in Chromium, against the binary that AWCONFORM names. With SCREENSHOTS set, it saves some there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { browser } from "./chromium.js";

/** Starts a mock, and opens its inspector. The test fails on a script error, or on a request to any other origin.
 * @param {import("node:test").TestContext} t @param {string[]} args @param {Record<string, string>} [env] */
async function inspect(t, args, env = {}) {
  const words = ["serve", "--detach", "--json", "--port=0", ...args];
  const options = { encoding: "utf8", env: { ...process.env, AWCONFORM_CONTROL_TOKEN: "", ...env } };
  const mock = JSON.parse(execFileSync(process.env.AWCONFORM ?? "awconform", words, options));
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(mock.url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    process.kill(mock.pid);
    assert.deepEqual(faults, []);
  });
  await page.goto(mock.inspector);
  const send = (/** @type {string} */ handle, /** @type {string} */ path, /** @type {object=} */ body) =>
    fetch(`${mock.url}/v1/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${mock.accounts.find((account) => account.handle === handle).key}` },
      body: JSON.stringify(body),
    });
  const shows = (/** @type {string} */ selector, /** @type {string | RegExp} */ hasText) =>
    page.locator(selector, { hasText }).first().waitFor();
  const photograph = async (/** @type {string} */ name) =>
    process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
  return { mock, page, send, shows, photograph, messages: `chat/conversations/${mock.names.release}/messages` };
}

test("it follows a client's requests by itself, and its controls work", async (t) => {
  const { mock, page, send, shows, photograph, messages } = await inspect(t, ["--fixture=stale-notification"]);
  await shows("#timeline .system", "adminremovedbob");
  await shows("#roster .gone", "bob");
  await shows("#accounts .account", /^bob.*1 unread.*position 2.*chat_message.*stale/);

  await send("carol", messages, { operationId: randomUUID(), text: "Two findings, both small.\nDetails follow." });
  await send("bob", `chat/conversations/${mock.names.release}/entries?after=2`);
  await shows("#timeline .text", "Two findings");
  await page.locator("#journal summary", { hasText: /chat\.entries.*404/ }).click();

  await page.getByLabel("Author").selectOption("alice");
  await page.getByLabel("Message").fill("Thanks. No reply is expected.");
  await page.keyboard.press("Enter");
  await shows("#timeline .entry", /^5alice.*Thanks/);

  await page.getByLabel("Operation").selectOption("chat.post");
  await page.getByLabel("Times").fill("2");
  await page.getByRole("button", { name: "Arm", exact: true }).click();
  await shows("#faults li", "lose-responsechat.post×2");
  await assert.rejects(send("carol", messages, { operationId: randomUUID(), text: "Its response is lost." }));
  await shows("#journal summary", "lose-responsedropped");
  await shows("#faults li", "×1");
  await shows("#journal details[open]", "not_found");
  await photograph("light");
  await page.emulateMedia({ colorScheme: "dark" });
  await photograph("dark");

  await page.getByRole("button", { name: "Move clock" }).click();
  await page.locator(".notification").first().waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Reset" }).click();
  await shows("#conversations button", "3 entries");
  await shows("#journal", "No requests yet");
  await shows("#accounts .notification", "stale");
});

test("text never becomes markup, and a refusal is shown", async (t) => {
  const { mock, page, send, shows, photograph, messages } = await inspect(t, ["--fixture=tricky-names"]);
  const markup = `</pre><img src=x onerror="document.title='ran'"><script>document.title='ran'</script>`;
  const accountIds = mock.accounts.slice(1, 3).map((account) => account.accountId);
  await send("alice", "chat/conversations", { operationId: randomUUID(), accountIds, topic: markup });
  await send("alice", messages, { operationId: randomUUID(), text: markup });
  for (const selector of ["#timeline .text", "#conversations button", ".notification"]) await shows(selector, markup);
  await shows("#accounts", "<b>Admin</b>");
  await shows("#journal", "onerror");
  assert.equal(await page.locator("body img, body script, #accounts b").count(), 0);
  assert.equal(await page.title(), "awconform inspector");

  await page.getByLabel("Message").fill("x".repeat(64_001));
  await page.getByRole("button", { name: "Post" }).click();
  await shows("#problem", "64000");
  await page.getByLabel("Message").fill("");
  await page.setViewportSize({ width: 400, height: 800 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
  await photograph("narrow");
});

test("a long timeline is shown a part at a time", async (t) => {
  const { page, shows, photograph } = await inspect(t, ["--fixture=long-backlog"]);
  await shows("#timeline", "Message 1000");
  await photograph("long");
  await page.getByRole("button", { name: "902 earlier entries" }).click();
  await shows("#timeline", "Message 801");
  await page.getByRole("button", { name: /^Side question 60/ }).click();
  await shows("#timeline", "carolstarted it withbob");
});

test("with a token it shows nothing until it is given that", async (t) => {
  const { mock, page, shows } = await inspect(t, [], { AWCONFORM_CONTROL_TOKEN: "open-sesame" });
  await shows("#link", "Locked");
  assert.equal(await page.locator(".entry").count(), 0);
  await page.getByLabel("Control token").fill("open-sesame");
  await page.keyboard.press("Enter");
  await shows("#timeline", "ready for review");

  const linked = await browser.newPage();
  await linked.goto(`${mock.inspector}#token=open-sesame`);
  await linked.locator("#timeline", { hasText: "ready for review" }).waitFor();
  assert.equal(linked.url(), mock.inspector);
  await linked.close();
});

test("a page of another origin can't drive the control API", async (t) => {
  const { mock, page } = await inspect(t, []);
  await page.locator("#link.live").waitFor();
  const site = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  t.after(() => site.close());
  await once(site, "listening");
  const other = await browser.newPage();
  await other.goto(`http://127.0.0.1:${site.address().port}/`);
  const workplace = `${mock.url}/_conformance/workplaces/${mock.workplaceId}`;
  const advance = (/** @type {string} */ url) =>
    fetch(`${url}/clock`, { method: "POST", mode: "no-cors", body: '{"advanceSeconds":60}' }).then(() => {});
  await other.evaluate(advance, workplace);
  await assert.rejects(other.evaluate((url) => fetch(url).then((response) => response.text()), workplace));
  await other.close();
  assert.equal((await (await fetch(workplace)).json()).advancedSeconds, 0);
  await page.evaluate(advance, workplace);
  assert.equal((await (await fetch(workplace)).json()).advancedSeconds, 60);
});
