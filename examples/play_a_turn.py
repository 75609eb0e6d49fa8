"""Plays one turn of `demo` over `ezoc api`: each unit looks one move ahead to hem the enemy in.

Usage: python3 play_a_turn.py [PATH TO EZOC]
"""

import json
import os
import subprocess
import sys
import tempfile
from typing import Any


class Ezoc:
    """One long-lived process: a line of JSON in, a line of JSON out."""

    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen(
            [program, "api"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def ask(self, request: str, **keys: Any) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"request": request, **keys}), file=self.process.stdin, flush=True)
        reply: dict[str, Any] = json.loads(self.process.stdout.readline())
        if "errors" in reply:
            raise ValueError(reply["errors"][0]["text"])
        return reply


def best_move(ezoc: Ezoc, game: str, unit: dict[str, Any], taken: set[str]) -> dict[str, Any] | None:
    """Tries each move to an empty hex, and keeps the one that leaves the enemy the fewest hexes."""

    def room_left(move: dict[str, Any]) -> int:
        assert ezoc.ask("make", scenario=game, **move)["done"]
        room = len(ezoc.ask("threat", scenario=game, side=enemy)["hexes"])
        ezoc.ask("unmake", scenario=game)
        return room

    enemy = "soviet" if unit["side"] == "axis" else "axis"
    moves = ezoc.ask("moves", scenario=game, units=[unit["id"]])["moves"]
    return min((move for move in moves if move["path"][-1] not in taken), key=room_left, default=None)


def play(ezoc: Ezoc, game: str) -> None:
    def act(action: dict[str, Any]) -> None:
        reply = ezoc.ask("act", scenario=game, action=action)
        assert reply["legal"], reply["refusals"]
        print(*reply["account"])

    ezoc.ask("new-game", scenario="demo", file=game)
    while (now := ezoc.ask("show", scenario=game))["turn"] == 1:
        taken = {unit["hex"] for unit in now["units"]}
        for unit in now["units"]:
            if move := best_move(ezoc, game, unit, taken):
                taken.add(move["path"][-1])
                act({"do": "move", "units": move["units"], "kind": move["kind"], "path": move["path"]})
        act({"do": "next"})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        referee = Ezoc(sys.argv[1] if len(sys.argv) > 1 else "ezoc")
        play(referee, os.path.join(folder, "turn.ezoc"))
        referee.process.communicate()
