"""What programs may rely on is what the manual says, and stays. Add to these lists; never change or remove."""

import inspect
import json
import re
import shlex

import pytest
import typer

from manatable import api
from manatable.cli.app import build_app
from manatable.starter import starter_decks
from tests.sim.test_scene_fights import AMBUSH
from tests.support.card_files import all_printings, as_json, mtgjson_card, mtgjson_set
from tests.support.command import run_command
from tests.support.server import Server
from tests.support.shared import ROOT

IMPORTED = {"cards": int, "printings": int, "skipped": list}
NAMES, ENTRIES, FATE = [{"name": str}], [{"name": str, "count": int}], {"health": int, "state": str}
COMMANDS = {
    "doctor": {
        "running": bool,
        "ok": bool,
        "checks": [dict.fromkeys(("name", "status", "found", "advice", "command"), str)],
    },
    "cards import cards.json": IMPORTED,
    "cards update --source mtgjson": IMPORTED,
    "cards search t:elf --limit 1": {"total": int, "cards": [{"name": str, "icon": str}]},
    "cards explain 'Cinder Jab' --game nor": {"status": str, "abilities": [{"text": str, "status": str, "does": str}]},
    "cards explain 'Drown the Word' --game nor": {"cautions": [{"label": str, "detail": str, "rule": str}]},
    "cards coverage --game sparks --query cinder": {"cards": {"Cinder Jab": str}, "left_out": int},
    "deck deck.txt --export text": {
        **dict.fromkeys(("main", "sideboard", "commander"), ENTRIES),
        "problems": [{"line": int, "text": str, "reason": str}],
        "nor": {"hp": int, "act": int, "colors": str},
    },
    "nor attack 3/3 5/5 --roll 1 --backfire 10": {"attacker": FATE, "defender": FATE, "steps": [str]},
    "nor break stone 1 --power 2": {"hp": int, "toughness": int, "destroyed": bool},
    "sparks check --colors R --motivation Freedom --difficulty hard --pay 'Cinder Jab' --sets MTS": {
        "cost": int,
        "paid": int,
        "success": bool,
    },
    "dungeon --seed 1 --size small --style mine": {
        "sketch": [str],
        "rooms": int,
        "name": str,
        "seed": int,
        "map": dict,
    },
    "expedition --game nor --seed 1 --deck hero.txt --sets MTS --theme c:b --difficulty easy --companions 0 "
    "--out run.toml --play 1 --party sharp": {
        "stops": [{"title": str, "kind": str, "next": list, "enemies": list}],
        **dict.fromkeys(("runs", "won", "stuck"), int),
    },
    "sparks options --sets MTS": {"characters": NAMES},
    "sparks options --sets MTS --character 'Orchard Bowyer'": {"support": NAMES},
    "simulate fight.toml --fights 1 --seed 1 --workers 1": {
        **dict.fromkeys(("fights", "party_wins", "draws"), int),
        "interval": [float],
        "unplayed": list,
        "rounds": [{"value": int, "fights": int}],
    },
    "simulate ford.toml --scene 1 --mark asleep --fight 'The troll' --party sharp --within 25 --workers 1": {
        "fights": int
    },
}
CAMPAIGN = {"id": str, "name": str, "game": str, "players": list, "last_played": int, "gm_key": str, "problem": str}
BACKUP = {"id": str, "at": int, "occasion": str, "size": int}


def fits(value, shape):
    """A dict may have more keys. A list must have an item, so that there is something to check."""
    if isinstance(shape, dict):
        return all(key in value and fits(value[key], inner) for key, inner in shape.items())
    if isinstance(shape, list):
        return bool(value) and all(fits(item, shape[0]) for item in value)
    return type(value) is shape


def keys_of(shape):
    if isinstance(shape, dict):
        return {word for key, inner in shape.items() for word in (key, *keys_of(inner))}
    return keys_of(shape[0]) if isinstance(shape, list) else set()


def rows_of(page, section=""):
    text = (ROOT / "docs" / page).read_text("utf-8").partition(section or "\n")[2].partition("\n## ")[0]
    return [re.split(r"(?<!\\)\|", line)[1:-1] for line in text.splitlines() if line.startswith("| `")]


def options_in(command, path=""):
    own = {name for it in command.params for name in it.opts if name.startswith("--")} - {"--json"}
    inner = getattr(command, "commands", {})
    found = {path: own} if own or not inner else {}
    for name, child in inner.items():
        found |= options_in(child, f"{path} {name}".strip())
    return found


def manual_of_commands():
    """Each command's options and keys."""
    return {
        re.match(r" `(?:manatable)?([a-z ]*)", usage)[1].strip(): (
            set(re.findall(r"--[a-z-]+", usage)),
            set(re.findall(r"\w+", " ".join(re.findall(r"`(.+?)`", keys)))),
        )
        for usage, _, keys in rows_of("commands.md")
    }


def run(line, capsys):
    return run_command(capsys, *shlex.split(line))[:2]


def test_the_manual_has_every_command_and_option_and_no_other():
    documented = {name: options for name, (options, _) in manual_of_commands().items()}
    assert documented == options_in(typer.main.get_command(build_app()))


def test_every_documented_option_and_key_is_tried_here():
    for name, (options, keys) in manual_of_commands().items():
        tried = {line: shape for line, shape in COMMANDS.items() if line.startswith(name)}
        if name:
            assert options == set(re.findall(r"--[a-z-]+", " ".join(tried))), name
            assert keys - {"name", "status"} <= set().union(*map(keys_of, tried.values())), name


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_gives_its_keys(line, tmp_path, monkeypatch, capsys, services):
    cards = all_printings(mtgjson_set("AAA", [mtgjson_card("Zyx Elk")]))
    services.offer_mtgjson(cards)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("manatable.server.hosting.ports.DEFAULT_PORT", 0)
    (tmp_path / "cards.json").write_bytes(as_json(cards))
    (tmp_path / "deck.txt").write_text("1 Mire Abbot *CMDR*\n4 Cinder Jab\n2 Hot Tempr\nSB: 1 Hot Temper")
    (tmp_path / "hero.txt").write_text("\n".join(card.name for card in starter_decks()[0].cards))
    (tmp_path / "fight.toml").write_text('game="nor"\n[[party]]\ndeck="hero.txt"\n[[enemies]]\ncard="Peat Shambler"')
    (tmp_path / "ford.toml").write_text(AMBUSH)
    code, out = run(f"{line} --json", capsys)
    # The doctor's one problem is that no table is running.
    assert (code, fits(json.loads(out), COMMANDS[line])) == (1 if line == "doctor" else 0, True), out


def test_the_exit_codes_and_the_version(capsys):
    code, out = run("deck missing.txt --json", capsys)
    assert (code, list(json.loads(out))) == (1, ["error"])
    assert run("deck --json", capsys) == (2, "")
    assert re.fullmatch(r"Manatable \S+\n", run("--version", capsys)[1])


def test_the_public_routes(tmp_path):
    called = set()

    def call(method, path, key, **options):
        called.add(f"{method} {path}")
        answer = server.request(method, path.format_map(ids), key, **options)
        assert answer.status_code == 200, answer.text
        return answer

    with Server(tmp_path / "data") as server:
        host, ids = server.host_key, {}
        call("GET", "/healthz", "")
        assert call("GET", "/api/whoami", host).json()["status"] == "host"
        made = call("POST", "/api/campaigns", host, json={"name": "Weir", "game": "sparks"}).json()
        ids["campaign"], gm = made["id"], made["gm_key"]
        backup = call("POST", "/api/campaigns/{campaign}/backups", host).json()
        assert fits([backup, *call("GET", "/api/campaigns/{campaign}/backups", host).json()], [BACKUP])
        restored = call("POST", "/api/campaigns/{campaign}/restore", host, json={"backup": backup["id"]}).json()
        imported = call("POST", "/api/import", host, content=call("GET", "/api/export", gm).content).json()
        assert fits([made, restored, imported, *call("GET", "/api/campaigns", host).json()], [CAMPAIGN])
        assert call("GET", "/api/recap", gm, params={"secrets": True, "everything": True}).text.startswith("# Weir")
    assert called == {route.strip(" `") for route, _, _ in rows_of("api.md", "## Public routes")}


def test_the_python_names_and_their_arguments():
    assert api.__all__ == ["Card", "Deck", "Library", "ManatableError", "Report", "Support", "explain", "simulate"]
    calls = {name: it for name, it in vars(api.Library).items() if name == "__init__" or not name.startswith("_")}
    calls |= {"explain": api.explain, "simulate": api.simulate}
    found = {name: list(inspect.signature(it).parameters) for name, it in calls.items()}
    assert found == {
        "__init__": ["self", "folder"],
        "find": ["self", "name"],
        "search": ["self", "query", "limit"],
        "read_deck": ["self", "decklist"],
        "close": ["self"],
        "explain": ["card", "game"],
        "simulate": ["file", "library", "scene", "marks", "fight", "party", "fights", "within", "seed", "workers"],
    }


def test_the_python_fields_that_the_manual_lists(tmp_path):
    library = api.Library()
    deck, abbot = library.read_deck("1 Mire Abbot\n2 Hot Tempr"), library.find("Mire Abbot")
    [face], [entry], [problem] = abbot.faces, deck.main, deck.problems
    samples = {"`Card`": abbot, "A face": face, "`Deck`": deck, "An entry": entry, "A problem": problem}
    (tmp_path / "ford.toml").write_text(AMBUSH)
    report = api.simulate(tmp_path / "ford.toml", library, scene=1, fights=1)
    samples |= {"`Report`": report, "One of `rounds`": report.rounds[0]}
    listed = dict(re.findall(r"^\| (.+?) \| (`.+`) \|$", (ROOT / "docs/python.md").read_text("utf-8"), re.M))
    assert listed.keys() == samples.keys()
    for name, sample in samples.items():
        assert all(hasattr(sample, field) for field in re.findall(r"\w+", listed[name])), name
    assert all(ability.text and ability.status and ability.does for ability in api.explain(abbot, "nor").abilities)
    with pytest.raises(api.ManatableError, match="limit"):
        library.search("", -1)
    library.close()
