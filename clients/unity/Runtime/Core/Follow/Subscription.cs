#nullable enable
using System;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>
    /// The network's side of a <see cref="Follower"/>. It opens one stream after another, each resuming from the
    /// last whole frame, and posts what arrives to the follower's inbox.
    /// </summary>
    internal sealed class Subscription
    {
        private readonly ProwlClient _client;
        private readonly Follower _follower;
        private readonly Inbox _inbox;
        private readonly Outbox? _outbox;
        private readonly string _worldId;
        private readonly bool _omitGrid;
        private readonly TimeSpan _quietTime;
        private readonly Backoff _backoff = new();
        private readonly FrameParts _parts = new();
        private readonly object _lock = new();
        private volatile ResumePoint? _resume;
        private volatile Area? _area;
        private bool _hasOpened;
        private string _id = "";
        private CancellationTokenSource? _stream;

        public Subscription(
            ProwlClient client, string worldId, FollowOptions options, Follower follower, Outbox? outbox)
        {
            if (options.QuietTime <= TimeSpan.Zero)
            {
                throw new ArgumentException($"QuietTime is {options.QuietTime}, but must be more than 0");
            }
            (_client, _follower, _inbox, _outbox) = (client, follower, follower.Inbox, outbox);
            (_worldId, _area, _omitGrid, _quietTime) = (worldId, options.Area, options.OmitGrid, options.QuietTime);
        }

        /// <summary>Follows the world until that is cancelled or fails for good.</summary>
        public async Task RunAsync(CancellationToken cancellation)
        {
            while (true)
            {
                // A quiet stream cannot tell a token that ran out from one that is refused. This call can.
                WorldInfo? world = null;
                try
                {
                    world = await GetWorldAsync(cancellation).ConfigureAwait(false);
                    await StreamAsync(world, cancellation).ConfigureAwait(false);
                }
                catch (ProwlException error)
                {
                    if (_outbox?.Interrupt(error) != true && !MayPass(error, isKeyChecked: world != null)) throw;
                    _inbox.Post(() => _follower.NoteLost(error));
                    await _inbox.WaitForRoomAsync(cancellation).ConfigureAwait(false);
                    await _backoff.PauseAsync(cancellation).ConfigureAwait(false);
                }
            }
        }

        /// <summary>Sets the area that later streams ask for.</summary>
        public void Remember(Area area) => _area = area;

        /// <summary>
        /// Moves the area of a Subscribe stream. If that is out of reach, a new stream asks for the area.
        /// </summary>
        public async Task MoveAreaAsync(Area area)
        {
            string id;
            lock (_lock)
            {
                id = _id;
                if (id.Length == 0) _area = area;
            }
            if (id.Length == 0) return;
            var isMoved = await TryMoveAsync(new AreaMove { SubscriptionId = id, Area = area }).ConfigureAwait(false);
            lock (_lock)
            {
                _area = area;
                if (!isMoved || id != _id) _stream?.CancelAfter(0);
            }
        }

        /// <summary>Sends an area that was set while the stream was opening. If that fails, a new one asks.</summary>
        private async Task CatchUpAsync(Area area)
        {
            try
            {
                await MoveAreaAsync(area).ConfigureAwait(false);
            }
            catch (ProwlException)
            {
                lock (_lock) _stream?.CancelAfter(0);
            }
        }

        private async Task<bool> TryMoveAsync(AreaMove move)
        {
            try
            {
                var request = new MoveAreasRequest { WorldId = _worldId, Moves = { move } };
                var reply = await _client.Frames.MoveAreasAsync(request).ConfigureAwait(false);
                return reply.Rejections.Count == 0 ? true : throw ProwlException.From(reply.Rejections[0].Error);
            }
            catch (ProwlException error) when (error.IsInterruption || error.Code == ErrorCode.NotFound)
            {
                return false;
            }
        }

        // The server counts a lost stream against the caller's limits until it notices the loss.
        private bool MayPass(ProwlException error, bool isKeyChecked) => error.Code == ErrorCode.Unauthenticated
            ? isKeyChecked && _client.Channel.Keys.CanRenew
            : (error.IsInterruption && _hasOpened) || (error.Code == ErrorCode.ResourceExhausted && _resume != null);

        private async Task<WorldInfo> GetWorldAsync(CancellationToken cancellation)
        {
            var request = new GetWorldRequest { WorldId = _worldId };
            return (await _client.Worlds.GetWorldAsync(request, cancellation).ConfigureAwait(false)).World
                ?? new WorldInfo();
        }

        /// <summary>Reads one stream. It returns only if the area has changed, so that it takes a new one.</summary>
        private async Task StreamAsync(WorldInfo world, CancellationToken cancellation)
        {
            using var over = CancellationTokenSource.CreateLinkedTokenSource(cancellation);
            lock (_lock) _stream = over;
            _parts.Clear();
            var request = new SubscribeRequest
            {
                WorldId = _worldId,
                Resume = _resume,
                OmitGrid = _omitGrid,
                Area = _area,
            };
            try
            {
                if (_outbox == null) await SubscribeAsync(request, world, over).ConfigureAwait(false);
                else await DriveAsync(request, world, _outbox, over).ConfigureAwait(false);
            }
            catch (OperationCanceledException) when (!cancellation.IsCancellationRequested)
            {
                // A move of the area ended it.
            }
            finally
            {
                lock (_lock) (_stream, _id) = (null, "");
            }
        }

        private async Task SubscribeAsync(SubscribeRequest request, WorldInfo world, CancellationTokenSource over)
        {
            using var stream = await _client.Frames.SubscribeAsync(request, over.Token).ConfigureAwait(false);
            await RunStreamAsync(stream, world, Take, Task.CompletedTask, over).ConfigureAwait(false);

            void Take(SubscribeResponse response)
            {
                if (response.Frame != null) TakeFrame(response.Frame);
                if (response.SubscriptionId == null) return;
                lock (_lock) _id = response.SubscriptionId;
                if (_area is { } area && area != request.Area) _ = CatchUpAsync(area);
            }
        }

        private async Task DriveAsync(
            SubscribeRequest request, WorldInfo world, Outbox outbox, CancellationTokenSource over)
        {
            using var stream = await _client.Frames.DriveAsync(over.Token).ConfigureAwait(false);
            await stream.SendAsync(request).ConfigureAwait(false);
            var sending = outbox.SendAsync(bytes => stream.SendAsync(bytes), over.Token);
            await RunStreamAsync(stream, world, Take, sending, over).ConfigureAwait(false);

            void Take(DriveResponse response)
            {
                if (response.Frame != null) TakeFrame(response.Frame);
                if (response.Outcome != null) outbox.Answer(response.Outcome);
            }
        }

        /// <summary>Throws why the stream ended, once all the tasks that served it are over.</summary>
        private async Task RunStreamAsync<TRequest, TResponse>(
            StreamingCall<TRequest, TResponse> stream, WorldInfo world, Action<TResponse> take, Task sending,
            CancellationTokenSource over)
            where TRequest : WireMessage
            where TResponse : WireMessage
        {
            _hasOpened = true;
            _inbox.Post(() => _follower.NoteConnected(world));
            var (reading, watching) = (ReadAsync(), WatchAsync(() => stream.BytesReceived, over.Token));
            var first = await Task.WhenAny(reading, watching).ConfigureAwait(false);
            over.Cancel();
            await Task.WhenAll(reading, watching, sending).ContinueWith(all => all.Exception, TaskScheduler.Default)
                .ConfigureAwait(false);
            await first.ConfigureAwait(false);

            async Task ReadAsync()
            {
                while (await stream.ReceiveAsync().ConfigureAwait(false) is { } response)
                {
                    _backoff.Reset();
                    take(response);
                    await _inbox.WaitForRoomAsync(over.Token).ConfigureAwait(false);
                }
                throw new ProwlException(ErrorCode.Unavailable, "the server ended the subscription");
            }
        }

        private void TakeFrame(Frame part)
        {
            if (_parts.Add(part) is not { } frame) return;
            var arrival = _inbox.Now;
            _resume = Replica.ResumeAfter(frame);
            _inbox.Post(() => _follower.Apply(frame, arrival));
            _outbox?.NoteTick(frame.Tick);
        }

        /// <summary>Fails if the stream stays silent while the server has something to say on it.</summary>
        private async Task WatchAsync(Func<long> bytesReceived, CancellationToken over)
        {
            for (var isDue = false; ;)
            {
                var before = bytesReceived();
                await Task.Delay(_quietTime, over).ConfigureAwait(false);
                _outbox?.Expire(new ProwlException(
                    ErrorCode.DeadlineExceeded,
                    _inbox.IsFull ? "frames are waiting ahead of the outcome; call Poll" : "no outcome came in time"));
                if (bytesReceived() != before || _inbox.IsFull)
                {
                    isDue = false;
                    continue;
                }
                if (isDue) throw new ProwlException(ErrorCode.Unavailable, "the stream has gone silent");
                var world = await GetWorldAsync(over).ConfigureAwait(false);
                var held = _resume;
                isDue = world.Epoch != held?.Epoch || world.Tick != held.Tick || _outbox?.IsAwaitingOutcome == true;
            }
        }
    }
}
