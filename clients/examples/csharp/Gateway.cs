using System.Net.Http.Json;
using System.Net.WebSockets;
using System.Text.Json;
using System.Text.Json.Nodes;

/// <summary>A call that failed, with a code such as <c>not_found</c>.</summary>
class ProwlException(JsonNode error) : Exception($"{error["code"]}: {error["message"]}");

/// <summary>Any of Prowl's RPCs, in JSON. A method is named as in <c>PathService/FindPath</c>.</summary>
class Gateway(string url, string? key)
{
    readonly HttpClient http = new()
    {
        DefaultRequestHeaders = { Authorization = key is null ? null : new("Bearer", key) },
    };

    public async Task<JsonNode> Call(string method, object request)
    {
        using var reply = await http.PostAsJsonAsync($"{url}/prowl.v1.{method}", request);
        var body = (await reply.Content.ReadFromJsonAsync<JsonNode>())!;
        return reply.IsSuccessStatusCode ? body : throw new ProwlException(body);
    }

    public async Task<Duplex> Open(string method)
    {
        var socket = new ClientWebSocket();
        if (key is not null) socket.Options.SetRequestHeader("Authorization", $"Bearer {key}");
        await socket.ConnectAsync(new Uri($"ws{url["http".Length..]}/prowl.v1.{method}"), default);
        return new Duplex(socket);
    }
}

/// <summary>A streaming call. Disposing of it cancels the call.</summary>
class Duplex(WebSocket socket) : IDisposable
{
    static readonly JsonSerializerOptions CamelCase = new(JsonSerializerDefaults.Web);

    public Task Send(object request) =>
        SendText(JsonSerializer.SerializeToUtf8Bytes(request, CamelCase));

    public Task EndRequests() => SendText([]);

    public async IAsyncEnumerable<JsonNode> Responses()
    {
        var chunk = new byte[65536];
        using var text = new MemoryStream();
        while (true)
        {
            var received = await socket.ReceiveAsync(chunk, default);
            if (received.MessageType == WebSocketMessageType.Close) yield break;
            text.Write(chunk, 0, received.Count);
            if (!received.EndOfMessage) continue;
            var response = JsonNode.Parse(text.ToArray())!;
            text.SetLength(0);
            yield return response["error"] is { } error ? throw new ProwlException(error) : response;
        }
    }

    public void Dispose() => socket.Dispose();

    Task SendText(byte[] text) => socket.SendAsync(text, WebSocketMessageType.Text, true, default);
}
