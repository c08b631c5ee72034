"""The skirmish example, and the scenario that shares its map and brains."""

import re
import sys
from importlib import import_module

import pytest

from prowl import Client, inputs, v1

from games import simulate


def test_bots_play_it_to_the_same_end_through_a_kill_of_prowl(example):
    skirmish = example("skirmish")
    story = skirmish.play("--bots", "2")
    assert re.search(r"(red|blue) wins\n\Z", story)
    for deed in ("from behind", "pikeman falls", "in a wedge"):
        assert deed in story
    # The two towers are asked for in one tick. They would leave room for a man, but not an ogre.
    assert "Bot 1 builds a tower at 19,11" in story
    assert "Bot 1 cannot build at 19,13: it would seal the way" in story
    assert skirmish.play("--bots", "2", kill_at=["falls"]) == story


def test_a_person_builds_towers_and_sends_the_horse_over_a_ford(example):
    person = example("skirmish").join("--bots", "0", "--speed", "10")
    person.hold(b"", "Player 1, red: 20 foot  Towers left: 3  Cursor: 13,12")
    person.press(b"ddddddwt", r"\A(.*\n){11}.{38}TT")
    person.press(b"t", "cannot build at 19,11: there is no room")
    person.press(b"sst", "cannot build at 19,13: it would seal the way")
    person.press(b"dt", "cannot build at 20,13: that is not red land")
    person.press(b"2" + b"d" * 6 + b"w" * 12 + b"v", r"\A(.*\n){0,3}.{48}.* r")
    person.hold(b"", "4 horse  Towers left: 2")
    person.quit("Player 1 leaves")


def test_in_the_scenario_they_take_cover_and_flank_and_the_winner_forms_up_beyond_the_pass():
    ticks = simulate("skirmish", 600)
    seen = {each["action"] for tick in ticks for each in tick["entities"]}
    assert seen >= {"march", "thrust", "smash", "shoot", "take_cover", "flank", "slash"}

    events = [event for tick in ticks for event in tick["events"]]
    blows = [event for event in events if event["kind"] == "act_started" and event.get("target")]
    assert {(blow["id"] // 100, blow["target"] // 100) for blow in blows} == {(1, 2), (2, 1)}

    foot = {*range(100, 112), *range(120, 126), 160, 161}
    assert foot <= {event["id"] for event in events if event["kind"] == "order_done"}
    ends = [(each["x"], each["y"]) for each in ticks[-1]["entities"] if each["id"] in foot]
    assert all(abs(x - 36) <= 5 and abs(y - 12) <= 5 for x, y in ends)


@pytest.fixture
def damage(server, cleanup, monkeypatch):
    """What one blow of a red soldier at 13,9 does to a stunned blue pikeman at 14,9."""
    monkeypatch.syspath_prepend("clients/examples/skirmish")
    cleanup.callback(sys.modules.pop, "rules")  # each game has one
    client = cleanup.enter_context(Client(server.address))
    game = import_module("rules").Skirmish(client, "skirmish", 1)
    ids = {(unit.side, unit.kind): id for id, unit in game.units.items()}
    victim = ids["blue", "pikeman"]

    def damage(kind, facing, dodges_to=None):
        attacker, health = ids["red", kind], game.units[victim].health
        npcs = [id for id, unit in game.units.items() if unit.kind != "banner"]
        game.send(*(inputs.stun(id, 1000) for id in npcs if id != attacker))
        game.send(inputs.teleport(attacker, (13, 9)), inputs.teleport(victim, (14, 9)))
        game.send(inputs.set_traits(victim, facing=facing))
        for awaited in (v1.EVENT_KIND_ACT_STARTED, v1.EVENT_KIND_ACT_SUCCEEDED):
            while not any(event.kind == awaited for event in game.replica.changes.events):
                game.tick()
            if dodges_to:
                game.send(inputs.teleport(victim, dodges_to))
        return health - game.units[victim].health

    return damage


@pytest.mark.parametrize(
    ("kind", "facing", "dodges_to", "expected"),
    [
        ("pikeman", v1.HEADING_WEST, None, 2),
        ("pikeman", v1.HEADING_NORTH, None, 2),
        ("pikeman", v1.HEADING_EAST, None, 4),
        ("bowman", v1.HEADING_EAST, (14, 11), 2),
        ("bowman", v1.HEADING_EAST, (16, 9), 0),
    ],
)
def test_a_blow_from_behind_counts_double_and_a_rock_stops_an_arrow(
    damage, kind, facing, dodges_to, expected
):
    assert damage(kind, facing, dodges_to) == expected
