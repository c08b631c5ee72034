// Makes a cave, finds a path through it, and walks a player along that while a bat gives chase.

const string worldId = "csharp-example";
const ulong batId = 1, playerId = 100, ticks = 12;

var gateway = new Gateway(
    Environment.GetEnvironmentVariable("PROWL_GATEWAY") ?? "http://127.0.0.1:8080",
    Environment.GetEnvironmentVariable("PROWL_KEY"));

await gateway.Call("WorldService/CreateWorld", new
{
    worldId,
    clock = "CLOCK_STEPPED",
    mapFiles = new { files = new[] { new { name = "cave.txt", text = ".....\n.###.\n....." } } },
    brains = new[] { new { name = "bat.yaml", text = "{name: bat, speed: 10, behavior: chase}" } },
    spawns = new object[]
    {
        new { id = batId, brain = "bat", cell = new Cell(0, 0) },
        new { id = playerId, kind = "ENTITY_KIND_PLAYER", cell = new Cell(0, 1) },
    },
});

var query = new { start = new Cell(0, 1), goals = new[] { new { cell = new Cell(4, 2) } } };
var found = await gateway.Call("PathService/FindPath", new { worldId, query });
var route = Cell.Unpack(found["path"]!["cells"]).ToList();
Console.WriteLine($"path: {string.Join(' ', route)}");

var replica = new Replica();
using var drive = await gateway.Open("FrameService/Drive");
await drive.Send(new { subscribe = new { worldId, omitGrid = true } });
await foreach (var response in drive.Responses())
{
    if (response["frame"] is not { } frame || !replica.Apply(frame)) continue;
    var (bat, player) = (replica.Entities[batId], replica.Entities[playerId]);
    Console.WriteLine($"tick {replica.Tick}: player at {player.Cell}; bat at {bat.Cell} {bat.Action}");

    var cell = route[Math.Min((int)replica.Tick + 1, route.Count - 1)];
    var inputs = new[] { new { movePlayer = new { id = playerId, cell } } };
    await (replica.Tick < ticks ? drive.Send(new { step = new { inputs } }) : drive.EndRequests());
}

await gateway.Call("WorldService/DeleteWorld", new { worldId });
