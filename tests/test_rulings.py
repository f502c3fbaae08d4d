"""Each ruling that the code, the tests or the manual cite is defined in docs/rulings.md."""

import re

import pytest

from tests.support.shared import ROOT

DEFINED = re.findall(r"^\| ([NS]\d+) \|", (ROOT / "docs" / "rulings.md").read_text("utf-8"), re.M)
WRITTEN = {".py", ".ts", ".tsx", ".css", ".md", ".toml"}
BUILT = ROOT / "src" / "manatable" / "server" / "static"
# In prose an id stands alone, and in a test's name it is in lower case between underscores.
CITATION = re.compile(r"\b[NS][1-9]\d?\b|(?<=_)[ns][1-9]\d?(?=_)")


def cited_in(text):
    return {found.upper() for found in CITATION.findall(text)}


def test_citations_are_found_in_prose_and_in_the_names_of_tests():
    assert cited_in("def test_n11_n12_drop():  # (N19, S12-S14), but not SIM905") == {"N11", "N12", "N19", "S12", "S14"}


def test_each_ruling_is_defined_once():
    assert len(set(DEFINED)) == len(DEFINED) > 0


@pytest.mark.parametrize("folder", ["src", "web/src", "tests", "docs"])
def test_every_cited_ruling_is_defined(folder):
    paths = [it for it in (ROOT / folder).rglob("*") if it.suffix in WRITTEN and BUILT not in it.parents]
    undefined = {str(it.relative_to(ROOT)): cited_in(it.read_text("utf-8")) - set(DEFINED) for it in paths}
    assert paths
    assert {path: ids for path, ids in undefined.items() if ids} == {}
