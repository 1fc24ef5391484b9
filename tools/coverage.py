"""Show how many lines of runtime/ the tests ran, from the counts that `make coverage` left in a folder."""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from tools.board import ROOT

TARGET_PERCENT = 90
SHOWN_FILES = 20


def read_counts(folder: Path) -> dict[str, dict[int, bool]]:
    """For each file, whether each of its lines ran. A header's line counts once, wherever it ran."""
    notes = sorted(folder.glob("runtime/**/*.gcno"))
    reports = subprocess.run(["gcov", "--json-format", "--stdout", *notes], cwd=ROOT, check=True,
                             capture_output=True).stdout
    files: dict[str, dict[int, bool]] = defaultdict(lambda: defaultdict(bool))
    for report in reports.splitlines():
        for file in json.loads(report)["files"]:
            if file["file"].startswith("runtime/"):
                for line in file["lines"]:
                    files[file["file"]][line["line_number"]] |= line["count"] > 0
    return files


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    files = read_counts(folder.resolve())
    missed = {name: sorted(line for line, ran in lines.items() if not ran) for name, lines in files.items()}

    with (folder / "missed.txt").open("w") as listing:
        for name in sorted(missed):
            source = (ROOT / name).read_text().splitlines()
            listing.writelines(f"{name}:{number}:{source[number - 1]}\n" for number in missed[name])
    print("Missed  Lines  File")
    for name in sorted(missed, key=lambda name: -len(missed[name]))[:SHOWN_FILES]:
        print(f"{len(missed[name]):6} {len(files[name]):6}  {name}")
    total = sum(map(len, files.values()))
    ran = total - sum(map(len, missed.values()))
    print(f"{ran} of {total} lines of runtime/ ran ({ran / max(total, 1):.1%}; "
          f"the target is {TARGET_PERCENT}%). The others are in {folder}/missed.txt")
    return int(total == 0 or ran * 100 < total * TARGET_PERCENT)


if __name__ == "__main__":
    sys.exit(main())
