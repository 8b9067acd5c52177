// A small SDK, which stands where yours would.

export type Input = Record<string, unknown>;

export interface Route {
  method: "GET" | "POST" | "DELETE";
  /** A `{name}` in it is filled from the input. */
  path: string;
}

/** A refusal, or a response that can't be used. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code?: string,
  ) {
    super(`the server answered ${String(status)}`);
  }
}

export async function send(baseUrl: string, apiKey: string, route: Route, input: Input): Promise<unknown> {
  const fields = new Map(Object.entries(input));
  const path = route.path.replace(/\{(\w+)\}/, (_, name: string) => {
    const id = String(fields.get(name));
    fields.delete(name);
    return encodeURIComponent(id);
  });
  const url = new URL(baseUrl.replace(/\/$/, "") + path);
  const hasBody = route.method === "POST";
  if (!hasBody) {
    for (const [name, value] of fields) url.searchParams.set(name, String(value));
  }
  const response = await fetch(url, {
    method: route.method,
    redirect: "error",
    headers: {
      Authorization: `Bearer ${apiKey}`,
      "X-Request-ID": crypto.randomUUID(),
      ...(hasBody && { "Content-Type": "application/json" }),
    },
    body: hasBody ? JSON.stringify(Object.fromEntries(fields)) : null,
  });
  // Sequences are strings, so parsing rounds nothing.
  const body = (await response.json().catch(() => null)) as { error?: { code?: string } } | null;
  if (!response.ok || body === null) throw new ApiError(response.status, body?.error?.code);
  return body;
}
