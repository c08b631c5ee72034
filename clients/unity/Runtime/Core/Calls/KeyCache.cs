#nullable enable
using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>The key that calls use. Calls that need a new one at the same time share one fetch.</summary>
    internal sealed class KeyCache
    {
        private readonly object _lock = new();
        private readonly Func<Task<string>>? _fetch;
        private Task<string>? _current;

        public KeyCache(ClientOptions options)
        {
            if (options.Key != null && options.FetchKey != null)
            {
                throw new ArgumentException("give either Key or FetchKey, not both", nameof(options));
            }
            _fetch = options.FetchKey;
            if (_fetch == null) _current = Task.FromResult(Checked(options.Key ?? ""));
        }

        public bool CanRenew => _fetch != null;

        public async Task<string> GetAsync(CancellationToken cancellation)
        {
            Task<string> key;
            lock (_lock)
            {
                if (_current == null || _current.IsFaulted) _current = Task.Run(FetchAsync, CancellationToken.None);
                key = _current;
            }
            try
            {
                await key.ContinueWith(_ => { }, cancellation, TaskContinuationOptions.None, TaskScheduler.Default)
                    .ConfigureAwait(false);
            }
            catch (OperationCanceledException)
            {
                Forget(key); // A fetch that hangs must not hold up every later call.
                throw;
            }
            return await key.ConfigureAwait(false);
        }

        /// <summary>Has the next call fetch a key, if this error says that the present one is no good.</summary>
        public void NoteFailure(string key, ProwlException error)
        {
            if (error.Code != ErrorCode.Unauthenticated) return;
            var current = _current;
            if (current is { IsCompletedSuccessfully: true } && current.Result == key) Forget(current);
        }

        private void Forget(Task<string> key)
        {
            lock (_lock)
            {
                if (CanRenew && _current == key) _current = null;
            }
        }

        private async Task<string> FetchAsync()
        {
            try
            {
                return Checked(await _fetch!().ConfigureAwait(false));
            }
            catch (Exception error) when (error is not ProwlException)
            {
                throw new ProwlException(ErrorCode.Unavailable, $"FetchKey failed: {error.Message}", error);
            }
        }

        /// <summary>A key goes into a header, and must not be able to end it.</summary>
        private static string Checked(string key) => key.Trim().All(c => c is >= ' ' and <= '~')
            ? key.Trim()
            : throw new ProwlException(ErrorCode.Unauthenticated, "a key or token must be printable ASCII");
    }
}
