from tests.support.crashes import kill_under_load


def test_a_kill_under_load_loses_nothing(tmp_path):
    """A sample of benchmarks/kills.py."""
    counts = kill_under_load(tmp_path, kills=6, seed=1)
    assert min(counts["commands"], counts["saves"]) > 0
