#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>
    /// Prowl's API, through its gateway. Any thread may use it. A call fails with <see cref="ProwlException"/>,
    /// or with <see cref="OperationCanceledException"/> if you cancel it or dispose of the client.
    /// </summary>
    public sealed class ProwlClient : IDisposable
    {
        /// <summary>Where <c>prowl serve</c> has its gateway by default.</summary>
        public const string LocalGateway = "http://127.0.0.1:8080";

        /// <summary>Makes a client, which connects on first use.</summary>
        /// <exception cref="ArgumentException">The URL or an option is malformed.</exception>
        public ProwlClient(string gateway = LocalGateway, ClientOptions? options = null)
        {
            Channel = new Channel(gateway, options ?? new ClientOptions());
            Worlds = new WorldService(Channel);
            Frames = new FrameService(Channel);
            Paths = new PathService(Channel);
            Archives = new ArchiveService(Channel);
            Debugging = new DebugService(Channel);
        }

        /// <summary>Makes, inspects and changes worlds.</summary>
        public WorldService Worlds { get; }

        /// <summary>
        /// The plain calls under <see cref="Follow"/>, <see cref="Drive"/> and <see cref="Stepper"/>.
        /// </summary>
        public FrameService Frames { get; }

        /// <summary>Answers questions about a grid.</summary>
        public PathService Paths { get; }

        /// <summary>Exports and imports worlds.</summary>
        public ArchiveService Archives { get; }

        /// <summary>A world's past, and its breakpoints.</summary>
        public DebugService Debugging { get; }

        internal Channel Channel { get; }

        /// <summary>Starts to follow a world. An observer's key is enough.</summary>
        public Follower Follow(string worldId, FollowOptions? options = null) =>
            new(this, worldId, options ?? new FollowOptions(), null);

        /// <summary>Starts to follow a world, on a stream that also carries your inputs in order.</summary>
        public Driver Drive(string worldId, FollowOptions? options = null) =>
            new(this, worldId, options ?? new FollowOptions());

        /// <summary>Takes charge of the ticks of a stepped or paused world.</summary>
        public async Task<Stepper> StepperAsync(string worldId, CancellationToken cancellation = default)
        {
            var stepper = new Stepper(this, worldId);
            stepper.Replica.Apply(await stepper.ReadKeyframeAsync(cancellation).ConfigureAwait(false));
            return stepper;
        }

        /// <summary>Finds a path to the cheapest of some cells, rectangles or named places.</summary>
        public Task<FoundPath> FindPathAsync(string worldId, Cell start, params Goal[] goals) =>
            FindPathAsync(worldId, new PathQuery { Start = start, Goals = goals.ToList() });

        /// <summary>Answers one query. "No path" is an answer too.</summary>
        public async Task<FoundPath> FindPathAsync(
            string worldId, PathQuery query, CancellationToken cancellation = default)
        {
            var request = new FindPathRequest { WorldId = worldId, Query = query };
            var reply = await Paths.FindPathAsync(request, cancellation).ConfigureAwait(false);
            var path = reply.Path ?? new FoundPath();
            path.Revision = reply.Revision;
            return path;
        }

        /// <summary>
        /// Answers any number of queries, in order. A bad one fails alone. The default size of a batch is what a
        /// player's token allows.
        /// </summary>
        public async Task<IReadOnlyList<PathResult>> FindPathsAsync(
            string worldId, IEnumerable<PathQuery> queries, int batchSize = 64,
            CancellationToken cancellation = default)
        {
            if (batchSize < 1)
            {
                throw new ArgumentOutOfRangeException(nameof(batchSize), batchSize, "must be at least 1");
            }
            var all = queries.ToList();
            var results = new PathResult[all.Count];
            var unanswered = new Queue<int>(Enumerable.Range(0, all.Count));
            while (unanswered.Count > 0)
            {
                var batch = new List<int>();
                while (batch.Count < batchSize && unanswered.Count > 0) batch.Add(unanswered.Dequeue());
                var request = new FindPathsRequest
                {
                    WorldId = worldId,
                    Queries = batch.ConvertAll(index => all[index]),
                };
                var reply = await Paths.FindPathsAsync(request, cancellation).ConfigureAwait(false);
                for (var i = 0; i < batch.Count; i++)
                {
                    var result = results[batch[i]] = reply.Results[i];
                    if (result.Path != null) result.Path.Revision = reply.Revision;
                    // Any answer but the first may have found the reply full.
                    if (i > 0 && result.Error?.Code == (int)ErrorCode.ResourceExhausted) unanswered.Enqueue(batch[i]);
                }
            }
            return results;
        }

        /// <summary>All that the map's author named, in the map's order.</summary>
        public async Task<IReadOnlyList<Place>> ListPlacesAsync(
            string worldId, CancellationToken cancellation = default)
        {
            var (places, request) = (new List<Place>(), new ListPlacesRequest { WorldId = worldId });
            do
            {
                var page = await Worlds.ListPlacesAsync(request, cancellation).ConfigureAwait(false);
                places.AddRange(page.Places);
                request.PageToken = page.NextPageToken;
            }
            while (request.PageToken.Length != 0);
            return places;
        }

        /// <summary>Ends its calls, streams and followers.</summary>
        public void Dispose() => Channel.Dispose();
    }
}
