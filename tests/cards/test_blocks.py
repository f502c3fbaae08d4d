from tests.support.card_files import all_printings, library_of, mtgjson_card, mtgjson_set


def test_a_block_holds_the_set_that_it_is_named_after_though_that_sets_source_names_no_block(tmp_path):
    sets = (
        mtgjson_set("AAA", [mtgjson_card("Reed")], name="Mists over the Fens"),
        mtgjson_set("BBB", [mtgjson_card("Heron")], name="Pale Moon", block="Mists over the Fens"),
        mtgjson_set("CCC", [mtgjson_card("Eel")], name="Mists over the Fens Remastered"),
    )
    library = library_of(tmp_path, all_printings(*sets))
    assert {each.code for each in library.sets() if each.block == "Mists over the Fens"} == {"AAA", "BBB"}
    assert [card.name for card in library.search("b:bbb", 10)[1]] == ["Heron", "Reed"]
