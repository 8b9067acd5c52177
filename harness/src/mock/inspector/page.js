// Keeps the page in step with the mock, and sends what its controls ask for.

import * as views from "./views.js";

/** @import { Child, Conversation, Entry, Exchange, Workplace } from "./views.js" */

const POLL_MILLISECONDS = 500;
const EXCHANGES_SHOWN = 200;

/** What the reader has chosen. The token comes in the fragment, which is sent to no server. */
const chosen = {
  token: new URLSearchParams(location.hash.slice(1)).get("token") ?? sessionStorage.getItem("token") ?? "",
  workplace: "",
  conversation: "",
  /** The timeline ends below this sequence; at the newest entry if it is empty. */
  before: "",
};
sessionStorage.setItem("token", chosen.token);
history.replaceState(null, "", location.pathname);

/** What each part of the page was last drawn from. @type {Map<Element, string>} */
const drawn = new Map();
/** The exchanges on the page, newest first, each by its JSON. @type {Map<string, HTMLElement>} */
let exchanges = new Map();
let refreshing = Promise.resolve();

class Refused extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} method @param {string} route @param {object} [body] */
async function control(method, route, body) {
  const headers = new Headers(chosen.token ? { Authorization: `Bearer ${chosen.token}` } : {});
  const response = await fetch(`/_conformance/workplaces${route}`, { method, headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Refused(response.status, answer.error.message);
  return answer;
}

/** Whether a part's data has changed. Drawing it needlessly would lose the reader's selection and place.
 * @param {Element} target @param {unknown} data */
const isStale = (target, data) => drawn.get(target) !== JSON.stringify(data);

/** @param {string} selector @param {unknown} data @param {() => Child[]} view */
function draw(selector, data, view) {
  const target = part(selector);
  if (!isStale(target, data)) return;
  drawn.set(target, JSON.stringify(data));
  const focused = [...target.children].findIndex((child) => child === document.activeElement);
  target.replaceChildren(...views.element("div", "", ...view()).childNodes);
  /** @type {HTMLElement | undefined} */ (target.children[focused])?.focus({ preventScroll: true });
}

/** Fills a list with values and their labels, and keeps its choice. @param {string} selector @param {string[][]} rows */
function offer(selector, rows) {
  const select = /** @type {HTMLSelectElement} */ (part(selector));
  const choice = select.value;
  draw(selector, rows, () => rows.map(([value, label]) => new Option(label ?? value, value, false, value === choice)));
  return select.value;
}

/** @param {Partial<typeof chosen>} choice */
function choose(choice) {
  Object.assign(chosen, choice);
  void refresh();
}

/** @param {Workplace} workplace @param {Conversation | undefined} conversation */
async function drawChat(workplace, conversation) {
  const authors = workplace.accounts.filter((it) => conversation?.participants.some((p) => p.accountId === it.accountId));
  offer("#post select", authors.map(({ handle }) => [handle]));
  part("#post").hidden = authors.length === 0;
  draw("#roster", conversation ?? null, () => (conversation ? views.roster(workplace, conversation) : []));
  if (!conversation) return draw("#timeline", null, () => [views.empty("A conversation's entries appear here.")]);

  const timeline = part("#timeline");
  const route = `/${workplace.workplaceId}/conversations/${conversation.conversationId}`;
  const query = chosen.before && `?before=${chosen.before}`;
  const data = [route, query, conversation, workplace.accounts.map(({ name }) => name)];
  if (!isStale(timeline, data)) return;
  /** @type {{ entries: Entry[], earlier: number }} */
  const { entries, earlier } = await control("GET", route + query);
  const pager = (/** @type {string} */ label, /** @type {string} */ before) => {
    const button = views.element("button", "pager", label);
    button.addEventListener("click", () => choose({ before }));
    return button;
  };
  const atEnd = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 40;
  draw("#timeline", data, () => [
    earlier > 0 && pager(`${views.counted(earlier, "earlier entry", "earlier entries")}`, entries[0].sequence),
    ...entries.map((entry) => views.entry(workplace, entry)),
    query !== "" && pager("Back to the newest", ""),
  ]);
  if (atEnd || timeline.dataset.shows !== route + query) timeline.scrollTop = timeline.scrollHeight;
  timeline.dataset.shows = route + query;
}

/** @param {Workplace} workplace */
async function drawJournal(workplace) {
  const { workplaceId, exchangeCount } = workplace;
  if (!isStale(part("#journal"), [workplaceId, exchangeCount])) return;
  /** @type {{ exchanges: Exchange[] }} */
  const journal = await control("GET", `/${workplaceId}/journal?after=${Math.max(0, exchangeCount - EXCHANGES_SHOWN)}`);
  // A row that is already there is used again, so that one which the reader has opened stays open.
  const rows = journal.exchanges.reverse().map((exchange) => {
    const key = JSON.stringify(exchange);
    return /** @type {const} */ ([key, exchanges.get(key) ?? views.exchange(workplace, exchange)]);
  });
  exchanges = new Map(rows);
  const none = views.empty("No requests yet. Those of your client appear here, newest first.");
  draw("#journal", [workplaceId, exchangeCount], () => (rows.length ? [...exchanges.values()] : [none]));
}

async function drawAll() {
  /** @type {{ workplaces: { workplaceId: string, fixture: string | null }[] }} */
  const { workplaces } = await control("GET", "");
  const options = workplaces.map((it) => [it.workplaceId, `${it.fixture ?? "workplace"} · ${it.workplaceId.slice(0, 8)}`]);
  chosen.workplace = offer("#workplace", options);
  part("main").hidden = !chosen.workplace;
  if (!chosen.workplace) return draw("#about", null, () => ["This mock has no workplace."]);

  /** @type {Workplace} */
  const workplace = await control("GET", `/${chosen.workplace}`);
  const { conversations, accounts, about, faults, paging } = workplace;
  const conversation = conversations.find((it) => it.conversationId === chosen.conversation) ?? conversations[0];
  const conversationId = conversation?.conversationId ?? "";
  if (conversationId !== chosen.conversation) Object.assign(chosen, { conversation: conversationId, before: "" });

  part("#now").textContent = `${views.moment(workplace.now)} UTC`;
  draw("#about", about, () => views.about(workplace));
  draw("#conversations", [conversations, conversationId], () =>
    views.conversations(workplace, conversationId, (id) => choose({ conversation: id, before: "" })),
  );
  draw("#accounts", [accounts, conversations], () => views.accounts(workplace));
  draw("#faults", [faults, paging], () => views.faults(workplace));
  offer("#fault [name=operation]", [["", "any operation"], ...workplace.operations.map((name) => [name])]);
  offer("#fault [name=account]", [["", "any caller"], ...accounts.map(({ handle }) => [handle])]);
  await Promise.all([drawChat(workplace, conversation), drawJournal(workplace)]);
}

/** One refresh at a time, so that an older answer never covers a newer one. */
function refresh() {
  refreshing = refreshing.then(drawAll).then(
    () => showLink("Live"),
    (/** @type {unknown} */ error) => {
      // What was deleted between two requests is gone from the next refresh.
      if (error instanceof Refused && error.status === 404) return;
      showLink(error instanceof Refused && error.status === 401 ? "Locked" : "The mock does not answer");
    },
  );
  return refreshing;
}

/** @param {string} state */
function showLink(state) {
  draw("#link", state, () => [state]);
  part("#link").classList.toggle("live", state === "Live");
  part("#unlock").hidden = state !== "Locked";
}

/** Runs a control's action, and shows why if the mock refuses it.
 * @param {string} selector @param {string} event @param {(fields: Record<string, string>) => unknown} action */
function on(selector, event, action) {
  const target = part(selector);
  target.addEventListener(event, async (happened) => {
    happened.preventDefault();
    const given = target instanceof HTMLFormElement ? [...new FormData(target)] : [];
    const problem = part("#problem");
    try {
      await action(Object.fromEntries(given.filter(([, value]) => value).map(([name, value]) => [name, String(value)])));
      problem.hidden = true;
    } catch (error) {
      problem.textContent = error instanceof Refused ? `Refused: ${error.message}` : "The mock does not answer.";
      problem.hidden = false;
    }
    await refresh();
  });
}

/** @param {string} route @param {object} body */
const post = (route, body) => control("POST", `/${chosen.workplace}/${route}`, body);
const message = /** @type {HTMLTextAreaElement} */ (part("#post textarea"));

on("#workplace", "change", () => (chosen.conversation = ""));
on("#unlock", "submit", ({ token }) => sessionStorage.setItem("token", (chosen.token = token.trim())));
on("#reset", "click", () => post("reset", {}));
on("#clock", "submit", ({ amount, unit }) => post("clock", { advanceSeconds: Number(amount) * Number(unit) }));
on("#fault", "submit", (fault) => post("faults", { ...fault, times: Number(fault.times) }));
on("#disarm", "click", () => control("DELETE", `/${chosen.workplace}/faults`));
on("#post", "submit", async (fields) => {
  await post(`conversations/${chosen.conversation}/messages`, fields);
  message.value = "";
  chosen.before = "";
});
message.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  message.form?.requestSubmit();
});

for (;;) {
  if (!document.hidden) await refresh();
  await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS));
}
