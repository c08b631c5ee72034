// Makes a cave, finds a path through it, and walks a player along that while a bat gives chase.

using ProwlNpc;

const string worldId = "csharp-example";
const ulong batId = 1, playerId = 100, ticks = 12;

using var client = new ProwlClient(
    Environment.GetEnvironmentVariable("PROWL_GATEWAY") ?? ProwlClient.LocalGateway,
    new ClientOptions { Key = Environment.GetEnvironmentVariable("PROWL_KEY") });

await client.Worlds.CreateWorldAsync(new CreateWorldRequest
{
    WorldId = worldId,
    Clock = Clock.Stepped,
    MapFiles = new MapFiles { Files = { new SourceFile { Name = "cave.txt", Text = ".....\n.###.\n....." } } },
    Brains = { new SourceFile { Name = "bat.yaml", Text = "{name: bat, speed: 10, behavior: chase}" } },
    Spawns =
    {
        new Spawn { Id = batId, Brain = "bat", Cell = new Cell(0, 0) },
        new Spawn { Id = playerId, Kind = EntityKind.Player, Cell = new Cell(0, 1) },
    },
});

var route = (await client.FindPathAsync(worldId, new Cell(0, 1), new Cell(4, 2))).Route;
Console.WriteLine($"path: {string.Join(' ', route)}");

var stepper = await client.StepperAsync(worldId);
var replica = stepper.Replica;
while (true)
{
    var (bat, player) = (replica.Entities[batId], replica.Entities[playerId]);
    Console.WriteLine($"tick {replica.Tick}: player at {player.Cell}; bat at {bat.Cell} {bat.Action}");
    if (replica.Tick == ticks) break;
    var cell = route[Math.Min((int)replica.Tick + 1, route.Count - 1)];
    await stepper.StepAsync(new MovePlayer { Id = playerId, Cell = cell });
}

await client.Worlds.DeleteWorldAsync(new DeleteWorldRequest { WorldId = worldId });
