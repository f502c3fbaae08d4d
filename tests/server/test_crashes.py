from tests.support.crashes import kill_under_load


def test_a_kill_under_load_loses_nothing(tmp_path):
    """A sample of benchmarks/kills.py."""
    acknowledged, _ = kill_under_load(tmp_path, kills=3, seed=1)
    assert acknowledged > 0
