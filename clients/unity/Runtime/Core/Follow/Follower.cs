#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>
    /// A live replica of a world. Frames arrive in the background, but the replica changes, and events are raised,
    /// only inside <see cref="Poll"/> or <see cref="NextAsync"/>. Use it from one thread at a time.
    /// </summary>
    /// <remarks>
    /// Once a stream has opened, it outlasts lost connections, restarts and expired tokens. Before that they are
    /// errors, so that a wrong address is noticed.
    /// </remarks>
    public class Follower : IDisposable
    {
        private readonly CancellationTokenSource _closing;
        private readonly CancellationToken _closed;
        private readonly bool _hasArea;
        private ExceptionDispatchInfo? _failure;
        private bool _isOpen;

        internal Follower(ProwlClient client, string worldId, FollowOptions options, Outbox? outbox)
        {
            Subscription = new Subscription(client, worldId, options, this, outbox);
            _closing = CancellationTokenSource.CreateLinkedTokenSource(client.Channel.Closed);
            (_closed, _hasArea) = (_closing.Token, options.Area != null);
            _ = Task.Run(() => RunAsync(outbox));
        }

        /// <summary>Raised after each tick, once the replica has it.</summary>
        public event Action<Changes>? Ticked;

        /// <summary>Raised when a stream opens, at first and after each outage.</summary>
        public event Action? Connected;

        /// <summary>Raised for each failure after which it will try again.</summary>
        public event Action<ProwlException>? Reconnecting;

        /// <summary>The world, as of the latest frame that was applied.</summary>
        public Replica Replica { get; } = new();

        /// <summary>The clock by which <see cref="PoseOf"/> draws.</summary>
        public RenderClock Clock { get; } = new();

        /// <summary>The world's settings, as of when the stream opened. Null until then.</summary>
        public WorldInfo? World { get; private set; }

        /// <summary>Whether a stream is open.</summary>
        public bool IsConnected => _isOpen && !_closed.IsCancellationRequested;

        internal Inbox Inbox { get; } = new();

        internal Subscription Subscription { get; }

        /// <summary>When it last polled, in seconds on a steady clock.</summary>
        internal double Now { get; private set; }

        /// <summary>
        /// Applies what has arrived, and advances the clock. Call it once for each picture. It never waits.
        /// </summary>
        /// <exception cref="ProwlException">It has given up, as on a wrong key or a deleted world.</exception>
        public void Poll()
        {
            _failure?.Throw();
            Now = Inbox.Now;
            for (var count = Inbox.Count; count > 0 && !_closed.IsCancellationRequested; count--)
            {
                Inbox.Take()?.Invoke();
            }
            Advance();
        }

        /// <summary>Waits for the next tick, and applies it. This is for a program with no loop of its own.</summary>
        /// <exception cref="ProwlException">It has given up, as on a wrong key or a deleted world.</exception>
        public async Task<Changes> NextAsync(CancellationToken cancellation = default)
        {
            _failure?.Throw();
            using var either = CancellationTokenSource.CreateLinkedTokenSource(cancellation, _closed);
            for (var before = Replica.Changes; Replica.Changes == before;)
            {
                // Back on the caller's own thread, if it has a synchronization context.
                await Inbox.WaitForWorkAsync(either.Token).ConfigureAwait(true);
                Now = Inbox.Now;
                Inbox.Take()?.Invoke();
            }
            Advance();
            return Replica.Changes;
        }

        /// <summary>Where to draw an entity, as of the last <see cref="Poll"/>.</summary>
        public virtual EntityPose PoseOf(Entity entity) => entity.PoseAt(Clock.Time);

        /// <summary>Follows this area from a coming frame on. If the server refuses it, the old one stays.</summary>
        public virtual Task MoveAreaAsync(Area area) => _hasArea
            ? Subscription.MoveAreaAsync(area)
            : throw new InvalidOperationException("only a follower that began with FollowOptions.Area can move it");

        /// <summary>Closes the stream. The replica stays as it is.</summary>
        public void Dispose()
        {
            if (!_closed.IsCancellationRequested) _closing.Cancel();
            _closing.Dispose();
            GC.SuppressFinalize(this);
        }

        internal void Apply(Frame frame, double arrival)
        {
            Clock.Observe(frame, arrival);
            Replica.TicksPerSecond = Clock.TicksPerSecond;
            Replica.Apply(frame);
            OnApplied();
            Ticked?.Invoke(Replica.Changes);
        }

        internal void NoteConnected(WorldInfo world)
        {
            (World, _isOpen) = (world, true);
            Replica.Layout = new CellLayout(world.Geometry);
            if (world.TickRate != 0) Clock.SetPace(world.TickRate * (world.TimeScale > 0 ? world.TimeScale : 1));
            Connected?.Invoke();
        }

        internal void NoteLost(ProwlException error)
        {
            _isOpen = false;
            Reconnecting?.Invoke(error);
        }

        private protected virtual void OnApplied()
        {
        }

        private protected virtual void OnPolled()
        {
        }

        private void Advance()
        {
            Clock.Advance(Now);
            OnPolled();
        }

        private async Task RunAsync(Outbox? outbox)
        {
            try
            {
                await Subscription.RunAsync(_closed).ConfigureAwait(false);
            }
            catch (Exception error)
            {
                outbox?.End(error);
                var failure = ExceptionDispatchInfo.Capture(error);
                Inbox.Post(() =>
                {
                    (_failure, _isOpen) = (failure, false);
                    failure.Throw();
                });
            }
        }
    }
}
