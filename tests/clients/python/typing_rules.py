"""What a user's type checker must see. mypy reads this file, and fails on an unused `ignore`."""

from typing import assert_type

from prowl import AsyncClient, Client, Replica, inputs, v1


def blocking_calls_give_their_results(client: Client) -> None:
    assert_type(client.worlds.get_world(world_id="w"), v1.GetWorldResponse)
    assert_type(client.worlds.get_world(v1.GetWorldRequest()), v1.GetWorldResponse)
    assert_type(next(client.worlds.get_grid(world_id="w")), v1.GetGridResponse)
    assert_type(next(client.frames.drive([v1.DriveRequest()])), v1.DriveResponse)
    assert_type(client.archives.import_world([]), v1.ImportWorldResponse)
    for replica in client.follow("w"):
        assert_type(replica, Replica)


async def asyncio_calls_are_awaited(client: AsyncClient) -> None:
    assert_type(await client.worlds.get_world(world_id="w"), v1.GetWorldResponse)
    assert_type(await anext(client.worlds.get_grid(world_id="w")), v1.GetGridResponse)
    assert_type(await anext(client.frames.drive([v1.DriveRequest()])), v1.DriveResponse)
    assert_type(await client.archives.import_world([]), v1.ImportWorldResponse)
    async for replica in client.follow("w"):
        assert_type(replica, Replica)


def mistakes_are_caught(client: Client) -> None:
    client.worlds.get_world(wolrd_id="w")  # type: ignore[call-overload]
    client.worlds.get_world(world_id=1)  # type: ignore[call-overload]
    client.worlds.get_world(v1.StepRequest())  # type: ignore[call-overload]
    inputs.spawn_npc(1, "bat", (0, 0), sped=2)  # type: ignore[call-arg]
