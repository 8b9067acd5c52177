// Starts the mock once for the whole run, and stops it afterwards.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  export interface ProvidedContext {
    mockUrl: string;
  }
}

export default async function startMock(project: TestProject): Promise<() => void> {
  const mock = spawn(process.env.AWCONFORM ?? "awconform", ["serve", "--port=0", "--json"], {
    env: { ...process.env, AWCONFORM_CONTROL_TOKEN: "" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(mock, "spawn");
  for await (const line of createInterface({ input: mock.stdout })) {
    project.provide("mockUrl", (JSON.parse(line) as { url: string }).url);
    return () => void mock.kill();
  }
  throw new Error("awconform serve ended before it was ready");
}
