from concurrent.futures import ThreadPoolExecutor

import pytest

from prowl import Code, Point, ProwlError, inputs, v1

from worlds import BAT, PLAYER, WORLD, assert_mirrors, create_world, fails_with, field

SPAWN = inputs.spawn_npc(2, "rock", (0, 2))


def test_a_bad_input_fails_alone(client):
    create_world(client)
    stepper = client.stepper(WORLD)
    stepper.step()  # the first tick lists those that the world began with
    outcome = stepper.step([inputs.remove(99), SPAWN])
    [rejection] = outcome.rejections
    assert (rejection.index, ProwlError.from_message(rejection.error).code) == (0, Code.NOT_FOUND)
    assert (outcome.tick, outcome.accepted_inputs) == (2, stepper.replica.accepted_inputs)
    assert [each.id for each in stepper.replica.changes.entered] == [2]


def test_a_step_of_several_ticks_leaves_the_events_of_all_unless_each_was_handed_over(client):
    def told(replica):
        return [(each.tick or replica.tick, each.id, each.kind) for each in replica.changes.events]

    create_world(client, world_id="twin")
    create_world(client)
    expected, twin, stepper = [], client.stepper("twin"), client.stepper(WORLD)
    twin.step(ticks=30, on_tick=lambda replica: expected.extend(told(replica)))
    stepper.step(ticks=30)
    assert told(stepper.replica) == expected
    assert expected[0][0] < 30
    assert stepper.replica.acts == twin.replica.acts


def test_a_wrong_kind_of_cell_or_rectangle_is_named():
    with pytest.raises(TypeError, match=r"a position is .* not 'inn'"):
        inputs.move_player(PLAYER, "inn")
    with pytest.raises(TypeError, match=r"a rectangle is .* not \(5, 2\)"):
        inputs.paint((5, 2), "floor")


def test_a_running_world_cannot_be_stepped(client):
    create_world(client, clock=v1.CLOCK_REAL_TIME)
    with fails_with(Code.FAILED_PRECONDITION):
        client.stepper(WORLD).step()


def test_steps_that_overlap_take_turns(client):
    create_world(client)
    stepper = client.stepper(WORLD)
    with ThreadPoolExecutor(4) as threads:
        ticks = threads.map(lambda _: stepper.step().tick, range(20))
        assert sorted(ticks) == list(range(1, 21))
    assert_mirrors(stepper.replica, client)


def test_a_step_whose_reply_is_lost_runs_once(server, relay_to, connect):
    relay, direct, retries = relay_to(server), connect(server), []
    create_world(direct)
    stepper = connect(relay).stepper(WORLD, on_retry=retries.append)
    watcher = direct.follow(WORLD)
    next(watcher)
    relay.loses_replies = True
    with ThreadPoolExecutor() as threads:
        outcome = threads.submit(stepper.step, [SPAWN])
        assert next(watcher).tick == 1
        relay.cut()
        assert (outcome.result().tick, list(outcome.result().rejections)) == (1, [])
    assert retries
    assert_mirrors(stepper.replica, direct)


def test_a_patient_call_whose_reply_is_lost_applies_once(server, relay_to, connect):
    relay, direct = relay_to(server), connect(server)
    create_world(direct)
    patient = connect(relay, patience=30)
    npcs = patient.worlds.get_world(world_id=WORLD).world.npcs
    relay.loses_replies = True
    with ThreadPoolExecutor() as threads:
        reply = threads.submit(patient.worlds.send_inputs, world_id=WORLD, inputs=[SPAWN])
        while direct.worlds.get_world(world_id=WORLD).world.npcs == npcs:
            pass
        relay.cut()
        assert list(reply.result().outcome.rejections) == []


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_restart_changes_no_tick_and_loses_no_event(stored_server, connect, ending):
    def play(world_id, restart_before):
        stepper, history = client.stepper(world_id), []
        for tick in range(1, 31):
            if tick == restart_before:
                getattr(stored_server, ending)()
                stored_server.start()
            stepper.step()
            replica = stepper.replica
            restored = v1.KEYFRAME_NEW_EPOCH if (tick, ending) == (restart_before, "kill") else 0
            assert replica.changes.keyframe == restored
            history.append((replica.hash, replica.entities[BAT].cell, replica.changes.events))
        return replica, history

    client = connect(stored_server)
    create_world(client, world_id="twin")
    create_world(client)
    _, expected = play("twin", None)
    eventful = next(tick for tick, (*_, events) in enumerate(expected, 1) if events)
    replica, history = play(WORLD, eventful)
    assert history == expected
    assert_mirrors(replica, client)


def test_a_step_that_ran_out_of_patience_can_be_repeated(stored_server, connect):
    client = connect(stored_server)
    create_world(client)
    stepper = client.stepper(WORLD, patience=0.05)
    stored_server.kill()
    with fails_with(Code.UNAVAILABLE):
        stepper.step([SPAWN])
    assert stepper.replica.tick == 0

    stored_server.start()
    while True:  # until the client has connected again
        try:
            outcome = stepper.step([SPAWN])
            break
        except ProwlError as error:
            if error.code != Code.UNAVAILABLE:
                raise
    assert (outcome.tick, list(outcome.rejections)) == (1, [])
    assert_mirrors(stepper.replica, client)


def test_the_server_takes_every_kind_of_input(client):
    brain = """{name: imp, events: [boo], variables: {n: 0, sly: false, den: [0, 0], nap: 1s},
                behavior: {act: {name: grin, takes: 10s}}}"""
    create_world(client, grid=field(12, 12))
    client.worlds.load_brain(world_id=WORLD, brain=v1.File(name="imp.yaml", text=brain))
    stepper = client.stepper(WORLD)
    imp = inputs.spawn_npc(2, "imp", (8, 8), parameters={"n": 2}, speed=3, route=[(1, 1), (2, 2)])
    assert not stepper.step([imp]).rejections
    batch = [
        inputs.veto(BAT, 1),
        inputs.finish_act(2, "grin", failed=True, started_tick=1),
        inputs.set_variables(2, n=1.5, sly=True, den=(3, 4), nap="2s"),
        inputs.signal(2, "boo"),
        inputs.set_health(2, 0.5),
        inputs.hit(2, PLAYER, threat=2),
        inputs.noise((1, 1), 5, source_id=PLAYER),
        inputs.order_follow(BAT, 2, range=3),
        inputs.order_attack(BAT, PLAYER),
        inputs.order_hold(BAT),
        inputs.stun(2, 1),
        inputs.root(2, 1),
        inputs.slow(2, 1, 0.5),
        inputs.knock_back(2, (7, 8), distance=2),
        inputs.projectile(1, 5, (0.5, 0.5), (5.5, 0.5), speed=2),
        inputs.projectile(2, 5, (0.5, 0.5), 2),
        inputs.hazard_circle(3, 5, (2.5, 2.5), 1),
        inputs.hazard_rect(4, 5, (0, 0, 2, 2)),
        inputs.remove_hazard(4),
    ]
    assert list(stepper.step(batch).rejections) == []
    entities = stepper.replica.entities
    assert (entities[BAT].cell, entities[2].cell) == ((0, 0), (10, 8))


def test_traits_objects_threat_places_spawners_and_squads(client):
    create_world(client, grid=field(12, 12))
    stepper = client.stepper(WORLD)
    entities = stepper.replica.entities
    yard = inputs.place("yard", area=[(6, 6, 3, 3)], properties={"owner": "abbey"})
    batch = [
        inputs.spawn_object(7, (0, 9), tags=["tree"], look="oak"),
        inputs.set_traits(BAT, add_tags=["tame"], look="grey", faction="abbey"),
        inputs.set_world_variables(["alarm"], hour=3, boss=2**60 + 1),
        inputs.add_threat(BAT, PLAYER, 2),
        inputs.set_threat(BAT, PLAYER, 5),
        inputs.taunt(BAT, PLAYER, 4),
        inputs.clear_threat(BAT),
        inputs.edit_places(add=[yard]),
        inputs.spawner("flock", "bat", inputs.Within("yard"), first_id=50, count=2),
        inputs.object_spawner("ore", (11, 11), first_id=60, tags=["iron"]),
    ]
    assert list(stepper.step(batch).rejections) == []
    bat = entities[BAT]
    assert (bat.look, bat.faction, bat.tags) == ("grey", "abbey", ("tame",))
    assert (entities[7].kind, entities[7].look) == (v1.ENTITY_KIND_OBJECT, "oak")
    assert (entities[60].kind, entities[60].tags) == (v1.ENTITY_KIND_OBJECT, ("iron",))
    assert client.places(WORLD)[0].properties == {"owner": "abbey"}

    march = inputs.order_move([50, 51], (8, 2), offsets=[(0, 0), (0, 2)], facing=v1.FACING_NORTH)
    assert list(stepper.step([march], ticks=100).rejections) == []
    assert (entities[50].cell, entities[51].cell) == ((8, 2), (10, 2))
    stepper.step([inputs.remove_spawner("flock", with_npcs=True)])
    assert 50 not in entities
    with pytest.raises(TypeError, match="takes a list"):
        inputs.set_traits(BAT, add_tags="tame")
    with pytest.raises(ValueError, match="needs an NPC"):
        inputs.order_hold([])


def test_ints_are_a_cell_and_floats_a_position(client):
    create_world(client, continuous=True)
    stepper = client.stepper(WORLD)
    for to, position in [((2, 2), (2.5, 2.5)), ((2.25, 0.5), (2.25, 0.5)), (Point(3, 2), (3, 2))]:
        stepper.step([inputs.move_player(PLAYER, to)])
        assert stepper.replica.entities[PLAYER].position == position
