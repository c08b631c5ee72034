using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    internal static class PlayerTests
    {
        public static async Task APlayerWithATokenWalksAPathAndIsNeverPulledBack(Server server)
        {
            var world = await server.CaveAsync(Alone);
            using var client = new ProwlClient(server.Url, new ClientOptions { Key = await Server.TokenAsync(world) });
            using var driver = client.Drive(world);
            var (player, corrections) = await ReadyAsync(driver);
            Check.That(
                !player.TryStep(new Cell(1, 1)) && !player.TryStep(new Cell(1, 2)), "a wall and its corner stop it");

            player.Walk((await client.FindPathAsync(world, player.Cell, new Cell(4, 2))).Route);
            var (entity, x) = (driver.Replica.Entities[Server.Player], 0.0);
            await driver.PollUntilAsync(() =>
            {
                Check.That(driver.PoseOf(entity).Position.X >= x, "it never goes back");
                x = driver.PoseOf(entity).Position.X;
                return entity.Cell == new Cell(4, 2) && !player.Pose.IsMoving;
            });
            Check.Near(player.Pose.Position, new Point(4.5, 2.5));
            Check.Same(corrections);
        }

        public static async Task ARefusedMoveIsShownAtOnceAndThenTakenBack(Server server)
        {
            var world = await server.CaveAsync(request => request.Spawns[0].Cell = new Cell(0, 0));
            await server.StepAsync(world, new Order { Id = Server.Bat, Hold = new OrderHold() });
            using var client = new ProwlClient(server.Url, new ClientOptions { Key = await Server.TokenAsync(world) });
            using var driver = client.Drive(world);
            var (player, corrections) = await ReadyAsync(driver);
            Check.That(
                player.TryStep(new Cell(0, 0)) && player.Cell == new Cell(0, 0) && player.Pose.IsMoving,
                "it starts at once");
            await driver.PollUntilAsync(() => corrections.Count > 0 && player.IsReady && !player.Pose.IsMoving);
            Check.Same(corrections, ErrorCode.FailedPrecondition);
            Check.Equal((player.Cell, player.Pose.Position), (new Cell(0, 1), new Point(0.5, 1.5)));
        }

        public static async Task ALockedDoorOpensToThePlayersTagsAndATokenThatLacksThemAsksTheServer(Server server)
        {
            var world = await server.CaveAsync(Alone);
            var (near, far) = (new Cell(0, 1), new Cell(4, 1));
            var door = new Link { Name = "door", From = near, To = far, Tags = { "key" } };
            using var game = server.Admin.Drive(world);
            var (keyed, _) = await ReadyAsync(game);
            var editing = game.SendAsync(new GridEdit { Links = { door } });
            await game.PollUntilAsync(() => editing.IsCompleted && game.Replica.Grid!.Links.Count > 0);
            Check.That(!keyed.TryStep(far), "it has no key");

            var token = await Server.TokenAsync(world, seesAll: false);
            using var client = new ProwlClient(server.Url, new ClientOptions { Key = token });
            using var driver = client.Drive(world);
            var (player, corrections) = await ReadyAsync(driver);
            await driver.PollUntilAsync(() => player.TryStep(far));
            await driver.PollUntilAsync(() => corrections.Count > 0 && player.IsReady);
            player.Mover.Faction = "players";
            Check.That(player.Cell == near && !player.TryStep(far), "it has been told that it has none");

            var giving = game.SendAsync(new SetTraits { Id = Server.Player, AddTags = { "key" } });
            await game.PollUntilAsync(() => giving.IsCompleted && keyed.TryStep(far));
            await driver.PollUntilAsync(() => player.Cell == far);
        }

        public static async Task AMoveThatIsLostWithTheConnectionEndsWhereTheServerHasIt(Server server)
        {
            var world = await server.CaveAsync(Alone);
            using var relay = new Relay(server);
            using var client = new ProwlClient(relay.Url, new ClientOptions { Key = Server.Key });
            using var driver = client.Drive(world);
            var (player, corrections) = await ReadyAsync(driver);
            relay.LoseReplies();
            player.TryStep(new Cell(0, 2));
            var request = new ListEntitiesRequest { WorldId = world };
            while ((await server.Admin.Worlds.ListEntitiesAsync(request)).Entities[0].Cell != new Cell(0, 2))
            {
                await Task.Delay(3);
            }
            relay.Cut();
            await driver.PollUntilAsync(() => !driver.IsConnected);
            Check.That(!player.TryStep(new Cell(0, 0)), "it waits for the connection");
            relay.Mend();
            await driver.PollUntilAsync(
                () => player.IsReady && player.Cell == new Cell(0, 2) && player.Pose.Position == new Point(0.5, 2.5));
            Check.Same(corrections, ErrorCode.Unavailable);
        }

        public static async Task APlayerGlidesInAContinuousWorldAndFollowsTheGamesTeleport(Server server)
        {
            var world = await server.CaveAsync(request =>
            {
                Alone(request);
                request.Continuous = true;
            });
            using var driver = server.Admin.Drive(world);
            var (player, corrections) = await ReadyAsync(driver);
            var (entity, goal) = (driver.Replica.Entities[Server.Player], new Point(0.3, 2.1));
            Check.That(player.TryMove(goal, 0.1), "it moves");
            await driver.PollUntilAsync(() => entity.Cell == new Cell(0, 2) && !player.Pose.IsMoving);
            Check.Near(player.Pose.Position, goal);
            Check.Near(entity.Data.Position!.Value, goal);

            await driver.SendAsync(new MovePlayer { Id = Server.Player, Cell = new Cell(4, 0) });
            await driver.PollUntilAsync(() => entity.Cell == new Cell(4, 0));
            Check.Near(player.Pose.Position, new Point(4.5, 0.5));
            Check.Same(corrections);
            await Check.ThrowsAsync<ArgumentOutOfRangeException>(
                () => player.TryMove(new Point(double.NaN, 0), 1), "finite");
        }

        private static void Alone(CreateWorldRequest request)
        {
            request.Clock = Clock.RealTime;
            request.Spawns.RemoveAt(0);
        }

        private static async Task<(LocalPlayer, List<ErrorCode>)> ReadyAsync(Driver driver)
        {
            var (player, corrections) = (driver.Control(Server.Player, speed: 10), new List<ErrorCode>());
            player.Corrected += error => corrections.Add(error.Code);
            await driver.PollUntilAsync(() => player.IsReady);
            return (player, corrections);
        }
    }
}
