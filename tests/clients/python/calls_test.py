import pickle
import sys

import pytest

import prowl
from prowl import Code, ProwlError, Replica, inputs, v1

from worlds import BAT, WORLD, assert_mirrors, create_world, fails_with, step


def test_the_library_under_test_is_the_installed_one():
    assert prowl.__file__.startswith(sys.prefix)


def test_every_rpc_of_the_api_is_there():
    client = prowl.Client()
    for service, module in [
        (client.worlds, v1.world_service_pb2),
        (client.frames, v1.frame_service_pb2),
        (client.paths, v1.path_service_pb2),
        (client.archives, v1.archive_service_pb2),
        (client.debug, v1.debug_service_pb2),
    ]:
        [described] = module.DESCRIPTOR.services_by_name.values()
        rpcs = [each for name, each in vars(type(service)).items() if not name.startswith("_")]
        assert {(each.method.path, each.method.response.DESCRIPTOR) for each in rpcs} == {
            (f"/{described.full_name}/{each.name}", each.output_type) for each in described.methods
        }


def test_a_call_takes_its_request_or_the_fields(client):
    create_world(client)
    request = v1.GetWorldRequest(world_id=WORLD)
    assert client.worlds.get_world(request).world.npcs == 1
    assert client.worlds.get_world(world_id=WORLD).world.npcs == 1
    with pytest.raises(TypeError, match="GetWorldRequest"):
        client.worlds.get_world(WORLD)
    with pytest.raises(TypeError, match="GetWorldRequest"):
        client.worlds.get_world(request, world_id=WORLD)


def test_an_error_has_the_servers_code_and_words(client):
    with pytest.raises(ProwlError, match=r"^not_found: .*nowhere") as caught:
        client.worlds.get_world(world_id="nowhere")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.code, copy.message) == (Code.NOT_FOUND, caught.value.message)
    with fails_with(Code.NOT_FOUND):
        next(client.worlds.get_grid(world_id="nowhere"))
    with fails_with(Code.INVALID_ARGUMENT, r"odd\.yaml:1"):
        create_world(client, brains=[v1.File(name="odd.yaml", text="{name: odd, behavior: fly}")])


def test_a_server_that_has_never_answered_is_an_error(server, client):
    server.stop()
    for use in (
        lambda: client.worlds.list_worlds(),
        lambda: client.find_paths(WORLD, [((0, 0), (1, 0))]),
        lambda: client.stepper(WORLD),
        lambda: next(client.follow(WORLD)),
    ):
        with fails_with(Code.UNAVAILABLE):
            use()


def test_a_timeout_ends_a_call_with_no_reply(server, relay_to, connect):
    relay = relay_to(server)
    relay.loses_replies = True
    client = connect(relay, timeout=0.05)
    with fails_with(Code.DEADLINE_EXCEEDED):
        client.worlds.list_worlds()
    with fails_with(Code.DEADLINE_EXCEEDED):
        client.find_paths(WORLD, [((0, 0), (1, 0))])


def test_a_closed_client_makes_no_call(client):
    client.worlds.list_worlds()
    client.close()
    with fails_with(Code.FAILED_PRECONDITION, "closed"):
        client.worlds.list_worlds()


def test_a_replica_can_follow_a_drive_stream(client):
    create_world(client)
    requests = [
        v1.DriveRequest(subscribe=v1.SubscribeRequest(world_id=WORLD)),
        *[v1.DriveRequest(step=v1.StepBatch())] * 5,
        v1.DriveRequest(step=v1.StepBatch(inputs=[inputs.remove(BAT)])),
    ]
    replica, outcomes = Replica(), []
    for response in client.frames.drive(requests):
        if response.HasField("frame"):
            replica.apply(response.frame)
        else:
            outcomes.append(response.outcome.tick)
    assert outcomes == [1, 2, 3, 4, 5, 6]
    assert_mirrors(replica, client)


def test_an_export_can_be_imported(client):
    create_world(client)
    step(client)
    parts = [
        v1.ImportWorldRequest(data=each.data)
        for each in client.archives.export_world(world_id=WORLD)
    ]
    parts[0].options.world_id = "clone"
    clone = client.archives.import_world(parts).world
    assert (clone.id, clone.tick, clone.npcs) == ("clone", 1, 1)
    with fails_with(Code.ALREADY_EXISTS):
        client.archives.import_world(parts)
