using System.Text.Json.Nodes;

record Cell(int X, int Y)
{
    /// <summary>Unpacks the parallel arrays <c>x</c> and <c>y</c> of a path or of moves.</summary>
    public static IEnumerable<Cell> Unpack(JsonNode? arrays) =>
        (arrays?["x"]?.AsArray() ?? []).Select((x, i) => new Cell((int)x!, (int)arrays!["y"]![i]!));

    public override string ToString() => $"{X},{Y}";
}

record Entity(Cell Cell, string Action);

/// <summary>
/// The entities of a world, kept up by frames in JSON. There, 64-bit numbers are strings, and a
/// field that is 0 or empty is left out.
/// </summary>
class Replica
{
    readonly List<JsonNode> parts = [];

    public ulong Tick { get; private set; }
    public Dictionary<ulong, Entity> Entities { get; } = [];

    /// <summary>Takes a frame or a part of one, and says whether that completed a tick.</summary>
    public bool Apply(JsonNode part)
    {
        parts.Add(part);
        if (part["more"] is not null) return false;
        if (part["keyframe"] is not null) Entities.Clear();
        foreach (var id in Joined("left").Concat(Joined("outOfArea"))) Entities.Remove(Number(id));
        foreach (var entity in Joined("entered")) Enter(entity);
        foreach (var each in parts) Move(each["moves"]);
        foreach (var change in Joined("decisions")) Decide(change);
        Tick = Number(part["tick"]);
        parts.Clear();
        return true;
    }

    void Enter(JsonNode entity)
    {
        var cell = new Cell((int?)entity["cell"]!["x"] ?? 0, (int?)entity["cell"]!["y"] ?? 0);
        Entities[Number(entity["id"])] = new(cell, (string?)entity["decision"]?["action"] ?? "");
    }

    void Move(JsonNode? moves)
    {
        var ids = (moves?["id"]?.AsArray() ?? []).Select(Number);
        foreach (var (id, cell) in ids.Zip(Cell.Unpack(moves)))
            Entities[id] = Entities[id] with { Cell = cell };
    }

    void Decide(JsonNode change)
    {
        var (id, key) = (Number(change["id"]), $"{change["label"] ?? 0}");
        var label = parts.Select(part => part["labels"]?[key]).First(found => found is not null)!;
        Entities[id] = Entities[id] with { Action = (string?)label["action"] ?? "" };
    }

    IEnumerable<JsonNode> Joined(string field) =>
        parts.SelectMany(part => part[field]?.AsArray() ?? [])!;

    static ulong Number(JsonNode? text) => ulong.Parse((string?)text ?? "0");
}
