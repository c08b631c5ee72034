#nullable enable
using System;
using System.Diagnostics;
using System.Linq;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>
    /// Requests that get one outcome. They are encoded at once, so the caller may reuse its messages.
    /// </summary>
    internal sealed class Letter
    {
        private readonly TaskCompletionSource<Outcome> _done = new(TaskCreationOptions.RunContinuationsAsynchronously);
        private readonly Stopwatch _age = Stopwatch.StartNew();
        private bool _isNumbered;

        public Letter(params DriveRequest[] requests)
        {
            Requests = Array.ConvertAll(requests, request => request.ToBytes());
            IsStep = requests[0].Step != null;
        }

        public byte[][] Requests { get; }

        public bool IsStep { get; }

        /// <summary>Whether it is dropped with its stream, as a player's move is.</summary>
        public bool IsPerishable { get; set; }

        /// <summary>
        /// Told of the outcome or the failure at once, on any thread, in place of <see cref="Outcome"/>.
        /// </summary>
        public Action<Outcome?, Exception?>? OnDone { get; set; }

        public Task<Outcome> Outcome => _done.Task;

        public TimeSpan Age => _age.Elapsed;

        public bool IsDone { get; private set; }

        /// <summary>
        /// Gives a step its tick, which it keeps if it is sent again. Protobuf merges what is appended.
        /// </summary>
        public void Number(ulong tick)
        {
            if (_isNumbered) return;
            _isNumbered = true;
            Requests[0] = Requests[0].Concat(new DriveRequest { Step = new StepBatch { Tick = tick } }.ToBytes())
                .ToArray();
        }

        public void Succeed(Outcome outcome) => Finish(outcome, null);

        public void Fail(Exception error) => Finish(null, error);

        private void Finish(Outcome? outcome, Exception? error)
        {
            if (IsDone) return;
            IsDone = true;
            if (OnDone != null) OnDone(outcome, error);
            else if (error is OperationCanceledException) _done.SetCanceled();
            else if (error != null) _done.SetException(error);
            else _done.SetResult(outcome!);
        }
    }
}
