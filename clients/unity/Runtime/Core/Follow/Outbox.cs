#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>
    /// The requests of a Drive stream that have no outcome yet, oldest first. They outlast the stream, and are
    /// sent again on the next. Any thread may use it.
    /// </summary>
    internal sealed class Outbox
    {
        private const int Capacity = 10_000;

        private readonly List<Letter> _letters = new();
        private readonly TimeSpan _patience;
        private TaskCompletionSource<bool>? _changed;
        private int _sent;
        private ulong? _tick;
        private Exception? _ended;

        public Outbox(TimeSpan patience) => _patience = patience;

        public bool IsAwaitingOutcome
        {
            get
            {
                lock (_letters) return _sent > 0;
            }
        }

        public void Add(Letter letter)
        {
            lock (_letters)
            {
                if (_ended != null) letter.Fail(_ended);
                else if (_letters.Count < Capacity) _letters.Add(letter);
                else letter.Fail(new ProwlException(ErrorCode.ResourceExhausted, $"{Capacity} batches are unanswered"));
                Wake();
            }
        }

        /// <summary>Notes the latest tick that has arrived, from which the next step gets its number.</summary>
        public void NoteTick(ulong tick)
        {
            lock (_letters)
            {
                _tick = tick;
                if (_sent < _letters.Count) Wake();
            }
        }

        /// <summary>Sends the letters as they come, until the stream is over.</summary>
        public async Task SendAsync(Func<byte[], Task> send, CancellationToken over)
        {
            while (!over.IsCancellationRequested)
            {
                Letter? letter;
                TaskCompletionSource<bool> changed;
                lock (_letters)
                {
                    letter = TakeNext();
                    changed = _changed = new(TaskCreationOptions.RunContinuationsAsynchronously);
                }
                if (letter != null)
                {
                    foreach (var request in letter.Requests) await send(request).ConfigureAwait(false);
                    continue;
                }
                using var wake = over.Register(() => changed.TrySetResult(true));
                await changed.Task.ConfigureAwait(false);
            }
        }

        public void Answer(Outcome outcome)
        {
            lock (_letters)
            {
                if (_sent == 0)
                {
                    throw new ProwlException(ErrorCode.Internal, "the server sent an outcome for no request");
                }
                _letters[0].Succeed(outcome);
                _letters.RemoveAt(0);
                _sent--;
                Wake();
            }
        }

        /// <summary>
        /// Gets ready for a new stream, and says whether a letter took the blame. The server answers every request
        /// before the one that it refuses, so that one is the oldest.
        /// </summary>
        public bool Interrupt(ProwlException error)
        {
            lock (_letters)
            {
                var isRefusal = _sent > 0 && !error.IsInterruption && error.Code != ErrorCode.Unauthenticated;
                if (isRefusal) _letters[0].Fail(error);
                foreach (var letter in _letters.Where(each => each.IsPerishable)) letter.Fail(error);
                _sent = 0;
                Expire(error);
                _letters.RemoveAll(letter => letter.IsDone);
                return isRefusal;
            }
        }

        /// <summary>
        /// Fails the letters that have waited too long. They keep their place, in case of an outcome.
        /// </summary>
        public void Expire(ProwlException error)
        {
            lock (_letters)
            {
                foreach (var letter in _letters.Where(each => !each.IsPerishable && each.Age > _patience))
                {
                    letter.Fail(error);
                }
            }
        }

        public void End(Exception error)
        {
            lock (_letters)
            {
                _ended ??= error;
                foreach (var letter in _letters) letter.Fail(error);
            }
        }

        private Letter? TakeNext()
        {
            while (_sent < _letters.Count && _letters[_sent].IsDone) _letters.RemoveAt(_sent);
            if (_sent == _letters.Count) return null;
            var letter = _letters[_sent];
            if (letter.IsStep)
            {
                // The server knows only the latest step again, so one goes at a time.
                if (_tick is not { } tick || _letters.Take(_sent).Any(each => each.IsStep)) return null;
                letter.Number(tick + 1);
            }
            _sent++;
            return letter;
        }

        private void Wake() => _changed?.TrySetResult(true);
    }
}
