using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    internal static class FollowTests
    {
        private static readonly TimeSpan Moment = TimeSpan.FromMilliseconds(100);

        public static async Task AMonsterHuntsAndEverythingHappensInsidePoll(Server server)
        {
            using var follower = server.Admin.Follow(await server.CaveAsync(request => request.Clock = Clock.RealTime));
            var (pollingThread, bites) = (0, 0);
            follower.Ticked += changes =>
            {
                Check.Equal(Environment.CurrentManagedThreadId, pollingThread);
                bites += changes.Events.Count(
                    each => (each.Kind, each.Name, each.TargetId) == (EventKind.ActSucceeded, "bite", Server.Player));
            };
            await Check.UntilAsync(() =>
            {
                pollingThread = Environment.CurrentManagedThreadId;
                follower.Poll();
                pollingThread = 0;
                return bites > 0
                    && follower.PoseOf(follower.Replica.Entities[Server.Bat]).Position == new Point(0.5, 0.5);
            });
        }

        public static async Task InputsAndStepsApplyInOrderWithoutBeingAwaited(Server server)
        {
            using var driver = server.Admin.Drive(await server.CaveAsync());
            var outcomes = new List<Task<Outcome>>();
            for (var i = 0; i < 20; i++)
            {
                outcomes.Add(driver.SendAsync(new Spawn { Id = 7, Kind = EntityKind.Player, Cell = new Cell(2, 2) }));
                outcomes.Add(driver.StepAsync(new Remove { Id = 7 }));
            }
            foreach (var outcome in outcomes) (await outcome).ThrowIfRejected();
            Check.Equal(driver.Replica.Tick, 0ul);
            driver.Poll();
            Check.Equal(driver.Replica.Tick, 20ul);
        }

        public static async Task InputsAndStepsWhoseOutcomesAreLostApplyOnce(Server server)
        {
            var world = await server.CaveAsync();
            using var relay = new Relay(server);
            using var client = new ProwlClient(relay.Url, new ClientOptions { Key = Server.Key });
            using var driver = client.Drive(world);
            var notices = new List<string>();
            driver.Connected += () => notices.Add("connected");
            driver.Reconnecting += _ => notices.Add("lost");
            await driver.NextAsync();

            relay.LoseReplies();
            var (sent, stepped) = (
                driver.SendAsync(new Remove { Id = Server.Bat }), driver.StepAsync(new Remove { Id = Server.Player }));
            while ((await server.DescribeAsync(world)).Tick == 0) await Task.Delay(3);
            relay.Cut();
            await driver.PollUntilAsync(() => !driver.IsConnected);
            relay.Mend();
            (await sent).ThrowIfRejected();
            (await stepped).ThrowIfRejected();
            driver.Poll();
            Check.Equal(
                (driver.Replica.Tick, driver.Replica.Changes.IsKeyframe, driver.Replica.Entities.Count),
                (1ul, false, 0));
            Check.Equal((await server.DescribeAsync(world)).Tick, 1ul);
            Check.Equal((notices[0], notices[1], notices[^1]), ("connected", "lost", "connected"));
        }

        public static async Task ARefusedBatchFailsAloneAndTheDriverGoesOn(Server server)
        {
            var world = await server.CaveAsync(request => request.Clock = Clock.RealTime);
            using var client = new ProwlClient(server.Url, new ClientOptions { Key = await Server.TokenAsync(world) });
            using var driver = client.Drive(world);
            WorldInput stay = new MovePlayer { Id = Server.Player, Cell = new Cell(0, 1) };
            var calls = new[]
            {
                driver.SendAsync(stay),
                driver.SendAsync(Enumerable.Repeat(stay, 65).ToArray()),
                driver.StepAsync(),
                driver.SendAsync(stay),
            };
            await driver.PollUntilAsync(() => calls.All(call => call.IsCompleted));
            await Check.FailsAsync(() => calls[1], ErrorCode.ResourceExhausted, "max_player_batch");
            await Check.FailsAsync(() => calls[2], ErrorCode.PermissionDenied);
            (await calls[0]).ThrowIfRejected();
            (await calls[3]).ThrowIfRejected();

            var huge = driver.SendAsync(new SetBrain { Brain = new string('x', 20_000) });
            await driver.PollUntilAsync(() => huge.IsCompleted);
            await Check.FailsAsync(() => huge, ErrorCode.ResourceExhausted);
        }

        public static async Task ABatchFailsWhenPatienceRunsOutOrTheDriverIsDisposedOf(Server server)
        {
            var world = await server.CaveAsync();
            using var relay = new Relay(server);
            using var client = new ProwlClient(relay.Url, new ClientOptions { Key = Server.Key });
            using var hasty = client.Drive(world, new FollowOptions { Patience = Moment });
            var patient = client.Drive(world);
            await Task.WhenAll(hasty.NextAsync(), patient.NextAsync());
            relay.Cut();
            await Check.FailsAsync(() => hasty.SendAsync(), ErrorCode.Unavailable);
            var waiting = patient.SendAsync();
            patient.Dispose();
            await Check.ThrowsAsync<OperationCanceledException>(() => waiting);
            await Check.ThrowsAsync<OperationCanceledException>(() => patient.NextAsync());
        }

        public static async Task AConnectionThatDiesInSilenceIsReplaced(Server server)
        {
            var world = await server.CaveAsync();
            using var relay = new Relay(server);
            using var client = new ProwlClient(relay.Url, new ClientOptions { Key = Server.Key });
            using var follower = client.Follow(world, new FollowOptions { QuietTime = Moment });
            await follower.NextAsync();
            relay.LoseReplies(onlyOfStreams: true);
            await server.StepAsync(world);
            Check.Equal(((await follower.NextAsync()).IsKeyframe, follower.Replica.Tick), (false, 1ul));
        }

        public static async Task AFollowerOutlastsItsToken(Server server)
        {
            var (world, fetches) = (await server.CaveAsync(), 0);
            var options = new ClientOptions
            {
                FetchKey = () => Server.TokenAsync(world, ++fetches == 1 ? "2s" : "15min"),
            };
            using var client = new ProwlClient(server.Url, options);
            using var follower = client.Follow(world);
            await follower.PollUntilAsync(() => fetches == 2 && follower.IsConnected);
            await server.StepAsync(world);
            await follower.PollUntilAsync(() => follower.Replica.Tick == 1);
        }

        public static async Task AFollowerThatIsNotPolledCatchesUpWithEveryEvent(Server server)
        {
            var world = await server.CaveAsync();
            using var follower = server.Admin.Follow(world);
            await follower.NextAsync();
            var stepper = await server.Admin.StepperAsync(world);
            var (due, seen) = (new List<EventKind>(), new List<EventKind>());
            while (stepper.Replica.Tick < 300)
            {
                await stepper.StepAsync();
                due.AddRange(stepper.Replica.Changes.Events.Select(each => each.Kind));
            }
            follower.Ticked += changes => seen.AddRange(changes.Events.Select(each => each.Kind));
            await follower.PollUntilAsync(() => follower.Replica.Tick == 300);
            Check.That(due.Count > 50, "the bat bites");
            Check.Same(seen, due.ToArray());
        }

        public static async Task AStepOfSeveralTicksLeavesTheEventsOfAll(Server server)
        {
            var twin = await server.Admin.StepperAsync(await server.CaveAsync());
            var stepper = await server.Admin.StepperAsync(await server.CaveAsync());
            var due = new List<ulong>();
            var none = Array.Empty<WorldInput>();
            await twin.StepAsync(
                none, 40, changes => due.AddRange(changes.Events.Select(_ => changes.Frame.Tick)), default);
            await stepper.StepAsync(none, 40, null, default);
            Check.That(due.Count > 1, "the bat bites");
            Check.Same(stepper.Replica.Changes.Events.Select(each => each.Tick == 0 ? 40 : each.Tick), due.ToArray());
        }

        public static async Task AnAreaMovesAndOutlastsTheConnection(Server server)
        {
            var world = await server.CaveAsync();
            using var relay = new Relay(server);
            using var client = new ProwlClient(
                relay.Url, new ClientOptions { Key = Server.Key, Patience = Check.Deadline });
            var (options, moved) = (
                new FollowOptions { Area = new CellRect(0, 0, 1, 3), OmitGrid = true }, new CellRect(0, 2, 5, 1));
            foreach (var start in new Func<string, FollowOptions, Follower>[] { client.Follow, client.Drive })
            {
                using var follower = start(world, options);
                await follower.NextAsync();
                Check.That(
                    follower.Replica.Grid == null && follower.Replica.Entities.ContainsKey(Server.Player),
                    "it has only the player");
                await follower.MoveAreaAsync(moved);
                await Check.FailsAsync(
                    () => follower.MoveAreaAsync(new CellRect(0, 0, 0, 0)), ErrorCode.InvalidArgument);
                for (var round = 0; round < 2; round++)
                {
                    await server.StepAsync(world);
                    var tick = (await server.DescribeAsync(world)).Tick;
                    await follower.PollUntilAsync(() => follower.Replica.Tick == tick);
                    Check.Equal((follower.Replica.Area, follower.Replica.Entities.Count), (moved, 0));
                    relay.Cut();
                    relay.Mend();
                }
            }
        }

        public static async Task AnAreaThatMovesInEveryPictureDoesNotKeepTheStreamFromOpening(Server server)
        {
            var world = await server.CaveAsync(request => request.Clock = Clock.RealTime);
            using var follower = server.Admin.Follow(world, new FollowOptions { Area = new CellRect(0, 0, 1, 1) });
            await Check.UntilAsync(() =>
            {
                if (follower.Replica.Epoch.Length == 0) _ = follower.MoveAreaAsync(new CellRect(1, 0, 2, 2));
                follower.Poll();
                return follower.Replica.Area == new CellRect(1, 0, 2, 2);
            });
        }

        public static async Task AnEntityKeepsItsObjectThroughAKeyframe(Server server)
        {
            var before = await server.Admin.StepperAsync(await server.CaveAsync());
            var after = await server.Admin.StepperAsync(await server.CaveAsync(request => request.Spawns[0].Id = 2));
            var player = before.Replica.Entities[Server.Player];
            before.Replica.Apply(after.Replica.Changes.Frame);
            Check.That(before.Replica.Entities[Server.Player] == player, "the player is the same object");
            Check.Same(before.Replica.Changes.Added.Select(entity => entity.Id), 2ul);
            Check.Same(before.Replica.Changes.Removed.Select(entity => entity.Id), Server.Bat);
        }
    }
}
