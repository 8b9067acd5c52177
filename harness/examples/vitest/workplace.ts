// Gives each test a workplace of its own, so that tests can run side by side.

import { inject, test as base } from "vitest";

export interface Account {
  handle: string;
  accountId: string;
  key: string;
}

export interface Workplace {
  url: string;
  /** What the fixture saved. */
  names: Record<string, unknown>;
  account: (handle: string) => Account;
  /** Calls one of the workplace's control routes: a POST if there is a body, else a GET. */
  control: (route: string, body?: object) => Promise<unknown>;
}

async function control(method: string, route: string, body?: object): Promise<unknown> {
  const url = `${inject("mockUrl")}/_conformance/workplaces${route}`;
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${method} ${url}: ${await response.text()}`);
  return response.json();
}

/** Vitest's `test`, with `open(fixture)`. What a test opens is deleted when it ends. */
export const test = base.extend<{ open: (fixture: string) => Promise<Workplace> }>({
  open: async ({ onTestFinished }, use) => {
    await use(async (fixture) => {
      const { workplaceId, accounts, names } = (await control("POST", "", { fixture })) as {
        workplaceId: string;
        accounts: Account[];
        names: Record<string, unknown>;
      };
      onTestFinished(async () => {
        await control("DELETE", `/${workplaceId}`);
      });
      return {
        url: inject("mockUrl"),
        names,
        account: (handle) => {
          const found = accounts.find((account) => account.handle === handle);
          if (!found) throw new Error(`the fixture ${fixture} has no account ${handle}`);
          return found;
        },
        control: (route, body) => control(body ? "POST" : "GET", `/${workplaceId}/${route}`, body),
      };
    });
  },
});
