#nullable enable
using System;
using System.IO;
using System.Net.Sockets;
using System.Net.WebSockets;
using System.Security.Authentication;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>
    /// Carries calls to the gateway in binary protobuf: unary ones by HTTP, and streams by WebSocket.
    /// </summary>
    internal sealed class Channel : IDisposable
    {
        /// <summary>Four times the most that the server sends.</summary>
        public const int MaxMessageBytes = 16 << 20;

        private readonly string _base;
        private readonly TimeSpan _timeout;
        private readonly TimeSpan _patience;
        private readonly Connector _connector;
        private readonly CancellationTokenSource _closing = new();

        public Channel(string address, ClientOptions options)
        {
            if (!Uri.TryCreate(address.Trim(), UriKind.Absolute, out var url) || url.Scheme is not ("http" or "https"))
            {
                throw new ArgumentException($"'{address}' is not a gateway's URL, such as {ProwlClient.LocalGateway}");
            }
            if (options.Timeout <= TimeSpan.Zero && options.Timeout != Timeout.InfiniteTimeSpan)
            {
                throw new ArgumentException($"Timeout is {options.Timeout}, but must be more than 0");
            }
            _base = url.GetLeftPart(UriPartial.Path).TrimEnd('/');
            (_timeout, _patience) = (options.Timeout, options.Patience);
            Keys = new KeyCache(options);
            Closed = _closing.Token;
            _connector = new Connector(url, options);
        }

        public KeyCache Keys { get; }

        public CancellationToken Closed { get; }

        /// <summary>Whether the runtime throws this for a connection that fails or is cut off.</summary>
        public static bool IsNetworkError(Exception error) => error is IOException or SocketException
            or WebSocketException or AuthenticationException or ObjectDisposedException or OperationCanceledException;

        public async Task<T> CallAsync<T>(
            string method, byte[] request, T response, bool isRepeatable, CancellationToken cancellation)
            where T : WireMessage
        {
            var url = new Uri(_base + method);
            Task<byte[]> Attempt() =>
                AttemptAsync(url, (key, limit) => _connector.PostAsync(url, key, request, limit), cancellation);
            var patience = isRepeatable ? _patience : TimeSpan.Zero;
            response.MergeFrom(await Backoff.PersistAsync(Attempt, patience, cancellation).ConfigureAwait(false));
            return response;
        }

        public Task<StreamingCall<TRequest, TResponse>> OpenAsync<TRequest, TResponse>(
            string method, TRequest? onlyRequest, Func<TResponse> newResponse, CancellationToken cancellation)
            where TRequest : WireMessage
            where TResponse : WireMessage
        {
            var url = new Uri(_base + method);
            return AttemptAsync(url, Open, cancellation);

            async Task<StreamingCall<TRequest, TResponse>> Open(string key, CancellationToken limit)
            {
                var connection = await _connector.OpenAsync(limit).ConfigureAwait(false);
                var socket = await connection.UpgradeAsync(url, key, limit).ConfigureAwait(false);
                var stream = new StreamingCall<TRequest, TResponse>(
                    socket, url, newResponse, error => Keys.NoteFailure(key, error), Closed, cancellation);
                if (onlyRequest != null) await stream.SendAsync(onlyRequest).ConfigureAwait(false);
                return stream;
            }
        }

        public void Dispose()
        {
            if (Closed.IsCancellationRequested) return;
            _closing.Cancel();
            _connector.Dispose();
        }

        /// <summary>Makes an attempt, and one more if the key was refused and there may be a new one.</summary>
        private async Task<T> AttemptAsync<T>(
            Uri url, Func<string, CancellationToken, Task<T>> attempt, CancellationToken cancellation)
        {
            using var limit = CancellationTokenSource.CreateLinkedTokenSource(cancellation, Closed);
            limit.CancelAfter(_timeout);
            for (var mayRenew = Keys.CanRenew; ; mayRenew = false)
            {
                var key = "";
                try
                {
                    limit.Token.ThrowIfCancellationRequested();
                    key = await Keys.GetAsync(limit.Token).ConfigureAwait(false);
                    return await attempt(key, limit.Token).ConfigureAwait(false);
                }
                catch (ProwlException error) when (error.Code == ErrorCode.Unauthenticated)
                {
                    Keys.NoteFailure(key, error);
                    if (!mayRenew) throw;
                }
                catch (Exception error) when (IsNetworkError(error))
                {
                    cancellation.ThrowIfCancellationRequested();
                    if (Closed.IsCancellationRequested) throw new OperationCanceledException("the client was disposed");
                    throw limit.IsCancellationRequested
                        ? new ProwlException(
                            ErrorCode.DeadlineExceeded, $"{url} did not answer in {_timeout.TotalSeconds} s")
                        : new ProwlException(
                            ErrorCode.Unavailable, $"cannot reach {url}: {error.GetBaseException().Message}", error);
                }
            }
        }
    }
}
