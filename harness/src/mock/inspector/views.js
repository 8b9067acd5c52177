// What the mock holds, as elements. Text only ever goes in as text nodes.

/**
 * @typedef {{ id: string, subject: { kind: string, id?: string }, reason: string, position: string,
 *   updatedAt: string, read: boolean }} Notice
 * @typedef {{ handle: string, accountId: string, name: string | null, kind: string, role: string, state: string,
 *   status: { position: string, unreadCount: number }, notifications: Notice[] }} Account
 * @typedef {{ conversationId: string, topic: string | null, participants: { accountId: string }[], departed: string[],
 *   latestSequence: string, entryCount: number }} Conversation
 * @typedef {{ fault: string, operation: string | null, accountId: string | null, skip: number, times: number }} Fault
 * @typedef {{ fixture: string | null, title: string | null, try: string | null, names: Record<string, string> }} About
 * @typedef {{ workplaceId: string, now: string, advancedSeconds: number, accounts: Account[], about: About,
 *   conversations: Conversation[], conversationCount: number, faults: Fault[], exchangeCount: number,
 *   paging: { rows: number | null, awkwardCursors: boolean }, operations: string[] }} Workplace
 * @typedef {{ sequence: string, actorId: string, createdAt: string, kind: string, text?: string,
 *   references?: unknown[], accountIds?: string[] }} Entry
 * @typedef {{ number: number, at: string, account: string | null, accountId: string, operation: string | null,
 *   method: string, target: string, request: unknown, status: number | null, response: unknown,
 *   fault: string | null }} Exchange
 * @typedef {Node | string | false | null | undefined} Child
 */

/** Characters of a message that are shown. */
const TEXT_SHOWN = 4000;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child instanceof Node || typeof child === "string"));
  return made;
}

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @param {string} instant */
export const moment = (instant) => instant.slice(0, 19).replace("T", " ");

/** @param {string} text */
export const empty = (text) => element("p", "empty", text);

/** @param {string} text */
const tag = (text, tone = "") => element("span", `tag ${tone}`, text);

/** Text that someone else wrote, kept from changing the direction of what stands beside it. @param {string} text */
const written = (text, className = "") => element("bdi", className, text);

/** An account by its handle, which unlike its name can be trusted. @param {Workplace} workplace @param {string} id */
function who(workplace, id, gone = false) {
  const index = workplace.accounts.findIndex((account) => account.accountId === id);
  const chip = written(workplace.accounts[index]?.handle ?? id, gone ? "who gone" : "who");
  chip.style.setProperty("--hue", String((index * 137 + 20) % 360));
  chip.title = id;
  return chip;
}

/** @param {Account | undefined} account */
const nameOf = (account) => (account?.name ? written(account.name, "quiet") : element("i", "quiet", "no name"));

/** A position's number, with the whole of it on hover. @param {string} position */
function positionOf(position) {
  const shown = element("code", "quiet end", `position ${position.slice(position.lastIndexOf(".") + 1)}`);
  shown.title = position;
  return shown;
}

/** @param {Workplace} workplace @param {string} id */
function titleOf(workplace, id) {
  const topic = workplace.conversations.find((conversation) => conversation.conversationId === id)?.topic;
  return topic ?? `Conversation ${id.slice(0, 8)}`;
}

/** @param {Workplace} workplace */
export function about({ about }) {
  return about.title ? [written(`${about.title}.`), about.try && written(` Try: ${about.try}`, "quiet")] : [];
}

/** @param {Workplace} workplace @param {string} chosen @param {(id: string) => void} choose */
export function conversations(workplace, chosen, choose) {
  const rows = workplace.conversations.map(({ conversationId, participants, entryCount }) => {
    const size = `${counted(participants.length, "participant")}, ${counted(entryCount, "entry", "entries")}`;
    const title = element("b", "cut", titleOf(workplace, conversationId));
    const row = element("button", "", title, element("span", "quiet", size));
    row.ariaCurrent = String(conversationId === chosen);
    row.addEventListener("click", () => choose(conversationId));
    return row;
  });
  const hidden = workplace.conversationCount - rows.length;
  return rows.length ? [hidden > 0 && empty(`${counted(hidden, "older one")} not shown`), ...rows] : [empty("None yet")];
}

/** @param {Workplace} workplace @param {Conversation} conversation */
export function roster(workplace, { conversationId, participants, departed }) {
  const names = Object.entries(workplace.about.names).filter(([, id]) => id === conversationId);
  const title = element("h2", "", written(titleOf(workplace, conversationId)));
  return [
    element("div", "row", title, ...names.map(([name]) => tag(`$${name}`)), element("code", "quiet end", conversationId)),
    element(
      "div",
      "row",
      participants.length === 0 && tag("nobody is left", "wary"),
      ...participants.map(({ accountId }) => who(workplace, accountId)),
      departed.length > 0 && element("span", "quiet", "departed:"),
      ...departed.map((id) => who(workplace, id, true)),
    ),
  ];
}

/** @type {Record<string, string>} */
const DEEDS = { created: "started it with", joined: "added", left: "left", removed: "removed" };

/** @param {Workplace} workplace @param {Entry} entry */
export function entry(workplace, { sequence, actorId, createdAt, kind, text, references, accountIds }) {
  const others = (accountIds ?? []).filter((id) => id !== actorId || kind === "removed");
  const author = workplace.accounts.find((account) => account.accountId === actorId);
  const heading = element(
    "div",
    "row",
    who(workplace, actorId),
    text === undefined ? element("span", "", DEEDS[kind] ?? kind) : nameOf(author),
    ...others.map((id) => who(workplace, id)),
    references?.length ? tag(counted(references.length, "reference")) : null,
    text && text.length > TEXT_SHOWN ? tag(`the start of ${counted(new Blob([text]).size, "byte")}`) : null,
    element("time", "end", moment(createdAt)),
  );
  const body = text !== undefined && element("p", "text", written(text.slice(0, TEXT_SHOWN)));
  return element("article", body ? "entry" : "entry system", element("code", "", sequence), heading, body);
}

/** @param {Workplace} workplace @param {Account} account @param {Notice} notice */
function notification(workplace, account, { subject, reason, position, read }) {
  const id = subject.kind === "conversation" ? subject.id : undefined;
  const conversation = workplace.conversations.find(({ conversationId }) => conversationId === id);
  const allShown = workplace.conversations.length === workplace.conversationCount;
  const takesPart = conversation?.participants.some(({ accountId }) => accountId === account.accountId);
  const stale = conversation ? !takesPart && account.role === "member" : id !== undefined && allShown;
  return element(
    "li",
    read ? "notification" : "notification unread",
    element("div", "cut", written(id ? titleOf(workplace, id) : subject.kind)),
    element("div", "row", tag(reason), tag(read ? "read" : "unread"), stale && tag("stale", "wary"), positionOf(position)),
  );
}

/** @param {Workplace} workplace */
export function accounts(workplace) {
  return workplace.accounts.map((account) => {
    const { accountId, role, kind, state, status, notifications } = account;
    const heading = element(
      "div",
      "row",
      who(workplace, accountId, state === "removed"),
      nameOf(account),
      role !== "member" && tag(role),
      kind === "human" && tag(kind),
      state === "removed" && tag(state, "bad"),
      status.unreadCount > 0 && tag(`${status.unreadCount} unread`, "unread"),
      positionOf(status.position),
    );
    const rows = notifications.map((notice) => notification(workplace, account, notice));
    return element("section", "account", heading, rows.length > 0 && element("ul", "", ...rows));
  });
}

/** @param {Workplace} workplace */
export function faults(workplace) {
  const { rows, awkwardCursors } = workplace.paging;
  const armed = workplace.faults.map(({ fault, operation, accountId, skip, times }) => [
    tag(fault, "wary"),
    operation ?? "any operation",
    accountId && who(workplace, accountId),
    element("span", "quiet", `×${times}${skip ? ` after ${skip}` : ""}`),
  ]);
  if (rows) armed.push([tag("short-pages", "wary"), counted(rows, "row")]);
  if (awkwardCursors) armed.push([tag("awkward-cursors", "wary")]);
  return armed.length ? armed.map((parts) => element("li", "row", ...parts)) : [element("li", "quiet", "None armed")];
}

/** @param {Workplace} workplace @param {Exchange} exchange */
export function exchange(workplace, { number, at, accountId, operation, method, target, status, fault, ...bodies }) {
  const outcome = tag(String(status ?? "dropped"), status !== null && status < 300 ? "good" : "bad");
  const summary = element(
    "summary",
    "",
    element("code", "quiet", String(number)),
    element("time", "", at.slice(11, 19)),
    element("span", "cut", who(workplace, accountId)),
    element("span", "cut", operation ?? "no such route"),
    element("code", "cut quiet", `${method} ${target}`),
    element("span", "row", fault && tag(fault, "wary"), outcome),
  );
  const body = (/** @type {string} */ title, /** @type {string} */ line, /** @type {unknown} */ value) => {
    const text = value === null ? line : `${line}\n${JSON.stringify(value, null, 2)}`;
    return element("div", "", element("h3", "", title), element("pre", "", text));
  };
  const request = body("Request", `${method} ${target}`, bodies.request);
  const response = body("Response", String(status ?? "It was never sent."), bodies.response);
  return element("details", "", summary, element("div", "bodies", request, response));
}
