#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>Hands work from the network's threads to the game's thread, in order.</summary>
    internal sealed class Inbox
    {
        /// <summary>
        /// With this much waiting, the stream is not read, and the server skips ahead with a keyframe.
        /// </summary>
        private const int Capacity = 128;

        private readonly Stopwatch _watch = Stopwatch.StartNew();
        private readonly Queue<Action> _work = new();
        private TaskCompletionSource<bool>? _changed;

        /// <summary>Seconds on a steady clock.</summary>
        public double Now => _watch.Elapsed.TotalSeconds;

        public int Count
        {
            get
            {
                lock (_work) return _work.Count;
            }
        }

        public bool IsFull => Count >= Capacity;

        public void Post(Action work)
        {
            lock (_work)
            {
                _work.Enqueue(work);
                Wake();
            }
        }

        public Action? Take()
        {
            lock (_work)
            {
                Wake();
                return _work.Count == 0 ? null : _work.Dequeue();
            }
        }

        public Task WaitForRoomAsync(CancellationToken cancellation) =>
            WaitAsync(count => count < Capacity, cancellation);

        public Task WaitForWorkAsync(CancellationToken cancellation) => WaitAsync(count => count > 0, cancellation);

        private async Task WaitAsync(Predicate<int> isReady, CancellationToken cancellation)
        {
            while (true)
            {
                cancellation.ThrowIfCancellationRequested();
                TaskCompletionSource<bool> changed;
                lock (_work)
                {
                    if (isReady(_work.Count)) return;
                    if (_changed == null || _changed.Task.IsCompleted)
                    {
                        _changed = new(TaskCreationOptions.RunContinuationsAsynchronously);
                    }
                    changed = _changed;
                }
                using var wake = cancellation.Register(() => changed.TrySetResult(true));
                await changed.Task.ConfigureAwait(false);
            }
        }

        private void Wake() => _changed?.TrySetResult(true);
    }
}
