"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex

import pytest

from manatable.sim.simulation_file import read_simulation
from manatable.sim.simulator import simulate
from manatable.store.library import open_library
from tests.support.command import run_command
from tests.support.shared import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "web" / "README.md", *sorted(DOCS.glob("*.md"))]


def test_the_python_examples():
    failed, attempted = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 10) == (0, True)


def manual(*pages):
    return "".join((DOCS / page).read_text("utf-8") for page in pages)


@pytest.mark.parametrize("line", re.findall(r"^manatable (.+)$", manual("commands.md", "search.md"), re.M))
def test_the_command_examples(line, capsys):
    code, out, _ = run_command(capsys, *shlex.split(line))
    assert (code, bool(out)) == (0, True)


def test_the_example_of_a_simulation_file(tmp_path):
    (tmp_path / "crypt.toml").write_text(re.search(r"```toml\n(.+?)```", manual("simulator.md"), re.S)[1], "utf-8")
    assert simulate(read_simulation(tmp_path / "crypt.toml", open_library()), fights=1).fights == 1


def test_the_paths_that_the_architecture_names_exist():
    paths = re.findall(r"`([\w/]+/[\w.]*)`", manual("architecture.md"))
    assert len(paths) > 20
    assert [it for it in paths if not any((base / it).exists() for base in (ROOT, ROOT / "src/manatable"))] == []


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
