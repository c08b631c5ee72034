import random
from collections import Counter
from dataclasses import fields

import pytest

from prowl import Around, Code, Edge, Link, Move, Replica, Terrain, inputs, v1

from worlds import BAT, PLAYER, WORLD, assert_mirrors, create_world, fails_with, field, step


def random_input(chance):
    """For a field of 24 by 24 from (-12, -12). The server refuses some."""

    def cell():
        return chance.randrange(-12, 10), chance.randrange(-12, 10)

    id, (x, y), door = chance.randrange(1, 30), cell(), f"door{chance.randrange(3)}"
    edge = chance.choice([v1.EDGE_KIND_OPEN, v1.EDGE_KIND_WALL, v1.EDGE_KIND_ONE_WAY])
    sides = chance.sample([(x % 3, 0), (x % 3, 1)], 2)
    spawn = inputs.spawn_npc(id, chance.choice(["bat", "moth", "rock"]), cell())
    return chance.choice(
        [
            *[spawn] * 4,
            inputs.remove(id),
            inputs.move_player(PLAYER, cell(), ticks=chance.randrange(3)),
            inputs.teleport(id, cell()),
            inputs.knock_back(id, cell(), distance=2),
            inputs.set_brain(id, "moth"),
            inputs.order_move(id, cell()),
            inputs.release(id),
            inputs.paint((x, y, 2, 3), chance.choice(["wall", "floor", "water", "mud"])),
            inputs.edit_grid(terrains=[Terrain("mud", chance.randrange(1, 5), blocks_sight=x > 0)]),
            inputs.edit_grid(edges=[Edge(*sides, edge)]),
            inputs.edit_grid(links=[Link(door, cell(), cell(), cost=2, one_way=x > 0)]),
            inputs.edit_grid(switch_links={door: x > 0}),
            inputs.edit_grid(remove_links=[door]),
        ]
    )


@pytest.mark.parametrize("continuous", [False, True])
def test_replicas_agree_with_the_server_through_random_play(client, continuous):
    chance = random.Random(7)
    create_world(client, grid=field(24, 24, -12, -12), continuous=continuous)
    stepper = client.stepper(WORLD)
    whole, around, rect = followers = [
        client.follow(WORLD, area) for area in (None, Around(PLAYER, 6), (-8, -8, 12, 12))
    ]
    for follower in followers:
        assert_mirrors(next(follower), client)

    seen = Counter()
    for tick in range(1, 81):
        if tick % 10 == 0:
            rect.move_area((chance.randrange(-14, 4), chance.randrange(-14, 4), 12, 12))
        early = [random_input(chance) for _ in range(2)]
        client.worlds.send_inputs(world_id=WORLD, inputs=early)
        if tick % 20 == 0:  # this keyframe has inputs that the next delta repeats
            whole.close()
            whole = client.follow(WORLD)
            next(whole)
        stepper.step(random_input(chance) for _ in range(4))
        for replica in (stepper.replica, next(whole), next(around), next(rect)):
            assert_mirrors(replica, client)
            assert replica.hash == stepper.replica.hash
            changes = replica.changes
            seen.update(each.name for each in fields(changes) if getattr(changes, each.name))
    assert set(seen) == {each.name for each in fields(changes)} - {"keyframe", "lost_events"}


def test_frames_in_parts_are_applied_whole(client):
    create_world(client, grid=field(1200, 1000), spawns=[])
    stepper, follower = client.stepper(WORLD), client.follow(WORLD)
    assert_mirrors(next(follower), client)

    name = "r" * 120
    brain = v1.File(name="long.yaml", text=f"{{name: {name}, behavior: {{idle: {{as: {name}}}}}}}")
    client.worlds.load_brain(world_id=WORLD, brain=brain)
    crowd = [inputs.spawn_npc(id, name, divmod(id, 1000)) for id in range(5100)]
    stepper.step(crowd)
    assert client.frames.step(world_id=WORLD, tick=1, inputs=crowd).frame.more
    assert len(stepper.replica.changes.entered) == len(crowd)
    assert_mirrors(stepper.replica, client)
    assert next(follower).entities == stepper.replica.entities


def test_a_delta_that_does_not_follow_changes_nothing(client):
    create_world(client)
    replica = Replica()
    assert replica.apply(next(client.frames.subscribe(world_id=WORLD)).frame)
    step(client)
    second = client.frames.step(world_id=WORLD, inputs=[inputs.remove(BAT)]).frame
    with fails_with(Code.FAILED_PRECONDITION, "tick 2 .* does not follow tick 0"):
        replica.apply(second)
    assert (replica.tick, set(replica.entities)) == (0, {BAT, PLAYER})


def test_a_keyframes_move_starts_at_its_exact_position():
    move = v1.MoveUnderWay(from_position=v1.Point(x=0.25, y=0.75), ticks=4, ticks_left=3)
    entity = v1.Entity(id=BAT, position=v1.Point(x=1.5, y=0.75), move=move)
    replica = Replica()
    replica.apply(v1.Frame(keyframe=v1.KEYFRAME_INITIAL, tick=9, entered=[entity]))
    assert replica.entities[BAT].move == Move((0.25, 0.75), (1.5, 0.75), start_tick=8, ticks=4)


@pytest.mark.parametrize("limit", ["tags", "factions"])
def test_a_link_refuses_a_lone_text_for_a_list(limit):
    with pytest.raises(TypeError, match=f"{limit} takes a tuple"):
        Link("door", (0, 0), (1, 1), **{limit: "key"})


def test_a_replica_has_the_version_of_the_places():
    replica = Replica()
    replica.apply(v1.Frame(keyframe=v1.KEYFRAME_INITIAL, places_version=7))
    assert replica.places_version == 7


def test_a_move_says_where_from_and_how_far_along(client):
    create_world(client)
    stepper = client.stepper(WORLD)
    stepper.step()  # in its first tick, an entity only enters
    stepper.step([inputs.move_player(PLAYER, (4, 1), ticks=4)])
    player = stepper.replica.entities[PLAYER]
    assert (player.move, player.moving) == (Move((4, 2), (4, 1), start_tick=2, ticks=4), True)
    assert [player.move.progress(time) for time in (0, 3, 9)] == [0, 0.25, 1]
    stepper.step([inputs.move_player(PLAYER, (4, 0))])
    assert (player.move.progress(3), player.moving) == (1, False)


def test_the_grid_gives_terrains_by_cell(client):
    create_world(client, grid=field(8, 6, -2, -3))
    stepper = client.stepper(WORLD)
    stepper.step([inputs.paint((-2, -1, 1, 1), "water")])
    grid = stepper.replica.grid
    assert grid[-2, -1] == Terrain("water", blocks_movement=True)
    assert grid[-1, -2].name == "floor"
    assert (6, 0) not in grid
    with pytest.raises(IndexError, match="off the map"):
        grid[-3, 0]
