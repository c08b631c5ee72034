#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Net.Sockets;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>As much of HTTP/1.1 as the gateway needs, with or without a proxy in front of it.</summary>
    internal sealed class HttpConnection : IDisposable
    {
        private const int MaxLineBytes = 32 << 10;
        private const int MaxHeaders = 200;
        private const string Protobuf = "application/proto";

        /// <summary>After this long, a router on the way may have forgotten the connection.</summary>
        private static readonly TimeSpan MaxIdleTime = TimeSpan.FromSeconds(20);

        private readonly Socket _socket;
        private readonly Stream _stream;
        private readonly Dictionary<string, string> _headers = new(StringComparer.OrdinalIgnoreCase);
        private byte[] _buffer = new byte[16 << 10];
        private ArraySegment<byte> _unread = ArraySegment<byte>.Empty;
        private volatile Stopwatch? _idleTime;

        public HttpConnection(Socket socket, Stream stream) => (_socket, _stream) = (socket, stream);

        /// <summary>An idle socket has something to read only if the other side has closed it.</summary>
        public bool IsReusable => _idleTime?.Elapsed < MaxIdleTime && !_socket.Poll(0, SelectMode.SelectRead);

        public async Task<byte[]> PostAsync(Uri url, string key, byte[] body, CancellationToken cancellation)
        {
            _idleTime = null;
            int status;
            byte[] reply;
            using (cancellation.Register(_socket.Dispose))
            {
                var headers = $"Content-Type: {Protobuf}\r\nContent-Length: {body.Length}\r\n";
                status = await AskAsync("POST", url, key, headers, body).ConfigureAwait(false);
                reply = await ReadBodyAsync().ConfigureAwait(false);
            }
            cancellation.ThrowIfCancellationRequested();
            if (Header("Connection") != "close") _idleTime = Stopwatch.StartNew();
            return status == 200 && Header("Content-Type") == Protobuf ? reply : throw Refusal(url, status, reply);
        }

        /// <summary>Hands the connection over to a WebSocket, or else closes it.</summary>
        public async Task<WebSocket> UpgradeAsync(Uri url, string key, CancellationToken cancellation)
        {
            try
            {
                using var abort = cancellation.Register(_socket.Dispose);
                _buffer = new byte[1]; // What follows the headers must be left for the WebSocket.
                var headers = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                    + $"Sec-WebSocket-Key: {Convert.ToBase64String(Guid.NewGuid().ToByteArray())}\r\n";
                var status = await AskAsync("GET", url, key, headers, Array.Empty<byte>()).ConfigureAwait(false);
                if (status != 101) throw Refusal(url, status, await ReadBodyAsync().ConfigureAwait(false));
                return WebSocket.CreateFromStream(_stream, isServer: false, null, Timeout.InfiniteTimeSpan);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public void Dispose() => _stream.Dispose();

        private static ProwlException Refusal(Uri url, int status, byte[] body) =>
            ProwlException.FromHttp(url, status, Encoding.UTF8.GetString(body));

        private static int Number(string text, NumberStyles style = NumberStyles.None) =>
            int.TryParse(text, style, CultureInfo.InvariantCulture, out var number) && number >= 0
                ? number
                : throw NotHttp();

        private static IOException NotHttp() => new("its answer is not HTTP/1.1; is that the gateway's port?");

        private string Header(string name) => _headers.TryGetValue(name, out var value) ? value : "";

        /// <summary>Sends a request, reads the headers of its answer, and gives the status.</summary>
        private async Task<int> AskAsync(string method, Uri url, string key, string headers, byte[] body)
        {
            var host = url.HostNameType == UriHostNameType.IPv6 ? url.Host : url.IdnHost;
            if (!url.IsDefaultPort) host += $":{url.Port}";
            if (key.Length != 0) headers += $"Authorization: Bearer {key}\r\n";
            using var request = new MemoryStream();
            request.Write(
                Encoding.ASCII.GetBytes($"{method} {url.AbsolutePath} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n"));
            request.Write(body);
            try
            {
                await _stream.WriteAsync(request.GetBuffer().AsMemory(0, (int)request.Length)).ConfigureAwait(false);
            }
            catch (IOException)
            {
                // The gateway may refuse a large request before it has all of it, and its reason can still be read.
            }

            if (!await HasInputAsync().ConfigureAwait(false))
            {
                throw new EndOfStreamException("it closed the connection");
            }
            if (_unread[0] != 'H') throw NotHttp();
            var words = (await ReadLineAsync().ConfigureAwait(false)).Split(' ');
            _headers.Clear();
            if (words[0] != "HTTP/1.1") _headers["Connection"] = "close";
            await ReadHeadersAsync().ConfigureAwait(false);
            return words.Length > 1 ? Number(words[1]) : throw NotHttp();
        }

        private async Task ReadHeadersAsync()
        {
            for (var count = 0; await ReadLineAsync().ConfigureAwait(false) is { Length: > 0 } line; count++)
            {
                var parts = line.Split(':', 2);
                if (parts.Length != 2 || count == MaxHeaders) throw NotHttp();
                _headers[parts[0]] = parts[1].Trim().ToLowerInvariant();
            }
        }

        private async Task<byte[]> ReadBodyAsync()
        {
            using var body = new MemoryStream();
            if (Header("Transfer-Encoding") == "chunked")
            {
                while (true)
                {
                    var line = await ReadLineAsync().ConfigureAwait(false);
                    var size = Number(line.Split(';')[0], NumberStyles.HexNumber);
                    if (size == 0) break;
                    await CopyAsync(size, body).ConfigureAwait(false);
                    await ReadLineAsync().ConfigureAwait(false);
                }
                await ReadHeadersAsync().ConfigureAwait(false);
            }
            else if (Header("Content-Length") is { Length: > 0 } length)
            {
                await CopyAsync(Number(length), body).ConfigureAwait(false);
            }
            else
            {
                _headers["Connection"] = "close";
                while (await HasInputAsync().ConfigureAwait(false))
                {
                    await CopyAsync(_unread.Count, body).ConfigureAwait(false);
                }
            }
            return body.ToArray();
        }

        private async Task<string> ReadLineAsync()
        {
            using var line = new MemoryStream();
            for (var end = -1; end < 0;)
            {
                if (line.Length > MaxLineBytes) throw NotHttp();
                await HasInputAsync().ConfigureAwait(false);
                end = _unread.AsSpan().IndexOf((byte)'\n');
                await CopyAsync(end < 0 ? Math.Max(_unread.Count, 1) : end + 1, line).ConfigureAwait(false);
            }
            return Encoding.ASCII.GetString(line.ToArray()).TrimEnd();
        }

        private async ValueTask CopyAsync(int count, MemoryStream target)
        {
            if (target.Length + count > Channel.MaxMessageBytes)
            {
                throw new IOException($"its answer is longer than {Channel.MaxMessageBytes} bytes");
            }
            while (count > 0)
            {
                if (!await HasInputAsync().ConfigureAwait(false))
                {
                    throw new EndOfStreamException("its answer was cut off");
                }
                var taken = Math.Min(count, _unread.Count);
                target.Write(_unread.AsSpan(0, taken));
                (_unread, count) = (_unread.Slice(taken), count - taken);
            }
        }

        private async ValueTask<bool> HasInputAsync()
        {
            if (_unread.Count > 0) return true;
            _unread = new ArraySegment<byte>(_buffer, 0, await _stream.ReadAsync(_buffer).ConfigureAwait(false));
            return _unread.Count > 0;
        }
    }
}
