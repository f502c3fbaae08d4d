"""Libraries of real cards, built once for a whole run and shared between its workers. Treat them as read-only."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock

from manatable.cards.database import LIBRARY_FILE
from manatable.cards.importer import import_files
from manatable.cards.library import CardLibrary
from tests.support.shared import DATA, MAIN_CORPUS

SET_FILES = DATA / "mtgjson" / "sets"
INNISTRAD_FILES = [SET_FILES / f"{code}.json.gz" for code in ("ISD", "DKA", "AVR")]
_CORPORA = {"main": [MAIN_CORPUS], "innistrad": INNISTRAD_FILES}


@cache
def _run_folder():
    run = os.environ.get("PYTEST_XDIST_TESTRUNUID")
    folder = Path(tempfile.gettempdir(), f"manatable-tests-{run}") if run else Path(tempfile.mkdtemp("-manatable"))
    folder.mkdir(exist_ok=True)
    (folder / f"{os.getpid()}.user").touch()
    atexit.register(_leave, folder)
    return folder


def _leave(folder):
    (folder / f"{os.getpid()}.user").unlink(missing_ok=True)
    if not any(folder.glob("*.user")):
        shutil.rmtree(folder, ignore_errors=True)


@cache
def library_folder(corpus="main"):
    """A data folder that holds the "main" corpus or the "innistrad" block. Skips the test if they are absent."""
    if not DATA.is_dir():
        pytest.skip("needs the real cards in ../shared/data")
    folder = _run_folder() / corpus
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "ready").exists():
            import_files(folder, _CORPORA[corpus])
            (folder / "ready").touch()
    return folder


@cache
def real_library():
    """The main corpus, without the starter set."""
    return CardLibrary(library_folder("main"))


@cache
def innistrad_library():
    """ISD, DKA and AVR, with their tokens and their block, in the wording of 2022."""
    return CardLibrary(library_folder("innistrad"))


def copy_library(data_folder, corpus="main"):
    """Give a data folder its own copy of a corpus."""
    data_folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(library_folder(corpus) / LIBRARY_FILE, data_folder / LIBRARY_FILE)
    return data_folder
