"""Copies the icons that the art names from the whole set. CONTRIBUTING.md says how to run it."""

import json
import re
import sys
from pathlib import Path

from hall.art.icons import FILE
from hall.art.playing_cards import ICONS
from hall.art.vocabulary import subjects


def needed_icons() -> set[str]:
    return ICONS.union(*(subject.icons for subject in subjects().values()))


def copy_icons(source: Path) -> None:
    whole_set, needed = json.loads(source.read_bytes())["icons"], sorted(needed_icons())
    if missing := [name for name in needed if name not in whole_set]:
        sys.exit(f"{source} has no icon named {', '.join(missing)}.")
    paths = {name: "".join(re.findall(' d="(.*?)"', whole_set[name]["body"])) for name in needed}
    FILE.write_text(json.dumps(paths, indent=0) + "\n")


if __name__ == "__main__":
    copy_icons(Path(sys.argv[1]))
