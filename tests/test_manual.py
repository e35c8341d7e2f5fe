"""The manual's links lead somewhere, its commands parse, and its match records are legal."""

import re
import shlex
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class

from games.core.judging import judge_record

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(page):
    return re.findall(r"^```\w*\n(.*?)^```", read(page), re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    pages = [str(page.relative_to(ROOT).as_posix()) for page in PAGES if page.parent != ROOT]
    assert [page for page in pages if f"({page})" not in read(ROOT / "README.md")] == []


def test_commands_and_their_options_exist():
    text = "".join(block for page in PAGES for block in blocks(page)).replace("\\\n", "")
    lines = re.findall(r"(?:^|\s)(?:python manage\.py|mythhall) (\w[^|>\n]*)", text)
    assert len(lines) > 10
    for line in lines:
        name, *arguments = shlex.split(line, comments=True)
        if name != "test":  # Its arguments are pytest's.
            command = load_command_class(get_commands()[name], name)
            command.create_parser("mythhall", name).parse_args(arguments)


def test_benchmarks_and_their_page_agree():
    named = set(re.findall(r"python -m benchmarks\.(\w+)", read(ROOT / "docs/benchmarks.md")))
    scripts = {p.stem for p in ROOT.glob("benchmarks/*.py") if '"__main__"' in read(p)}
    assert named == scripts


def test_match_records_are_legal():
    records = [block for page in PAGES for block in blocks(page) if block.startswith("Game:")]
    assert len(records) > 5
    for record in records:
        assert judge_record(record, lambda game: game.samples.catalog).refusal is None, record
