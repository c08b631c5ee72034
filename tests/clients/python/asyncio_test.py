"""What only the asyncio client does. The other files run each test with both clients."""

import asyncio

import pytest

from prowl import AsyncClient, Code, v1

from server import ADMIN_KEY
from worlds import WORLD, create_world, fails_with


@pytest.fixture
def run(loop):
    return lambda test: asyncio.run_coroutine_threadsafe(test(), loop).result()


def test_a_follower_goes_on_after_a_wait_for_it_is_cancelled(server, run):
    async def test():
        async with AsyncClient(server.address) as client, client.follow(WORLD) as follower:
            await create_world(client)
            await anext(follower)
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(anext(follower), 0.05)
            await (await client.stepper(WORLD)).step()
            replica = await anext(follower)
            assert (replica.tick, replica.changes.keyframe) == (1, 0)

    run(test)


def test_closing_the_client_fails_a_call_but_does_not_cancel_its_task(server, relay_to, run):
    async def test():
        client = AsyncClient(relay.address)
        await client.worlds.list_worlds()
        relay.loses_replies = True
        call = asyncio.create_task(client.worlds.list_worlds())
        await asyncio.sleep(0.05)
        await client.close()
        with fails_with(Code.CANCELLED):
            await call

    relay = relay_to(server)
    run(test)


def test_calls_share_one_wait_for_a_key(serve, run):
    async def log_in():
        await asyncio.sleep(0.01)
        return keys.pop()

    async def test():
        async with AsyncClient(server.address, key=log_in) as client:
            names = ["a", "b", "c"]
            made = await asyncio.gather(*(create_world(client, world_id=name) for name in names))
            assert [each.world.id for each in made] == names

    server, keys = serve(keys=True), [ADMIN_KEY]
    run(test)


def test_requests_can_come_from_an_async_generator(server, run):
    async def test():
        answered = asyncio.Queue()

        async def requests():
            yield v1.DriveRequest(subscribe=v1.SubscribeRequest(world_id=WORLD))
            for _ in range(3):
                yield v1.DriveRequest(step=v1.StepBatch())
                await answered.get()

        async with AsyncClient(server.address) as client:
            await create_world(client)
            ticks = []
            async for response in client.frames.drive(requests()):
                if response.HasField("outcome"):
                    ticks.append(response.outcome.tick)
                    answered.put_nowait(None)
            assert ticks == [1, 2, 3]

    run(test)
