"""Pack the sources into build/idem-VERSION.tar.gz."""

import os
import re
import subprocess
import tarfile
from pathlib import Path

from tools.board import ROOT


def source_files() -> list[Path]:
    """What git tracks or, in an unpacked archive, whatever .gitignore does not name."""
    if (ROOT / ".git").exists():
        listing = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, check=True, capture_output=True).stdout
        paths = [Path(os.fsdecode(name)) for name in listing.split(b"\0")]
    else:
        ignored = {line.strip("/") for line in (ROOT / ".gitignore").read_text().split()}
        paths = [path.relative_to(ROOT) for path in ROOT.rglob("*")]
        paths = [path for path in paths if ignored.isdisjoint(path.parts)]
    return sorted(path for path in paths if (ROOT / path).is_file())


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def main() -> None:
    version = re.findall(r'IDEM_VERSION "(.+)"', (ROOT / "runtime/include/idem.h").read_text())[0]
    archive = ROOT / "build" / f"idem-{version}.tar.gz"
    archive.parent.mkdir(exist_ok=True)
    with tarfile.open(archive, "w:gz") as output:
        for path in source_files():
            output.add(ROOT / path, f"idem-{version}/{path}", filter=without_owner)
    print(archive.relative_to(ROOT))


if __name__ == "__main__":
    main()
