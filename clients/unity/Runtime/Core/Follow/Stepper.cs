#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>
    /// Runs a world tick by tick, and keeps a replica of it, with no stream and no polling. Nothing else may step
    /// that world.
    /// </summary>
    public sealed class Stepper
    {
        private readonly ProwlClient _client;
        private readonly string _worldId;
        private int _stepsUnderWay;

        internal Stepper(ProwlClient client, string worldId) => (_client, _worldId) = (client, worldId);

        /// <summary>The world as of the latest step. Do not read it while a step is under way.</summary>
        public Replica Replica { get; } = new();

        /// <summary>How long a step goes on trying to reach the server.</summary>
        public TimeSpan Patience { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>Applies the inputs and runs the next tick, exactly once.</summary>
        public Task<Outcome> StepAsync(params WorldInput[] inputs) => StepAsync(inputs, default);

        /// <summary>
        /// Applies the inputs and runs the next tick, exactly once. If it is cancelled, or its patience runs out,
        /// the tick may have run: call it again with the same inputs.
        /// </summary>
        public Task<Outcome> StepAsync(IEnumerable<WorldInput> inputs, CancellationToken cancellation) =>
            StepAsync(inputs, 1, null, cancellation);

        /// <summary>
        /// The same for up to 1,000 ticks. <paramref name="onTick"/> is called after each frame, on any thread.
        /// Without it, the replica's changes have the events of all the ticks, and all else of the last alone.
        /// </summary>
        public async Task<Outcome> StepAsync(
            IEnumerable<WorldInput> inputs, uint ticks, Action<Changes>? onTick, CancellationToken cancellation)
        {
            try
            {
                if (Interlocked.Increment(ref _stepsUnderWay) > 1)
                {
                    throw new InvalidOperationException("await each step before the next");
                }
                var request = new StepRequest { WorldId = _worldId, Tick = Replica.Tick + 1, Inputs = inputs.ToList() };
                request.Ticks = ticks;
                var (outcome, frames) = await Backoff.PersistAsync(
                    () => AttemptAsync(request, cancellation), Patience, cancellation).ConfigureAwait(false);
                if (onTick == null) GatherEvents(frames);
                foreach (var frame in frames)
                {
                    Replica.Apply(frame);
                    onTick?.Invoke(Replica.Changes);
                }
                return outcome;
            }
            finally
            {
                Interlocked.Decrement(ref _stepsUnderWay);
            }
        }

        internal async Task<Frame> ReadKeyframeAsync(CancellationToken cancellation)
        {
            // The call renews a token that has run out, which a stream cannot.
            await _client.Worlds.GetWorldAsync(new GetWorldRequest { WorldId = _worldId }, cancellation)
                .ConfigureAwait(false);
            using var stream = await _client.Frames.SubscribeAsync(
                new SubscribeRequest { WorldId = _worldId }, cancellation).ConfigureAwait(false);
            var parts = new FrameParts();
            while (await stream.ReceiveAsync().ConfigureAwait(false) is { } response)
            {
                if (response.Frame != null && parts.Add(response.Frame) is { } frame) return frame;
            }
            throw new ProwlException(ErrorCode.Unavailable, "the server ended the subscription");
        }

        /// <summary>Moves the events of the earlier frames to the last, each with its tick.</summary>
        private static void GatherEvents(List<Frame> frames)
        {
            var earlier = new List<WorldEvent>();
            foreach (var frame in frames.Take(frames.Count - 1))
            {
                frame.Events.ForEach(each => each.Tick = frame.Tick);
                earlier.AddRange(frame.Events);
                frame.Events.Clear();
            }
            frames[frames.Count - 1].Events.InsertRange(0, earlier);
        }

        private async Task<(Outcome, List<Frame>)> AttemptAsync(StepRequest request, CancellationToken cancellation)
        {
            var (parts, frames) = (new FrameParts(), new List<Frame>());
            for (request.Part = 0; ; request.Part++)
            {
                var reply = await _client.Frames.StepAsync(request, cancellation).ConfigureAwait(false);
                frames.AddRange(reply.EarlierFrames);
                if (parts.Add(reply.Frame ?? new Frame()) is not { } last) continue;
                frames.Add(last);
                var outcome = reply.Outcome ?? new Outcome();
                if (last.Epoch == Replica.Epoch) return (outcome, frames);

                // The world was restored. A new subscription lacks the events of this step.
                var keyframe = await ReadKeyframeAsync(cancellation).ConfigureAwait(false);
                keyframe.Keyframe = KeyframeReason.NewEpoch;
                GatherEvents(frames);
                keyframe.Events.AddRange(last.Events);
                return (outcome, new List<Frame> { keyframe });
            }
        }
    }
}
