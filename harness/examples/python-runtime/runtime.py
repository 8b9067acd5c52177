"""Puts the loop under the runtime contract: awconform run --runtime 'python3 runtime.py'."""

import sys
from os import environ
from pathlib import Path

from catch_up import Agent, Api, Json, request


def work(message: Json) -> str | None:
    """Stand in for the agent's real work."""
    reply: str | None = request(environ["AWCONFORM_HANDLER_URL"], message, {})["reply"]
    return reply


api = Api(environ["AGENT_WORKPLACE_API_URL"], environ["AGENT_WORKPLACE_API_KEY"])
agent = Agent(api, Path(environ["AWCONFORM_STATE_DIR"]), work, budget=int(environ["AWCONFORM_REPLY_BUDGET"]))
sys.exit(0 if agent.one_pass(scan=environ["AWCONFORM_TRIGGER"] == "start") else 1)
