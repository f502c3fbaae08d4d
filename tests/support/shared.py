"""Real cards, decks and maps, which are kept beside the project and never in it."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data"
MAIN_CORPUS = DATA / "mtgjson" / "AllPrintings-partial.json.gz"

needs_real_data = pytest.mark.skipif(not DATA.is_dir(), reason="needs the real cards in ../shared/data")
