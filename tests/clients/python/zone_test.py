"""The zone example: played whole, and then rule by rule."""

import json
import os
import subprocess
import sys
from importlib import import_module

import pytest

from prowl import Client, cell_at, inputs, v1

CRYPT, LAIR = 1, 2


def test_bots_play_it_to_the_same_end_through_a_kill_of_prowl(example):
    game = example("zone")
    story = game.play()
    deeds = [
        "shaman heals",
        "have the iron key",
        "takes the iron door",
        "hides",
        "summons a skeleton",
        "have the bone key",
        "skeleton crumbles",
        "takes the bone door",
        "dragon roars",
        "dragon breathes fire",
        "dragon rages",
    ]
    assert [deed for deed in deeds if deed not in story] == []
    assert story.endswith("the heroes win\n")
    assert game.play(kill_at=["have the iron key", "summons a skeleton"]) == story


def test_a_person_joins_with_a_hound_walks_and_hides(example):
    person = example("zone").join("--bots", "0", "--speed", "5")
    person.hold(b"", r"(?s) h.*Player 1 in the vale: 80/80")
    person.hold(b"\x1b[D", r"## @")  # to the west wall
    person.press(b"h", "80/80, hidden")
    person.quit("Player 1 leaves")


def test_the_scenario_shows_each_brain_at_work():
    words = ["sim", "config/scenarios/zone.yaml", "--ticks", "800", "--json"]
    run = subprocess.run([os.environ["PROWL_EXECUTABLE"], *words], capture_output=True, check=True)
    ticks = map(json.loads, run.stdout.splitlines())
    seen = {entity["action"] for tick in ticks for entity in tick["entities"]}
    assert seen >= {"heal", "follow", "patrol", "summon", "claw", "maul", "breathe", "rage"}
    assert run.stderr == b""


class Stage:
    """The game in this process, with heroes that a test puts where it needs them."""

    def __init__(self, rules, client):
        self.rules, self.zone = rules, rules.Zone(client, "zone", 1)

    def hero(self, *cell):
        """Without a hound, which would join in."""
        hero = self.zone.join("Hero")
        hero.cell = cell_at(*cell)
        self.zone.send(inputs.remove_spawner(f"hound {hero.id}"), inputs.move_player(hero.id, cell))
        return hero

    def the(self, brain):
        return next(each for each in self.zone.monsters() if each.brain == brain)

    def do(self, hero, wish):
        hero.wish = wish
        self.until(lambda: hero.wish is None)

    def run(self, ticks):
        for _ in range(ticks):
            self.zone.tick()

    def until(self, test, ticks=300):
        for _ in range(ticks):
            self.zone.tick()
            if test():
                return
        pytest.fail("\n".join(["it never happened:", *self.zone.news]))


@pytest.fixture
def stage(server, cleanup, monkeypatch):
    monkeypatch.syspath_prepend("clients/examples/zone")
    cleanup.callback(sys.modules.pop, "rules")  # each game has one
    return Stage(import_module("rules"), cleanup.enter_context(Client(server.address)))


def test_a_door_lets_neither_hero_nor_monster_through_without_its_key(stage):
    zone, outside, inside = stage.zone, (36, 12), (38, 12)
    hero = stage.hero(*outside)
    stage.do(hero, cell_at(*inside))
    assert hero.cell == outside
    assert zone.news[-1].endswith("finds the iron door locked")
    zone.give_key("iron_key")
    stage.do(hero, cell_at(*inside))
    assert hero.cell == inside

    gnoll = stage.the("gnoll")
    zone.send(inputs.order_move(gnoll.id, (40, 12)))
    failed = (gnoll.id, v1.EVENT_KIND_ORDER_FAILED)
    stage.until(lambda: failed in [(each.id, each.kind) for each in zone.replica.changes.events])


def test_a_hound_follows_through_doors_and_down_to_the_last_level(stage):
    zone = stage.zone
    hero = zone.join("Hero")
    zone.tick()
    for key in ("iron_key", "bone_key"):
        zone.give_key(key)
    stage.do(hero, stage.rules.Skill.HIDE)
    zone.send(*(inputs.stun(each.id, 1000) for each in zone.monsters()))
    zone.send(inputs.move_player(hero.id, (4, 4, LAIR)))
    stage.until(lambda: zone.replica.entities[hero.id + 1].cell.z == LAIR, ticks=500)


def test_a_hound_holds_back_while_its_owner_hides(stage):
    zone, boar = stage.zone, stage.the("boar")
    hero = zone.join("Hero")
    zone.send(inputs.move_player(hero.id, (13, 5)))
    zone.send(inputs.teleport(boar.id, (14, 5)), inputs.stun(boar.id, 200))
    stage.run(30)
    stage.do(hero, stage.rules.Skill.HIDE)
    zone.send(inputs.hit(hero.id, boar.id))
    stage.run(30)
    assert zone.health(boar.id) == stage.rules.HEALTH["boar"]
    stage.do(hero, stage.rules.Skill.HIDE)
    stage.until(lambda: zone.health(boar.id) < stage.rules.HEALTH["boar"], ticks=30)


def test_a_boar_only_retaliates_and_gives_up_at_the_town(stage):
    zone, boar = stage.zone, stage.the("boar")
    hero = stage.hero(12, 5)
    zone.send(inputs.teleport(boar.id, (13, 5)), inputs.root(boar.id, 20))
    stage.run(10)
    assert boar.target_id is None
    stage.do(hero, boar.cell)
    stage.until(lambda: zone.health(hero.id) < stage.rules.HERO_HEALTH)
    assert zone.health(boar.id) < stage.rules.HEALTH["boar"]

    for x in (11, 10):
        stage.do(hero, cell_at(x, 5))
    stage.until(lambda: boar.action == "return_home", ticks=15)
    stage.until(lambda: zone.health(boar.id) == stage.rules.HEALTH["boar"])
    assert zone.health(hero.id) == stage.rules.HERO_HEALTH


def test_a_slain_boar_comes_back_whole(stage):
    zone, boar = stage.zone, stage.the("boar")
    hero = stage.hero(12, 5)
    zone.send(inputs.teleport(boar.id, (13, 5)), inputs.root(boar.id, 100))
    zone.tick()
    for _ in range(stage.rules.HEALTH["boar"] // stage.rules.HERO_DAMAGE):
        stage.do(hero, boar.cell)
    assert boar.id not in zone.replica.entities
    stage.until(lambda: boar.id in zone.replica.entities, ticks=101)
    assert zone.health(boar.id) == stage.rules.HEALTH["boar"]


def test_sentinels_walk_past_a_hidden_hero_and_crush_one_in_the_open(stage):
    hero = stage.hero(18, 3, CRYPT)
    stage.do(hero, stage.rules.Skill.HIDE)
    stage.run(150)
    assert stage.zone.health(hero.id) == stage.rules.HERO_HEALTH
    stage.do(hero, stage.rules.Skill.HIDE)
    stage.until(lambda: "sentinel crushes Hero" in stage.zone.news[-1])


def test_the_dragon_goes_by_threat_and_taunts(stage):
    dragon = stage.the("dragon")
    tank, striker = stage.hero(28, 5, LAIR), stage.hero(31, 5, LAIR)
    stage.zone.send(inputs.root(dragon.id, 1000))

    def next_mauled():
        def started():
            events = (each for each in stage.zone.replica.changes.events if each.id == dragon.id)
            return [each for each in events if each.kind == v1.EVENT_KIND_ACT_STARTED]

        stage.until(started)
        return started()[0].target_id

    for _ in range(3):
        stage.do(tank, cell_at(29, 5, LAIR))
    stage.do(striker, cell_at(30, 5, LAIR))
    assert next_mauled() == tank.id
    for _ in range(3):
        stage.do(striker, cell_at(30, 5, LAIR))
    assert next_mauled() == striker.id
    stage.do(tank, stage.rules.Skill.TAUNT)
    assert next_mauled() == tank.id
