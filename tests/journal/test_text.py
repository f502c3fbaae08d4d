"""A page's text: how it is drawn, and how two versions of it are joined."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manatable.binder.markup import without_secrets
from manatable.binder.merging import merged_page, merged_text
from manatable.binder.rendering import as_html
from tests.support.mangling import ROUNDS

KEY = "ab" * 16

EXAMPLE = '<a href="https://e.example" rel="noreferrer">'


def html(text):
    return as_html(text, {"Inn": "#inn"}.get, {KEY: "data:,"}.get)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<script>go()</script>", "<p>&lt;script&gt;go()&lt;/script&gt;</p>"),
        ("![a](https://example.com/a.png)", "<p><code>![a](https://example.com/a.png)</code></p>"),
        ("[a](/api/export) [b](https://example.com)", '<p>a <a href="https://example.com" rel="noreferrer">b</a></p>'),
        ("[a](javascript:go())", "<p>[a](javascript:go())</p>"),
        (f'![a"b](picture:{KEY})', '<p><img src="data:," alt="a&quot;b"></p>'),
        ("[[Inn#Rooms|in]] [[Out]] `[[Inn]]`", '<p><a href="#inn">in</a> Out <code>[[Inn]]</code></p>'),
        ("> [!tip]- Look\n> up", "<blockquote><p><strong>Look</strong></p><p>up</p></blockquote>"),
        ("- [x] ==rope== ^id", "<ul><li>☑ <mark>rope</mark></li></ul>"),
        ("3. a\nb", '<ol start="3"><li>a<br>b</li></ol>'),
        ("[//]: # (he did it)", "<p>[//]: # (he did it)</p>"),
        ("[Ana]: *Hello*", "<p>[Ana]: <em>Hello</em></p>"),
        ("[a][X] [x]\n\n[x]: https://e.example 'E'", f"<p>{EXAMPLE}a</a> {EXAMPLE}x</a></p>"),
        ("[a][x]\n\n[x]: javascript:go()", "<p>[a][x]</p><p>[x]: javascript:go()</p>"),
        (
            "[!secret]\n[x]\n\n[x]: https://e.example",
            f"<blockquote><p>{EXAMPLE}x</a></p></blockquote><p>[x]: https://e.example</p>",
        ),
        (
            "[x]\n\n[!secret]\n[x]: https://e.example",
            "<p>[x]</p><blockquote><p>[x]: https://e.example</p></blockquote>",
        ),
    ],
)
def test_markdown_is_drawn_and_anything_active_stays_text(text, expected):
    assert html(text) == expected


def test_a_table_of_short_rows_is_not_filled_out_to_many_times_its_size():
    drawn = html("|a" * 200 + "|\n" + "|-" * 200 + "|\n" + "x\n" * 200)
    assert (drawn.count("x"), drawn.count("<td>") < 1000) == (200, True)


def test_emphasis_nested_a_thousand_deep_keeps_its_words():
    assert html("*a " * 1000 + "b* " * 1000).count("a") == 1000


@st.composite
def two_edits(draw):
    base = [f"w{n}" for n in range(draw(st.integers(0, 8)))]

    def edited(writer):
        words = [word for word in base if draw(st.integers(0, 4))]
        for n in range(draw(st.integers(0, 3))):
            words.insert(draw(st.integers(0, len(words))), f"{writer}{n}")
        return words

    return base, edited("a"), edited("b")


@settings(max_examples=5 * ROUNDS)
@given(two_edits(), st.sampled_from([" ", "\n", "\n\n"]))
def test_a_merge_keeps_every_word_that_either_writer_added_or_both_kept(edits, gap):
    base, theirs, mine = map(set, edits)
    merged = merged_text(*map(gap.join, edits))
    assert all(word in merged for word in (theirs | mine) - base | (theirs & mine))


def test_a_merge_never_parts_words_from_their_secret():
    base = "Warm.\n\n> [!secret]\n> A spy cooks here.\n\nCheap."
    merged = merged_text(base, "Warm.\n\nCheap.", base.replace("spy", "spy from Orlo"))
    assert ("Orlo" in merged, "Orlo" in without_secrets(merged)) == (True, False)


def test_a_merge_takes_each_field_from_whoever_changed_it():
    base = {"title": "Inn", "state": "open", "steps": [{"text": "a"}], "text": ""}
    theirs = base | {"state": "done", "steps": [{"text": "a"}, {"text": "b"}]}
    mine = base | {"title": "The Inn", "steps": [{"text": "a"}, {"text": "c"}]}
    steps = [{"text": text} for text in "acb"]
    assert merged_page(base, theirs, mine) == {"title": "The Inn", "state": "done", "steps": steps, "text": ""}


def test_one_long_address_is_not_repeated_without_end():
    text = f"{'[a] ' * 2000}\n\n[a]: https://e.example/{'x' * 5000}"
    assert len(text) < len(html(text)) < 10 * len(text)
