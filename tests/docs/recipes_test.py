"""Each recipe's own brain and code are played, and held to what its text promises."""

import re
from collections import Counter, defaultdict
from itertools import pairwise, product
from pathlib import Path

import pytest

from prowl import inputs, v1
from prowl.inputs import spawn_npc, spawn_player

from examples import RECIPES, blocks_in, file_named_by

SETUP, *_PARTS = re.split(r"^## (.*)\n", Path(RECIPES).read_text(), flags=re.MULTILINE)
SECTIONS = dict(zip(_PARTS[::2], _PARTS[1::2], strict=True))
SECOND = 20
DUMMY = "{name: dummy, faction: monsters, behavior: idle}"
STARTED, SUCCEEDED = v1.EVENT_KIND_ACT_STARTED, v1.EVENT_KIND_ACT_SUCCEEDED


def field(width, height):
    return ["." * width] * height


def steps(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def name_of_test(heading):
    return "test_" + heading.lower().replace(" ", "_")


class Recipe:
    """One section of the page, in a world that the page's first block of code creates."""

    def __init__(self, desk, text):
        self._desk = desk
        self._code = blocks_in(text, "python")
        self._unrun = set(range(len(self._code)))
        Path("npc.yaml").write_text("{name: walker, behavior: idle}")
        for brain in blocks_in(text, "yaml"):
            Path(file_named_by(brain) or "npc.yaml").write_text(brain)
        self.names = {}

    def begin(self, rows, *spawns):
        Path("zone.txt").write_text("\n".join(rows))
        exec(self._desk.localized(blocks_in(SETUP, "python")[0]), self.names)
        self.client.worlds.load_brain(world_id="zone", brain=v1.File(name="d.yaml", text=DUMMY))
        self.play(1, *spawns)

    @property
    def client(self):
        return self.names["client"]

    @property
    def replica(self):
        return self.names["game"].replica

    def cell(self, entity=1):
        return self.replica.entities[entity].cell

    def run(self, block):
        """Runs one of the section's blocks of Python, counting from 0."""
        self._unrun.discard(block)
        exec(self._code[block], self.names)

    def play(self, ticks, *sent, watch=lambda: None):
        """Gives the events of so many ticks, each with its tick."""
        events = []

        def note(replica):
            for event in replica.changes.events:
                event.tick = replica.tick
                events.append(event)
            watch()

        outcome = self.names["game"].step(sent, ticks=ticks, on_tick=note)
        assert not outcome.rejections
        return events

    def landed(self, ticks, *sent):
        """Gives the acts that succeed in so many ticks, as (who, name, on whom or 0)."""
        events = self.play(ticks, *sent)
        return {(each.id, each.name, each.target_id) for each in events if each.kind == SUCCEEDED}

    def end(self):
        self.client.close()
        assert not self._unrun


@pytest.fixture
def recipe(desk, request, monkeypatch):
    """The recipe after which the test is named."""
    monkeypatch.chdir(desk.folder)
    desk.serve("prowl serve --data off")
    texts = {name_of_test(heading): text for heading, text in SECTIONS.items()}
    recipe = Recipe(desk, texts[request.function.__name__])
    yield recipe
    recipe.end()


def test_every_recipe_has_a_test_and_is_in_the_contents():
    for heading in SECTIONS:
        assert name_of_test(heading) in globals()
        assert f"[{heading}]" in SETUP


def test_a_monster_that_only_retaliates(recipe):
    recipe.begin(field(40, 5), spawn_npc(1, "boar", (2, 2)), spawn_player(100, (8, 2)))
    assert not recipe.play(5 * SECOND, spawn_player(101, (3, 2)))

    recipe.run(0)
    assert recipe.landed(5 * SECOND) == {(1, "gore", 100)}

    recipe.play(7 * SECOND, inputs.move_player(100, (39, 2)))
    assert not recipe.landed(5 * SECOND, inputs.move_player(100, (8, 2)))
    assert recipe.replica.entities[1].action == "wander"


def test_a_spell_with_a_chance_and_a_cooldown(recipe):
    ring = [cell for cell in product(range(17), repeat=2) if steps(cell, (8, 8)) == 6]
    mages = [spawn_npc(number, "mage", cell) for number, cell in enumerate(ring, 1)]
    recipe.begin(field(17, 17), *mages)
    events = recipe.play(50 * SECOND, spawn_player(100, (8, 8)))
    for _ in range(3):
        events += recipe.play(50 * SECOND)

    casts = defaultdict(list)
    for event in events:
        if event.kind == STARTED:
            assert (event.name, event.target_id) == ("fireball", 100)
            casts[event.id].append(event.tick)
    gaps = [later - earlier for ticks in casts.values() for earlier, later in pairwise(ticks)]
    assert all(gap % (2 * SECOND) == 0 for gap in gaps)
    # A cast and its cooldown take 11 s, so the first roll that counts is at 12 s.
    assert min(gaps) == 12 * SECOND
    rolls = sum(gap // (2 * SECOND) - 5 for gap in gaps)
    assert 0.12 < len(gaps) / rolls < 0.19


def test_a_leash(recipe):
    recipe.begin(field(30, 1), spawn_npc(1, "wolf", (0, 0)), spawn_player(100, (8, 0)))
    assert recipe.landed(4 * SECOND) == {(1, "bite", 100)}

    went = []
    recipe.play(
        2 * SECOND, inputs.move_player(100, (15, 0)), watch=lambda: went.append(recipe.cell().x)
    )
    assert max(went) == 11
    assert 0 < went[-1] < 11
    assert recipe.landed(5 * SECOND, inputs.hit(1, 100)) == {(1, "recover", 0)}
    assert recipe.cell() == (0, 0)

    assert recipe.landed(4 * SECOND, inputs.move_player(100, (5, 0))) == {(1, "bite", 100)}


def test_stealth(recipe):
    recipe.begin(field(30, 3), spawn_npc(1, "guard", (0, 1)), spawn_player(100, (20, 1)))
    recipe.run(0)
    assert not recipe.play(3 * SECOND, inputs.move_player(100, (3, 1)))
    assert recipe.cell() == (0, 1)

    assert recipe.landed(2 * SECOND, inputs.move_player(100, (2, 1))) == {(1, "strike", 100)}

    recipe.play(5 * SECOND, inputs.move_player(100, (9, 1)))
    assert recipe.cell() == (2, 1)
    assert recipe.landed(4 * SECOND, inputs.set_traits(100, hidden=False)) == {(1, "strike", 100)}


def test_a_pet(recipe):
    recipe.begin(field(20, 9), spawn_player(100, (12, 2)), spawn_npc(2, "dummy", (16, 7)))
    recipe.run(0)
    assert not recipe.landed(3 * SECOND)
    assert steps(recipe.cell(), (12, 2)) == 2
    assert not recipe.landed(2 * SECOND, inputs.hit(1, 100), inputs.hit(100, 1))

    recipe.run(1)
    assert recipe.landed(3 * SECOND) == {(1, "bite", 2)}

    recipe.play(3 * SECOND, inputs.remove(2), spawn_npc(3, "dummy", (8, 7)))
    assert steps(recipe.cell(), (12, 2)) == 2
    assert recipe.landed(3 * SECOND, inputs.hit(1, 3)) == {(1, "bite", 3)}


def test_a_healer(recipe):
    healths = {10: 0.5, 11: 0.1, 12: 0.3, 13: 0.8}
    allies = [spawn_npc(id, "dummy", (9, id - 10), health=left) for id, left in healths.items()]
    priests = [spawn_npc(1, "priest", (0, 1)), spawn_npc(2, "priest", (0, 2))]
    recipe.begin(field(12, 4), *allies, spawn_player(100, (2, 3), health=0.05), *priests)

    healed = []
    for _ in range(8 * SECOND):
        recipe.run(0)
        healed += recipe.names["healed"]
    assert sorted(healed[:2]) == [11, 12]
    assert healed[2:] == [10]


def test_locked_doors(recipe):
    walkers = [spawn_npc(1, "walker", (0, 0)), spawn_npc(2, "walker", (0, 2))]
    recipe.begin(["....#....", "....#....", "....#...."], *walkers)
    recipe.run(0)
    recipe.run(1)
    events = recipe.play(4 * SECOND, inputs.order_move([1, 2], (8, 1)))
    assert {(event.id, event.kind, event.name) for event in events} == {
        (1, v1.EVENT_KIND_TOOK_LINK, "vault"),
        (1, v1.EVENT_KIND_ORDER_DONE, ""),
        (2, v1.EVENT_KIND_ORDER_FAILED, ""),
    }
    assert recipe.cell(1) == (8, 1)

    recipe.run(2)
    assert recipe.names["path"].found
    assert not recipe.client.find_path("zone", (1, 1), (7, 1)).found
    recipe.play(1, inputs.paint((4, 1, 1, 1), "floor"))
    assert recipe.client.find_path("zone", (1, 1), (7, 1)).found


def test_floors(recipe):
    Path("hall.txt").write_text("\n".join(field(8, 3)))
    Path("cellar.txt").write_text("\n".join(field(5, 4)))
    recipe.begin(field(8, 3))
    recipe.run(0)
    events = recipe.play(8 * SECOND, spawn_npc(1, "waiter", (0, 0)))
    told = [(e.name, e.cell.x, e.cell.y, e.cell.z) for e in events if e.kind != SUCCEEDED]
    assert told == [
        ("stair", 1, 1, 1),
        ("draw_wine", 4, 2, 1),
        ("stair", 6, 1, 0),
        ("serve", 0, 0, 0),
    ]


@pytest.mark.parametrize("wall", "#.")
def test_cover(recipe, wall):
    rows = [
        "..............",
        "..............",
        "....#.........",
        "....#.........",
        "....#.........",
    ]
    rows = [row.replace("#", wall) for row in rows]
    recipe.begin(rows, spawn_npc(1, "archer", (3, 0)), spawn_player(100, (12, 3)))
    acts = Counter(
        (event.name, recipe.client.sees("zone", (12, 3), (event.cell.x, event.cell.y)))
        for event in recipe.play(30 * SECOND)
        if event.kind == STARTED
    )
    assert set(acts) == {("shoot", True), ("reload", wall == ".")}
    assert acts["shoot", True] >= 6


def test_a_tower_that_may_not_block_the_path(recipe):
    rows = [
        "...#...",
        ".......",
        ".......",
        "#.#####",
        "#.#####",
    ]
    recipe.begin(rows, spawn_npc(1, "walker", (1, 4)))
    recipe.run(0)

    def build(x, y):
        built = recipe.names["build_tower"](x, y, entrance=(0, 1), goal=(6, 1))
        assert recipe.client.find_path("zone", (x, y), (x, y)).found != built
        return built

    assert build(3, 1)
    assert not build(3, 2)  # the last gap
    assert not build(4, 2)  # nobody cuts the corner between two towers
    assert not build(1, 3)  # it would shut the NPC in
    assert build(5, 1)


def test_a_schedule(recipe):
    recipe.begin(field(10, 6), spawn_npc(1, "baker", (0, 0)))
    assert recipe.landed(8 * SECOND) == {(1, "bake", 0)}
    assert recipe.cell() == (8, 1)

    assert recipe.landed(8 * SECOND, inputs.set_world_variables(hour=18)) == {(1, "drink", 0)}
    assert recipe.cell() == (8, 4)

    recipe.run(0)
    assert not recipe.landed(20 * SECOND)
    assert (recipe.cell(), recipe.replica.entities[1].action) == ((0, 0), "sleep")

    assert recipe.landed(8 * SECOND, inputs.set_world_variables(hour=6)) == {(1, "bake", 0)}


def test_turns(recipe):
    recipe.begin(field(20, 1), spawn_player(100, (10, 0)))
    recipe.run(0)
    recipe.client.worlds.send_inputs(world_id="zone", inputs=[spawn_npc(1, "goblin", (0, 0))])

    def turn(x):
        events = recipe.names["play_turn"]((x, 0))
        return recipe.cell().x, [event.name for event in events if event.kind == SUCCEEDED]

    assert [turn(x) for x in (11, 12, 13, 13, 13)] == [
        (4, []),
        (8, []),
        (12, []),
        (12, ["stab"]),
        (12, ["stab"]),
    ]


def test_a_formation(recipe):
    rows = ["." * 12 + ("." if y == 4 else "#") + "." * 17 for y in range(9)]
    soldiers = [spawn_npc(id, "soldier", (0, id - 1)) for id in range(1, 10)]
    recipe.begin(rows, *soldiers, spawn_player(100, (8, 0)))
    recipe.run(0)
    assert {(name, victim) for _, name, victim in recipe.landed(5 * SECOND)} == {("strike", 100)}

    events = recipe.play(20 * SECOND, inputs.remove(100))
    done = [event.id for event in events if event.kind == v1.EVENT_KIND_ORDER_DONE]
    assert sorted(done) == list(range(1, 10))
    assert {recipe.cell(id) for id in done} == set(product((23, 24, 25), (3, 4, 5)))
