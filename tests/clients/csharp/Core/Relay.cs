using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    /// <summary>Stands between a client and the tests' own server, as a network that can fail.</summary>
    internal sealed class Relay : IDisposable
    {
        private readonly TcpListener _listener = new(IPAddress.Loopback, 0);
        private readonly ConcurrentDictionary<Pair, bool> _pairs = new();
        private volatile bool _isDown;

        public Relay(Server server)
        {
            _listener.Start();
            Url = $"http://{_listener.LocalEndpoint}";
            _ = AcceptAsync(new Uri(server.Url).Port);
        }

        public string Url { get; }

        public int Connections => _pairs.Count;

        /// <summary>Has the open connections lose all that the server sends, and stay open.</summary>
        public void LoseReplies(bool onlyOfStreams = false)
        {
            foreach (var pair in _pairs.Keys) pair.LosesReplies = pair.IsStream || !onlyOfStreams;
        }

        /// <summary>Closes every connection, and each new one until <see cref="Mend"/>.</summary>
        public void Cut()
        {
            _isDown = true;
            foreach (var pair in _pairs.Keys) pair.Close();
        }

        public void Mend() => _isDown = false;

        public void Dispose()
        {
            Cut();
            _listener.Stop();
        }

        private async Task AcceptAsync(int port)
        {
            while (true)
            {
                var pair = new Pair(await _listener.AcceptTcpClientAsync(), new TcpClient("127.0.0.1", port));
                _pairs[pair] = true;
                if (_isDown) pair.Close();
                else pair.Start();
            }
        }

        private sealed class Pair
        {
            public volatile bool LosesReplies;
            public volatile bool IsStream;
            private readonly TcpClient _client;
            private readonly TcpClient _server;

            public Pair(TcpClient client, TcpClient server)
            {
                (_client, _server) = (client, server);
                _client.NoDelay = _server.NoDelay = true;
            }

            public void Start() => _ = Task.WhenAll(PumpAsync(_client, _server), PumpAsync(_server, _client));

            public void Close()
            {
                _client.Close();
                _server.Close();
            }

            private async Task PumpAsync(TcpClient from, TcpClient to)
            {
                try
                {
                    var (input, output, bytes) = (from.GetStream(), to.GetStream(), new byte[16 << 10]);
                    for (int count; (count = await input.ReadAsync(bytes)) > 0;)
                    {
                        if (from == _client && Encoding.ASCII.GetString(bytes, 0, 4) == "GET ") IsStream = true;
                        if (!(LosesReplies && from == _server)) await output.WriteAsync(bytes.AsMemory(0, count));
                    }
                }
                catch (Exception error) when (error is IOException or InvalidOperationException or SocketException)
                {
                    // The other side was closed.
                }
                finally
                {
                    Close();
                }
            }
        }
    }
}
