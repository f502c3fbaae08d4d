"""Tables and requests read cards on several threads, starting from a grammar that has read nothing."""

import subprocess
import sys

READ_AT_ONCE = """
import sys
from concurrent.futures import ThreadPoolExecutor

from manatable.oracle.compiler import is_understood
from manatable.starter import starter_cards

faces = [face for card in starter_cards() for face in card.faces]
sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(4) as pool:
    print([face.name for face, read in zip(faces, pool.map(is_understood, faces)) if not read])
"""


def test_the_first_cards_are_read_whole_by_four_threads_at_once():
    run = subprocess.run([sys.executable, "-c", READ_AT_ONCE], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "[]"
