"""pictures.py BINARY FOLDER: holds ezoc to its marks on real maps and counters, which are not in this repository.

FOLDER has the pictures, their answers, the two scoring scripts, and a module made of them with one turn's log.
"""

import csv
import json
import math
import runpy
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

# The most mistakes and silent mistakes, as shares of the facts.
MAP_MARKS = {"bastogne": (0.005, 0.003), "minsk": (0.02, 0.01)}
COUNTERS_RIGHT = 0.95
COUNTERS_SILENT = 0.02
COUNTERS_UNSURE = 0.20
HEXES_FOUND = 0.97
HEXES_CHECKED = 50
VERDICTS_RIGHT = 31

PITCH = 60
TERRAINS = ["clear", "hill", "mountain", "marsh", "swamp", "water"]
Json = dict[str, Any]
Fact = tuple[str, tuple[str, ...]]

binary = Path(sys.argv[1]).resolve()
folder = Path(sys.argv[2]).resolve()
map_scorer = runpy.run_path(str(folder / "score-map"), run_name="scorer")
counter_scorer = runpy.run_path(str(folder / "score-counters"), run_name="scorer")
misses: list[str] = []


def hold(what: str, holds: bool) -> None:
    print(("ok      " if holds else "MISSED  ") + what)
    if not holds:
        misses.append(what)


def ezoc(*arguments: str | Path, desk: Path | None = None) -> Json:
    done = subprocess.run([binary, "--json", *arguments], cwd=desk, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    reply: Json = json.loads(done.stdout)
    return reply


def truth_of(name: str) -> Json:
    return tomllib.loads((folder / name / "truth.toml").read_text())


def labels_of(truth: Json) -> set[str]:
    return {label for terrain in TERRAINS for label in truth.get(terrain, [])}


def check_grid(name: str) -> None:
    truth = truth_of(name)
    a, b, c, d, e, f = truth["image"]["fit"]
    found = ezoc("map", "find-grid", folder / name / truth["image"]["file"])["centres"]
    gaps = []
    for label in labels_of(truth):
        column = int(label[:2])
        is_low = column % 2 == (truth["low-columns"] == "odd")
        x = (column - truth["columns"][0]) * PITCH * math.sqrt(3) / 2
        y = (int(label[2:]) - truth["rows"][0] + is_low / 2) * PITCH
        gaps.append(min(math.dist((a * x + c * y + e, b * x + d * y + f), centre) for centre in found))
    share = sum(gap <= d * PITCH / 12 for gap in gaps) / len(gaps)
    hold(f"{name}: {share:.1%} of hexes found, and {len(found)} in all", share >= HEXES_FOUND)


def check_hexes(desk: Path) -> None:
    truth = truth_of("minsk")
    facts: set[Fact] = map_scorer["facts_of"](truth)
    reply = ezoc("map", "trace", "minsk-ezoc", desk=desk)
    while len(reply["checked"]) < HEXES_CHECKED:
        asked = [label for label in reply["unsure"] if label in labels_of(truth)][:10]
        seen: set[Fact] = facts | map_scorer["facts_of"](reply["map"])
        places = {(label,) for label in asked} | {place for _, place in seen if set(place) & set(asked)}
        answers = []
        for place in sorted(places):
            features = sorted(feature for feature, where in facts if where == place)
            answers.append("/".join(place) + "=" + ",".join(features))
        reply = ezoc("map", "trace", "minsk-ezoc", "--check", *answers, desk=desk)


def check_counters(sheet: Path) -> None:
    """Types in the true values of each row that is marked unsure."""
    with (folder / "counters" / "truth.csv").open(encoding="utf-8") as file:
        truths = {"c" + row["file"]: row for row in csv.DictReader(file)}
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    unsure = [row for row in rows if row["unsure"]]
    for row in unsure:
        truth = truths[row["image"]]
        row["unsure"] = ""
        row["role"] = "unit" if truth["role"] == "unit" else "ignore"
        for key in ("side", "class", "attack", "defense", "ma", "stacking", "traits"):
            row[key] = truth[key].split("|")[0]
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    print(f"{len(unsure)} of {len(rows)} rows checked")


def check_game(desk: Path) -> None:
    def audit() -> list[Json]:
        moves: list[Json] = ezoc("vassal", "audit", "minsk-ezoc", folder / "game" / "turn.vlog", desk=desk)["moves"]
        return moves

    def accuses_nobody(when: str) -> None:
        moves = audit()
        hold(f"no move is illegal {when}", bool(moves) and all(move["verdict"] != "illegal" for move in moves))

    ezoc("vassal", "init", folder / "game" / "minsk.vmod", "--edition", "chart", desk=desk)
    accuses_nobody("after init")
    ezoc("map", "trace", "minsk-ezoc", "--save", desk=desk)
    accuses_nobody("after a first trace")
    check_hexes(desk)
    check_counters(desk / "minsk-ezoc" / "counters.csv")
    accuses_nobody("after the checks")
    ezoc("map", "trace", "minsk-ezoc", "--accept", desk=desk)
    ezoc("counters", "accept", "minsk-ezoc", desk=desk)
    verdicts = {(move["unit"], move["phase"], move["from"], move["drops"][-1]): move["verdict"] for move in audit()}
    with (folder / "game" / "verdicts.tsv").open(encoding="utf-8") as file:
        wanted = list(csv.DictReader(file, delimiter="\t"))
    right = 0
    for row in wanted:
        verdict = verdicts.get((row["unit"].replace(" ", "-"), row["phase"], row["from"], row["to"]), "none")
        if verdict.removesuffix("-by-route") == row["verdict"]:
            right += 1
        else:
            print(f"  {verdict}, for {' '.join(row.values())}")
    hold(f"{right} of {len(wanted)} verdicts", right >= VERDICTS_RIGHT)


def main() -> None:
    for name, (most_mistakes, most_silent) in MAP_MARKS.items():
        check_grid(name)
        mistakes, silent = map_scorer["score"](binary, folder / name / "truth.toml")
        hold(
            f"{name}: mistakes {mistakes:.2%}, silent {silent:.2%}", mistakes <= most_mistakes and silent <= most_silent
        )
    right, silent, unsure = counter_scorer["score"](binary, folder / "counters" / "truth.csv")
    hold("counters", right >= COUNTERS_RIGHT and silent <= COUNTERS_SILENT and unsure <= COUNTERS_UNSURE)
    with tempfile.TemporaryDirectory() as desk:
        check_game(Path(desk))
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
