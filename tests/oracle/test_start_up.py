import subprocess
import sys


def test_the_grammar_is_not_built_until_there_is_text_to_read():
    code = "import sys, manatable.oracle.compiler, manatable.oracle.describe; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "manatable.oracle.tree" in modules
    assert "manatable.oracle.parser.symbols" not in modules
