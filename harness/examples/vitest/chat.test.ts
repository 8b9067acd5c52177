// Tests of a client. The small SDK of the adapter example stands where yours would.

import { expect } from "vitest";
import { send, type Route } from "../adapter/sdk.js";
import { test } from "./workplace.js";

const post: Route = { method: "POST", path: "/v1/chat/conversations/{conversationId}/messages" };
const entries: Route = { method: "GET", path: "/v1/chat/conversations/{conversationId}/entries" };
const status: Route = { method: "GET", path: "/v1/notifications/status" };

test.concurrent("a post whose response was lost can be sent again", async ({ open }) => {
  const { url, names, account, control } = await open("release-review");
  const { key } = account("bob");
  await control("faults", { fault: "lose-response", operation: "chat.post", account: "bob" });

  const message = { conversationId: names.release, operationId: crypto.randomUUID(), text: "Looks good." };
  await expect(send(url, key, post, message)).rejects.toThrow();
  await send(url, key, post, message);

  const page = await send(url, key, entries, { conversationId: names.release, after: "2" });
  expect(page).toMatchObject({ entries: [{ text: "Looks good." }] });
  expect(await control("journal")).toMatchObject({ exchanges: [{ status: null }, { status: 200 }, { status: 200 }] });
});

test.concurrent("a stale notification leads to a refusal", async ({ open }) => {
  const { url, names, account } = await open("stale-notification");
  const { key } = account("bob");
  expect(await send(url, key, status, {})).toMatchObject({ unreadCount: 1 });
  await expect(send(url, key, entries, { conversationId: names.release })).rejects.toMatchObject({ status: 404 });
});

test.concurrent("entries outlast their notification", async ({ open }) => {
  const { url, names, account, control } = await open("release-review");
  const { key } = account("bob");
  await control("clock", { advanceSeconds: 31 * 86_400 });
  expect(await send(url, key, status, {})).toMatchObject({ unreadCount: 0 });
  expect(await send(url, key, entries, { conversationId: names.release })).toMatchObject({ latestSequence: "2" });
});
