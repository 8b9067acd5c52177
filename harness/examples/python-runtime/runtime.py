#!/usr/bin/env python3
"""A catch-up loop for Agent Workplace Chat, to start your own from.

It needs only Python 3.10 on Linux or macOS. Put your agent's work in `handle`, and judge it with:

    awconform run --runtime 'python3 runtime.py'
"""

import fcntl
import http.client
import json
import os
import sys
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

Json = dict[str, Any]

STATE = Path(os.environ["AWCONFORM_STATE_DIR"])
BUDGET = int(os.environ["AWCONFORM_REPLY_BUDGET"])
ATTEMPTS = 3
LOST_ACCESS = (403, 404, 410)
NEVER_ACCEPTED = (400, 403, 413)


class RequestError(Exception):
    """A request that gave no result. Without a status, it may still have taken effect."""

    def __init__(self, message: str, status: int = 0, retry_after: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


class HandlerError(Exception):
    """The work for an entry failed, so that entry is not handled."""


def handle(entry: Json) -> str | None:
    """Do the real work for a message, and return a reply if one is needed."""
    try:
        reply: str | None = request(os.environ["AWCONFORM_HANDLER_URL"], entry, {})["reply"]
    except RequestError as error:
        raise HandlerError(error) from error
    return reply


def request(url: str, body: Json | None, headers: dict[str, str]) -> Json:
    """Send one request: a POST if it has a body. A redirect is an error, so a key never follows one."""
    parts = urlsplit(url)
    connect = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    connection = connect(parts.netloc, timeout=60)
    target = f"{parts.path}?{parts.query}" if parts.query else parts.path
    try:
        if body is None:
            connection.request("GET", target, headers=headers)
        else:
            connection.request("POST", target, json.dumps(body), {**headers, "Content-Type": "application/json"})
        response = connection.getresponse()
        if response.status // 100 != 2:
            raise RequestError(f"{target}: {response.status}", response.status, response.getheader("Retry-After", ""))
        result: Json = json.load(response)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise RequestError(f"{target}: {error!r}") from error
    finally:
        connection.close()
    return result


def api(path: str, body: Json | None = None) -> Json:
    """Call the server, and send the very same request again after a failure that may pass."""
    url = os.environ["AGENT_WORKPLACE_API_URL"].rstrip("/") + path
    headers = {"Authorization": f"Bearer {os.environ['AGENT_WORKPLACE_API_KEY']}"}
    for attempt in range(1, ATTEMPTS):
        try:
            return request(url, body, headers)
        except RequestError as error:
            passing = error.status in (0, 429) or error.status >= 500
            # A wait that is given as a date is left to the next pass.
            if not passing or not (error.retry_after or "0").isdigit():
                raise
            time.sleep(int(error.retry_after) if error.retry_after else 0.1 * attempt)
    return request(url, body, headers)


def rows(path: str, name: str, continuation: str, after: str | None = None) -> Iterator[Json]:
    """Yield the rows of every page. Only a null continuation is the end; a short page is not."""
    while True:
        page = api(path if after is None else f"{path}?{urlencode({'after': after})}")
        yield from page[name]
        after = page[continuation]
        if after is None:
            return


class Conversation:
    """One conversation, and what is remembered of it."""

    def __init__(self, conversation_id: str) -> None:
        self.route = f"/v1/chat/conversations/{conversation_id}"
        self.file = STATE / f"{uuid.UUID(conversation_id)}.json"
        # A sequence stays a string: it can be too large for some readers of JSON numbers.
        self.marker: Json = {"handled": "0", "replies": 0, "outbox": None}
        if self.file.exists():
            self.marker = json.loads(self.file.read_text())

    def save(self) -> None:
        """Replace the marker whole, so that a crash can't tear it."""
        draft = self.file.with_suffix(".draft")
        with draft.open("w") as file:
            json.dump(self.marker, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.file)

    def send_outbox(self) -> None:
        """Post the saved reply. However often that is repeated, one operation ID makes one message."""
        if self.marker["outbox"] is None:
            return
        try:
            api(f"{self.route}/messages", self.marker["outbox"])
        except RequestError as error:
            if error.status not in NEVER_ACCEPTED:
                raise
            print(f"a reply was refused: {error}", file=sys.stderr)
        self.marker["outbox"] = None
        self.save()

    def catch_up(self, me: str) -> None:
        """Handle and save every entry after the marker."""
        try:
            self.send_outbox()
            for entry in rows(f"{self.route}/entries", "entries", "nextAfter", self.marker["handled"]):
                # Names change and repeat, so an agent knows itself by its ID.
                reply = handle(entry) if entry["kind"] == "message" and entry["actorId"] != me else None
                # The marker, the spending and the reply are saved as one, before the reply is sent.
                self.marker["handled"] = entry["sequence"]
                if reply is not None and self.marker["replies"] < BUDGET:
                    self.marker["replies"] += 1
                    self.marker["outbox"] = {"operationId": str(uuid.uuid4()), "text": reply}
                self.save()
                self.send_outbox()
        except RequestError as error:
            # With access lost, nothing is left to do. The marker stays, in case we are added back.
            if error.status not in LOST_ACCESS:
                raise


def one_pass(*, scan: bool) -> bool:
    """Catch up on all that is waiting, and tell whether all went well."""
    me = api("/v1/access/account")["accountId"]
    # Mail and kinds that we don't know belong to someone else, and stay unread.
    unread = rows("/v1/notifications", "notifications", "nextCursor")
    work: dict[str, Json | None] = {it["subject"]["id"]: it for it in unread if it["subject"]["kind"] == "conversation"}
    if scan:  # Notifications expire, and entries don't.
        for conversation in rows("/v1/chat/conversations", "conversations", "nextCursor"):
            work.setdefault(conversation["conversationId"], None)

    all_well = True
    for conversation_id, notification in work.items():
        try:
            Conversation(conversation_id).catch_up(me)
            # Last, and only through the position from before the work: whatever came since stays unread.
            if notification is not None:
                api(f"/v1/notifications/{notification['id']}/read", {"through": notification["position"]})
        except (RequestError, HandlerError) as error:
            print(f"{conversation_id}: {error}", file=sys.stderr)
            all_well = False
    return all_well


def main() -> int:
    """Make one pass. A second one waits for the lock, which the system frees if its holder dies."""
    with (STATE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return 0 if one_pass(scan=os.environ["AWCONFORM_TRIGGER"] == "start") else 1


if __name__ == "__main__":
    sys.exit(main())
