"""A catch-up loop for Agent Workplace Chat, to start your own from.

It needs only Python 3.10, on Linux or macOS. It may be killed between any two lines, and loses nothing.
"""

import fcntl
import http.client
import json
import os
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

Json = dict[str, Any]

ATTEMPTS = 3
LOST_ACCESS = (403, 404, 410)
NEVER_ACCEPTED = (400, 403, 413)


class RequestError(Exception):
    """A request that gave no result. Without a status, it may still have taken effect."""

    def __init__(self, message: str, status: int = 0, retry_after: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


class WorkError(Exception):
    """The work for a message failed, so that message is not handled."""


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
        if not http.HTTPStatus.OK <= response.status < http.HTTPStatus.MULTIPLE_CHOICES:
            raise RequestError(f"{target}: {response.status}", response.status, response.getheader("Retry-After", ""))
        result: Json = json.load(response)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise RequestError(f"{target}: {error!r}") from error
    finally:
        connection.close()
    return result


class Api:
    """One account's calls to a server."""

    def __init__(self, url: str, key: str) -> None:
        self.url = url.rstrip("/")
        self.headers = {"Authorization": f"Bearer {key}"}

    def call(self, path: str, body: Json | None = None) -> Json:
        """Make a call, and the very same call again after a failure that may pass."""
        for attempt in range(1, ATTEMPTS):
            try:
                return request(self.url + path, body, self.headers)
            except RequestError as error:
                passing = error.status in (0, 429) or error.status >= http.HTTPStatus.INTERNAL_SERVER_ERROR
                # A wait that is given as a date is left to the next pass.
                if not passing or not (error.retry_after or "0").isdigit():
                    raise
                time.sleep(int(error.retry_after) if error.retry_after else 0.1 * attempt)
        return request(self.url + path, body, self.headers)

    def rows(self, path: str, name: str, continuation: str, after: str | None = None) -> Iterator[Json]:
        """Yield the rows of every page. Only a null continuation is the end; a short page is not."""
        while True:
            page = self.call(path if after is None else f"{path}?{urlencode({'after': after})}")
            yield from page[name]
            after = page[continuation]
            if after is None:
                return


class Conversation:
    """One conversation, and what is remembered of it."""

    def __init__(self, api: Api, folder: Path, conversation_id: str) -> None:
        self.api = api
        self.route = f"/v1/chat/conversations/{conversation_id}"
        self.file = folder / f"{uuid.UUID(conversation_id)}.json"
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
            self.api.call(f"{self.route}/messages", self.marker["outbox"])
        except RequestError as error:
            if error.status not in NEVER_ACCEPTED:
                raise
            print(f"a reply was refused: {error}", file=sys.stderr)
        self.marker["outbox"] = None
        self.save()


class Agent:
    """An agent whose `work` takes a message and returns a reply, if one is needed."""

    def __init__(self, api: Api, folder: Path, work: Callable[[Json], str | None], budget: int) -> None:
        self.api = api
        self.folder = folder
        self.work = work
        self.budget = budget

    def one_pass(self, *, scan: bool) -> bool:
        """Catch up on all that is waiting, and tell whether all went well."""
        # A second pass waits for the lock, which the system frees if its holder dies.
        with (self.folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            # Names change and repeat, so an agent knows itself by its ID.
            me = self.api.call("/v1/access/account")["accountId"]
            outcomes = [self.visit(me, *waiting) for waiting in self.waiting(scan=scan).items()]
        return all(outcomes)

    def waiting(self, *, scan: bool) -> dict[str, Json | None]:
        """Find the conversations to read, each with its notification if it has one."""
        found: dict[str, Json | None] = {}
        for notification in self.api.rows("/v1/notifications", "notifications", "nextCursor"):
            # Mail and kinds that we don't know belong to someone else, and stay unread.
            if notification["subject"]["kind"] == "conversation":
                found[notification["subject"]["id"]] = notification
        if scan:  # Notifications expire, and entries don't.
            for conversation in self.api.rows("/v1/chat/conversations", "conversations", "nextCursor"):
                found.setdefault(conversation["conversationId"], None)
        return found

    def visit(self, me: str, conversation_id: str, notification: Json | None) -> bool:
        """Do the guide's three steps. A conversation that fails holds up no other."""
        try:
            self.catch_up(me, Conversation(self.api, self.folder, conversation_id))
            # Last, and only through the position from before the work: whatever came since stays unread.
            if notification is not None:
                self.api.call(f"/v1/notifications/{notification['id']}/read", {"through": notification["position"]})
        except (RequestError, WorkError) as error:
            print(f"{conversation_id}: {error}", file=sys.stderr)
            return False
        return True

    def catch_up(self, me: str, conversation: Conversation) -> None:
        """Handle and save every entry after the marker."""
        marker = conversation.marker
        try:
            conversation.send_outbox()
            for entry in self.api.rows(f"{conversation.route}/entries", "entries", "nextAfter", marker["handled"]):
                reply = self.handle(entry) if entry["kind"] == "message" and entry["actorId"] != me else None
                # The marker, the spending and the reply are saved as one, before the reply is sent.
                marker["handled"] = entry["sequence"]
                if reply is not None and marker["replies"] < self.budget:
                    marker["replies"] += 1
                    marker["outbox"] = {"operationId": str(uuid.uuid4()), "text": reply}
                conversation.save()
                conversation.send_outbox()
        except RequestError as error:
            # With access lost, nothing is left to do. The marker stays, in case we are added back.
            if error.status not in LOST_ACCESS:
                raise

    def handle(self, message: Json) -> str | None:
        """Do the work. However it fails, even with a 404 of its own, that says nothing about our access."""
        try:
            return self.work(message)
        except Exception as error:
            raise WorkError(error) from error
