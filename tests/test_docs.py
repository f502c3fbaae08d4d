"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex

import pytest

from manatable.cli.main import main
from tests.support.shared import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "web" / "README.md", *sorted(DOCS.glob("*.md"))]


def test_the_python_examples():
    failed, attempted = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 10) == (0, True)


@pytest.mark.parametrize("line", re.findall(r"^manatable (.+)$", (DOCS / "commands.md").read_text("utf-8"), re.M))
def test_the_command_examples(line, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(shlex.split(line))
    assert (stopped.value.code or 0, bool(capsys.readouterr().out)) == (0, True)


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
