#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Security.Cryptography.X509Certificates;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>
    /// Opens connections to the gateway, and keeps idle ones for the next call. .NET's own clients will not do:
    /// on Mono, ClientWebSocket cannot trust a private CA, and HttpClient sends no client certificate.
    /// </summary>
    internal sealed class Connector : IDisposable
    {
        /// <summary>As many calls as a player may have unanswered.</summary>
        private const int MaxCalls = 16;

        private readonly Uri _url;
        private readonly PrivateTrust? _trust;
        private readonly X509CertificateCollection _certificates = new();
        private readonly SemaphoreSlim _turns = new(MaxCalls);
        private readonly Stack<HttpConnection> _idle = new();
        private bool _isClosed;

        public Connector(Uri url, ClientOptions options)
        {
            if (url.Scheme == "http" && (options.TrustedCertificates != null || options.ClientCertificate != null))
            {
                throw new ArgumentException($"certificates need an https:// URL, not '{url}'");
            }
            _url = url;
            if (options.TrustedCertificates is { } pem) _trust = new PrivateTrust(pem, url.IdnHost);
            if (options.ClientCertificate != null) _certificates.Add(options.ClientCertificate);
        }

        /// <summary>Makes a unary call, on an idle connection if there is one.</summary>
        public async Task<byte[]> PostAsync(Uri url, string key, byte[] body, CancellationToken cancellation)
        {
            await _turns.WaitAsync(cancellation).ConfigureAwait(false);
            HttpConnection? connection = null;
            try
            {
                connection = TakeIdle() ?? await OpenAsync(cancellation).ConfigureAwait(false);
                return await connection.PostAsync(url, key, body, cancellation).ConfigureAwait(false);
            }
            finally
            {
                lock (_idle)
                {
                    if (!_isClosed && connection?.IsReusable == true) _idle.Push(connection);
                    else connection?.Dispose();
                }
                _turns.Release();
            }
        }

        public async Task<HttpConnection> OpenAsync(CancellationToken cancellation)
        {
            var socket = await ConnectAsync(cancellation).ConfigureAwait(false);
            Stream stream = new NetworkStream(socket, ownsSocket: true);
            if (_url.Scheme == "http") return new HttpConnection(socket, stream);
            var secure = new SslStream(
                stream, false, (_, sent, chain, errors) => _trust?.Accepts(sent, chain)
                    ?? errors == SslPolicyErrors.None);
            try
            {
                using var abort = cancellation.Register(socket.Dispose);
                await secure.AuthenticateAsClientAsync(_url.IdnHost, _certificates, SslProtocols.None, false)
                    .ConfigureAwait(false);
                return new HttpConnection(socket, secure);
            }
            catch
            {
                secure.Dispose();
                throw;
            }
        }

        public void Dispose()
        {
            lock (_idle)
            {
                _isClosed = true;
                while (_idle.TryPop(out var connection)) connection.Dispose();
            }
        }

        private HttpConnection? TakeIdle()
        {
            lock (_idle)
            {
                while (_idle.TryPop(out var connection))
                {
                    if (connection.IsReusable) return connection;
                    connection.Dispose();
                }
                return null;
            }
        }

        private async Task<Socket> ConnectAsync(CancellationToken cancellation)
        {
            var failure = new SocketException((int)SocketError.HostNotFound);
            foreach (var address in await Dns.GetHostAddressesAsync(_url.IdnHost).ConfigureAwait(false))
            {
                Socket? socket = null;
                try
                {
                    socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
                    using var abort = cancellation.Register(socket.Dispose);
                    await socket.ConnectAsync(address, _url.Port).ConfigureAwait(false);
                    return socket;
                }
                catch (SocketException error)
                {
                    socket?.Dispose();
                    failure = error;
                }
            }
            throw failure;
        }
    }
}
