// Lets awconform drive an SDK: one JSON request a line on stdin, one answer a line on stdout.
// To judge your own SDK, make each of `operations` call it, and map its errors in `answer`.

import { createInterface } from "node:readline";

import { ApiError, type Input, type Route, send } from "./sdk.js";

interface Request {
  id: number;
  baseUrl: string;
  apiKey: string;
  operation: string;
  input: Input;
}

type Operation = (request: Request) => Promise<unknown>;

const route =
  (method: Route["method"], path: string): Operation =>
  ({ baseUrl, apiKey, input }) =>
    send(baseUrl, apiKey, { method, path }, input);

const conversation = "/v1/chat/conversations/{conversationId}";

const operations: Partial<Record<string, Operation>> = {
  "chat.list": route("GET", "/v1/chat/conversations"),
  "chat.create": route("POST", "/v1/chat/conversations"),
  "chat.read": route("GET", conversation),
  "chat.entries": route("GET", `${conversation}/entries`),
  "chat.post": route("POST", `${conversation}/messages`),
  "chat.add": route("POST", `${conversation}/participants`),
  "chat.leave": route("POST", `${conversation}/leave`),
  "chat.remove": route("POST", `${conversation}/remove`),
  "chat.delete": route("DELETE", conversation),
  "notifications.list": route("GET", "/v1/notifications"),
  "notifications.status": route("GET", "/v1/notifications/status"),
  "notifications.read": route("POST", "/v1/notifications/{notificationId}/read"),
  "notifications.readAll": route("POST", "/v1/notifications/read"),
  "accounts.status": route("GET", "/v1/access/account"),
  "accounts.list": route("GET", "/v1/accounts"),
  "accounts.profile": route("GET", "/v1/accounts/{accountId}"),
};

async function answer(request: Request): Promise<object> {
  const operation = operations[request.operation];
  if (!operation) return { unsupported: true };
  try {
    return { result: await operation(request) };
  } catch (error) {
    if (error instanceof ApiError) return { error: { status: error.status, code: error.code } };
    return { error: { message: String(error) } };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line) as Request;
  console.log(JSON.stringify({ id: request.id, ...(await answer(request)) }));
}
