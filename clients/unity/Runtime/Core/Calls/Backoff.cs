#nullable enable
using System;
using System.Diagnostics;
using System.Security.Cryptography;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>The pauses between attempts. Chance spreads out clients that lost a server together.</summary>
    internal sealed class Backoff
    {
        private const int FirstMs = 50;
        private const int LongestMs = 2000;

        private int _ceilingMs = FirstMs;

        /// <summary>Makes attempts for as long as the server is out of reach, and patience lasts.</summary>
        public static async Task<T> PersistAsync<T>(
            Func<Task<T>> attempt, TimeSpan patience, CancellationToken cancellation)
        {
            var (backoff, watch) = (new Backoff(), Stopwatch.StartNew());
            while (true)
            {
                try
                {
                    return await attempt().ConfigureAwait(false);
                }
                catch (ProwlException error) when (error.IsInterruption && watch.Elapsed < patience)
                {
                    await backoff.PauseAsync(cancellation).ConfigureAwait(false);
                }
            }
        }

        public void Reset() => _ceilingMs = FirstMs;

        public Task PauseAsync(CancellationToken cancellation)
        {
            var pauseMs = RandomNumberGenerator.GetInt32(_ceilingMs / 2, _ceilingMs);
            _ceilingMs = Math.Min(2 * _ceilingMs, LongestMs);
            return Task.Delay(pauseMs, cancellation);
        }
    }
}
