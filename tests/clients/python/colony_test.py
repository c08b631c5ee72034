"""The colony example, and the scenario that shares its map and brains."""

import re

from games import simulate


def test_a_bot_plays_it_to_the_same_end_through_a_kill_of_prowl(example):
    colony = example("colony")
    story = colony.play()
    assert story.endswith("winter comes: the colony is ready\n")
    assert "day 2, 06:00: 30 colonists" in story
    for deed in (r"06:00.*; 30 sleep", r"\d+ hide", "a brigand dies", "sounds the all-clear"):
        assert re.search(deed, story)
    assert colony.play(kill_at=["day 1, 18:00"]) == story


def test_with_no_reeve_the_brigands_carry_off_the_wood(example):
    story = example("colony").play("--bots", "0")
    assert "a brigand gets away with 10 wood" in story
    assert "the colony is ready" not in story


def test_a_person_walks_and_rings_the_bell(example):
    person = example("colony").join("--bots", "0", "--speed", "2")
    person.hold(b"w", r"\A(.*\n){7}.*@")  # to the wall of the bunkhouse
    person.press(b"b", r"(?s)c!.*ALARM")
    person.press(b"b", "Player 1 sounds the all-clear")
    person.quit("Player 1 leaves")


def test_in_the_scenario_everybody_works_eats_sleeps_and_flees():
    ticks = simulate("colony", 880)
    colonists = set(range(1, 31))
    done = [event for tick in ticks for event in tick["events"] if event["kind"] == "act_succeeded"]
    for act in ("unload", "eat"):
        assert {event["id"] for event in done if event["name"] == act} == colonists

    for tick in ticks:
        busy = [each for each in tick["entities"] if each["action"] in ("chop", "gather")]
        assert len({each["target"] for each in busy}) == len(busy)

    def doing(tick, *actions):
        return {each["id"] for each in ticks[tick - 1]["entities"] if each["action"] in actions}

    assert doing(300, "sleep", "flee", "hide") == set()
    assert doing(590, "sleep") == colonists
    assert doing(870, "flee", "hide") == colonists
    assert len(doing(870, "hide")) > 20
