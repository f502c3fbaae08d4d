import subprocess
import sys

from tests.support.shared import ROOT


def test_the_clients_types_match_the_servers(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "generate_types.py", tmp_path], check=True)
    fresh = {path.name: path.read_text("utf-8") for path in tmp_path.glob("*.ts")}
    kept = {path.name: path.read_text("utf-8") for path in (ROOT / "web" / "src" / "generated").glob("*.ts")}
    stale = [name for name in fresh | kept if fresh.get(name) != kept.get(name)]
    assert not stale, "Run scripts/generate_types.py"
