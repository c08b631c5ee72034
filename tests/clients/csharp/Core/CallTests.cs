using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    internal static class CallTests
    {
        public static async Task AnErrorHasTheServersCodeAndWords(Server server)
        {
            const string world = "a \"b\" \\ é";
            await Check.FailsAsync(() => server.DescribeAsync(world), ErrorCode.NotFound, "é");
            using var stream = await server.Admin.Worlds.GetGridAsync(new GetGridRequest { WorldId = world });
            await Check.FailsAsync(stream.ReceiveAsync, ErrorCode.NotFound, @"""a \""b\"" \\ é""");
        }

        public static async Task BadSettingsAreRefusedAtOnce()
        {
            await Check.ThrowsAsync<ArgumentException>(
                () => new ProwlClient("127.0.0.1:8080").Dispose(), "not a gateway's URL");
            await Check.ThrowsAsync<ArgumentException>(() => Make(new() { TrustedCertificates = "x" }), "https://");
            await Check.ThrowsAsync<ArgumentException>(
                () => Make(new() { TrustedCertificates = "ca.crt" }, "https://localhost"), "PEM");
            await Check.ThrowsAsync<ProwlException>(() => Make(new() { Key = "a\r\nHost: b" }), "printable ASCII");

            static void Make(ClientOptions options, string url = ProwlClient.LocalGateway) =>
                new ProwlClient(url, options).Dispose();
        }

        public static async Task AServerThatIsAwayIsAnErrorBeforeTheFirstFrame(Server server)
        {
            using var relay = new Relay(server);
            relay.Cut();
            using var client = new ProwlClient(relay.Url);
            await Check.FailsAsync(() => client.ListPlacesAsync("w"), ErrorCode.Unavailable, relay.Url);
            await Check.FailsAsync(() => client.Frames.DriveAsync(), ErrorCode.Unavailable, relay.Url);
            using var driver = client.Drive("w");
            await Check.FailsAsync(() => driver.SendAsync(), ErrorCode.Unavailable);
            await Check.FailsAsync(() => driver.PollUntilAsync(() => false), ErrorCode.Unavailable);
        }

        public static async Task ALargeRequestIsRefusedWithTheServersReason(Server server)
        {
            var world = await server.CaveAsync();
            var request = new LoadBrainRequest { WorldId = world, Brain = new SourceFile { Data = new byte[8 << 20] } };
            using var stranger = new ProwlClient(server.Url);
            await Check.FailsAsync(() => stranger.Worlds.LoadBrainAsync(request), ErrorCode.Unauthenticated);
            using var player = new ProwlClient(server.Url, new ClientOptions { Key = await Server.TokenAsync(world) });
            await Check.FailsAsync(() => player.Worlds.LoadBrainAsync(request), ErrorCode.ResourceExhausted);
            Check.Equal((await player.ListPlacesAsync(world)).Count, 0);
        }

        public static async Task ManyCallsAtOnceStayWithinAPlayersLimit(Server server)
        {
            var world = await server.CaveAsync();
            using var player = new ProwlClient(server.Url, new ClientOptions { Key = await Server.TokenAsync(world) });
            var goals = Enumerable.Range(0, 60).Select(i => new Cell(i % 5, 2)).ToArray();
            var paths = await Task.WhenAll(goals.Select(goal => player.FindPathAsync(world, new Cell(0, 0), goal)));
            Check.Same(paths.Select(path => path.Route[^1]), goals);
        }

        public static async Task ACallWhoseReplyIsLostAppliesOnce(Server server)
        {
            var world = await server.CaveAsync();
            using var relay = new Relay(server);
            using var client = new ProwlClient(
                relay.Url, new ClientOptions { Key = Server.Key, Patience = Check.Deadline });
            await client.ListPlacesAsync(world);
            relay.LoseReplies();
            var request = new SendInputsRequest { WorldId = world, Inputs = { new Remove { Id = Server.Bat } } };
            var reply = client.Worlds.SendInputsAsync(request);
            while ((await server.DescribeAsync(world)).Npcs != 0) await Task.Delay(3);
            relay.Cut();
            relay.Mend();
            (await reply).Outcome!.ThrowIfRejected();
            Check.Equal(request.RequestId, "");
        }

        public static async Task ACallEndsAtItsTimeoutOrWhenItIsCancelled(Server server)
        {
            var never = new TaskCompletionSource<string>().Task;
            using var hasty = new ProwlClient(
                server.Url, new ClientOptions { FetchKey = () => never, Timeout = TimeSpan.FromMilliseconds(20) });
            await Check.FailsAsync(() => hasty.ListPlacesAsync("w"), ErrorCode.DeadlineExceeded);

            using var cancel = new CancellationTokenSource();
            using var stream = await server.Admin.Frames.DriveAsync(cancel.Token);
            var response = stream.ReceiveAsync();
            cancel.Cancel();
            await Check.ThrowsAsync<OperationCanceledException>(() => response);
        }

        public static async Task ARefusedTokenIsFetchedAgainOnce(Server server)
        {
            var (world, fetches) = (await server.CaveAsync(), 0);
            Task<string> Fetch() => ++fetches == 2 ? Server.TokenAsync(world) : Task.FromResult("stale");
            using var client = new ProwlClient(server.Url, new ClientOptions { FetchKey = Fetch });
            await Task.WhenAll(client.ListPlacesAsync(world), client.ListPlacesAsync(world));
            Check.Equal(fetches, 2);

            using var refused = new ProwlClient(server.Url, new ClientOptions { FetchKey = Fetch });
            using var follower = refused.Follow(world);
            await Check.FailsAsync(() => follower.NextAsync(), ErrorCode.Unauthenticated);
            Check.Equal(fetches, 4);
        }

        public static async Task AWorldIsExportedAndImportedThroughStreams(Server server)
        {
            var (world, archives) = (await server.CaveAsync(), server.Admin.Archives);
            await server.StepAsync(world);
            using var export = await archives.ExportWorldAsync(new ExportWorldRequest { WorldId = world });
            using var import = await archives.ImportWorldAsync();
            await import.SendAsync(
                new ImportWorldRequest { Options = new ImportOptions { WorldId = $"{world}-copy" } });
            while (await export.ReceiveAsync() is { } piece)
            {
                await import.SendAsync(new ImportWorldRequest { Data = piece.Data });
            }
            await import.EndRequestsAsync();
            var copy = (await import.ReceiveAsync())!.World!;
            Check.Equal((copy.Tick, copy.Npcs), (1ul, 1u));
        }

        public static async Task ABatchOfPathsIsAnsweredInOrderAndABadQueryFailsAlone(Server server)
        {
            var world = await server.CaveAsync();
            using var player = new ProwlClient(server.Url, new ClientOptions { Key = await Server.TokenAsync(world) });
            var queries = Enumerable.Range(0, 200).Select(
                i => new PathQuery { Start = new Cell(0, 0), Goals = { new Cell(i % 5, 0) } }).ToList();
            queries[70].Goals.Clear();
            queries[71].Goals[0] = new Cell(1, 1);
            var results = await player.FindPathsAsync(world, queries);
            Check.Equal(results[70].Error?.Code, (int)ErrorCode.InvalidArgument);
            Check.Equal((results[71].Path!.Status, results[71].Path!.Route.Count), (PathStatus.GoalBlocked, 0));
            foreach (var i in Enumerable.Range(0, 200).Where(i => i is not (70 or 71)))
            {
                Check.Equal((results[i].Path!.Route[^1], results[i].Path!.Revision), (new Cell(i % 5, 0), 1ul));
            }
        }

        public static async Task PathsThatOverflowAReplyAreAskedForAgain(Server server)
        {
            var world = await server.CaveAsync(
                request => (request.Spawns, request.MapFiles) = (new(), Server.Map(new string('.', 40_000))));
            var query = new PathQuery { Start = new Cell(0, 0), Goals = { new Cell(39_999, 0) } };
            var queries = Enumerable.Repeat(query, 30).ToList();
            var plain = await server.Admin.Paths.FindPathsAsync(
                new FindPathsRequest { WorldId = world, Queries = queries });
            Check.That(plain.Results.Any(result => result.Error != null), "they do not fit in one reply");
            Check.That(
                (await server.Admin.FindPathsAsync(world, queries)).All(result => result.Path?.Route.Count == 40_000),
                "all are answered");
        }
    }
}
