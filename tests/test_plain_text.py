import pytest

from manatable.plain_text import plain_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    ["", "1 Élan", "1 Fern Warden\n" * 20_000 + "1 Déjà Vole", "1 Æther Vole\n1 Jötun Elk\x1a"],
    ids=["empty", "short", "first accent after 200 KB", "ends in Ctrl+Z"],
)
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert plain_text(text.encode(encoding)) == text
