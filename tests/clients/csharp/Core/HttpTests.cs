using System;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    /// <summary>Answers that the gateway never gives, but a proxy or a wrong port may.</summary>
    internal static class HttpTests
    {
        private const string Ok = "HTTP/1.1 200 OK\r\ncontent-type: application/proto\r\n";

        /// <summary>A ListWorldsResponse with the page token "next".</summary>
        private const string Page = "\u0012\u0004next";

        public static async Task ABodyMayComeInChunksOrEndWithTheConnection()
        {
            var chunks = $"{Ok}Transfer-Encoding: chunked\r\n\r\n2;a=b\r\n{Page[..2]}\r\n4\r\nnext\r\n0\r\nA: b\r\n\r\n";
            Check.Equal((await ListAsync(chunks)).NextPageToken, "next");
            Check.Equal((await ListAsync($"{Ok}\r\n{Page}")).NextPageToken, "next");
        }

        public static async Task AnAnswerThatIsNotTheGatewaysIsAnErrorThatSaysSo()
        {
            await Check.FailsAsync(() => ListAsync("HTTP/1.1 502 Bad\r\n\r\n<html>"), ErrorCode.Unavailable, "502");
            await Check.FailsAsync(() => ListAsync("HTTP/1.0 200 OK\r\n\r\n<html>"), ErrorCode.Unimplemented, "200");
            await Check.FailsAsync(() => ListAsync("\0\0\0\u0004"), ErrorCode.Unavailable, "gateway's port");
            await Check.FailsAsync(() => Sized("7"), ErrorCode.Unavailable, "cut off");
            await Check.FailsAsync(() => Sized("999999999"), ErrorCode.Unavailable, "longer than");
            await Check.FailsAsync(() => Sized("-1"), ErrorCode.Unavailable, "not HTTP");

            static Task Sized(string length) => ListAsync($"{Ok}Content-Length: {length}\r\n\r\n{Page}");
        }

        public static async Task ARefusalIsReadEvenIfTheRequestCouldNotBeFinished()
        {
            const string refusal = "HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n";
            await Check.FailsAsync(() => ListAsync(refusal, requestBytes: 8 << 20), ErrorCode.ResourceExhausted);
        }

        public static async Task AnIdleConnectionThatWasClosedIsNotUsedAgain(Server server)
        {
            var world = await server.CaveAsync();
            using var relay = new Relay(server);
            using var client = new ProwlClient(relay.Url, new ClientOptions { Key = Server.Key });
            await client.ListPlacesAsync(world);
            await client.ListPlacesAsync(world);
            Check.Equal(relay.Connections, 1);
            relay.Cut();
            relay.Mend();
            await client.ListPlacesAsync(world);
            Check.Equal(relay.Connections, 2);
        }

        private static async Task<ListWorldsResponse> ListAsync(string answer, int requestBytes = 0)
        {
            var listener = new TcpListener(IPAddress.Loopback, 0);
            listener.Start();
            using var client = new ProwlClient($"http://{listener.LocalEndpoint}");
            var call = client.Worlds.ListWorldsAsync(new ListWorldsRequest { PageToken = new('x', requestBytes) });
            using (var accepted = await listener.AcceptTcpClientAsync())
            {
                listener.Stop();
                using var request = new StreamReader(accepted.GetStream());
                while (await request.ReadLineAsync() is { Length: > 0 }) continue;
                await accepted.GetStream().WriteAsync(Encoding.ASCII.GetBytes(answer).AsMemory());
            }
            return await call;
        }
    }
}
