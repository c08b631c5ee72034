#nullable enable
using System;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>
    /// A streaming call. One send and one receive may be under way at a time. Disposing of it cancels the call.
    /// </summary>
    public sealed class StreamingCall<TRequest, TResponse> : IDisposable
        where TRequest : WireMessage
        where TResponse : WireMessage
    {
        private readonly WebSocket _socket;
        private readonly Uri _url;
        private readonly Func<TResponse> _newResponse;
        private readonly Action<ProwlException> _noteFailure;
        private readonly CancellationTokenRegistration _onClose;
        private readonly CancellationTokenRegistration _onCancel;
        private byte[] _buffer = new byte[16 << 10];
        private long _bytesReceived;
        private volatile bool _isCancelled;

        internal StreamingCall(
            WebSocket socket, Uri url, Func<TResponse> newResponse, Action<ProwlException> noteFailure,
            CancellationToken closed, CancellationToken cancellation)
        {
            (_socket, _url, _newResponse, _noteFailure) = (socket, url, newResponse, noteFailure);
            _onClose = closed.Register(Cancel);
            _onCancel = cancellation.Register(Cancel);
        }

        internal long BytesReceived => Interlocked.Read(ref _bytesReceived);

        /// <summary>Sends a request. If the call has failed, <see cref="ReceiveAsync"/> says why.</summary>
        public Task SendAsync(TRequest request) => SendAsync(request.ToBytes(), WebSocketMessageType.Binary);

        /// <summary>Says that there are no more requests.</summary>
        public Task EndRequestsAsync() => SendAsync(Array.Empty<byte>(), WebSocketMessageType.Text);

        /// <summary>The next response, or null once the call has ended well.</summary>
        /// <exception cref="ProwlException">The call failed.</exception>
        public async Task<TResponse?> ReceiveAsync()
        {
            try
            {
                return await ReadMessageAsync().ConfigureAwait(false);
            }
            catch (Exception error) when (Channel.IsNetworkError(error))
            {
                if (_isCancelled) throw new OperationCanceledException("the stream was cancelled");
                throw new ProwlException(
                    ErrorCode.Unavailable, $"lost {_url}: {error.GetBaseException().Message}", error);
            }
        }

        /// <inheritdoc/>
        public void Dispose()
        {
            _onClose.Dispose();
            _onCancel.Dispose();
            Cancel();
        }

        internal async Task SendAsync(byte[] bytes, WebSocketMessageType type = WebSocketMessageType.Binary)
        {
            try
            {
                await _socket.SendAsync(new ArraySegment<byte>(bytes), type, true, default).ConfigureAwait(false);
            }
            catch (Exception error) when (Channel.IsNetworkError(error))
            {
                // The server may have ended the call with a reason, which only the receiving side can read.
            }
        }

        private void Cancel()
        {
            _isCancelled = true;
            _socket.Dispose();
        }

        private async Task<TResponse?> ReadMessageAsync()
        {
            var length = 0;
            WebSocketReceiveResult piece;
            do
            {
                if (length >= Channel.MaxMessageBytes)
                {
                    throw new ProwlException(ErrorCode.DataLoss, $"{_url} sent a message of over {length} bytes");
                }
                if (length == _buffer.Length) Array.Resize(ref _buffer, 2 * length);
                var room = new ArraySegment<byte>(_buffer, length, _buffer.Length - length);
                piece = await _socket.ReceiveAsync(room, default).ConfigureAwait(false);
                length += piece.Count;
                Interlocked.Add(ref _bytesReceived, piece.Count);
            }
            while (!piece.EndOfMessage);

            if (piece.MessageType == WebSocketMessageType.Binary)
            {
                var response = _newResponse();
                response.MergeFrom(new ArraySegment<byte>(_buffer, 0, length));
                return response;
            }
            if (piece.CloseStatus == WebSocketCloseStatus.NormalClosure) return null;
            var isTooBig = piece.CloseStatus == WebSocketCloseStatus.MessageTooBig;
            var failure = ProwlException.FromJson(Encoding.UTF8.GetString(_buffer, 0, length)) ?? new ProwlException(
                isTooBig ? ErrorCode.ResourceExhausted : ErrorCode.Unavailable,
                $"{_url} closed with the code {(int?)piece.CloseStatus} {piece.CloseStatusDescription}");
            _noteFailure(failure);
            throw failure;
        }
    }
}
