using System;
using System.Diagnostics;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    /// <summary>The real executable on loopback, with a key and a secret for tokens.</summary>
    internal sealed class Server : IDisposable
    {
        public const ulong Bat = 1;
        public const ulong Player = 100;
        public static readonly string Key = Guid.NewGuid().ToString();
        private static readonly string Secret = Guid.NewGuid().ToString();
        private static readonly string Executable = Environment.GetEnvironmentVariable("PROWL_EXECUTABLE");

        private readonly Process _process;

        private Server(Process process, string url, ClientOptions options)
        {
            (_process, Url, options.Key) = (process, url, Key);
            Admin = new ProwlClient(url, options);
        }

        public string Url { get; }

        public ProwlClient Admin { get; }

        public static Server Start(string flags = "", ClientOptions? options = null)
        {
            var process = Launch(Executable, $"serve --data off --listen 127.0.0.1:0 --http 127.0.0.1:0 {flags}");
            var log = new StringBuilder();
            while (process.StandardError.ReadLine() is { } line)
            {
                log.AppendLine(line);
                if (!line.Contains("listening on", StringComparison.Ordinal)) continue;
                _ = process.StandardError.ReadToEndAsync();
                return new Server(
                    process, Regex.Match(log.ToString(), @"https?://[\d.:]+").Value, options ?? new ClientOptions());
            }
            throw new InvalidOperationException($"the server did not start: {log}");
        }

        public static Process Launch(string program, string arguments) =>
            Process.Start(new ProcessStartInfo(program, arguments)
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                EnvironmentVariables = { ["PROWL_ADMIN_KEY"] = Key, ["PROWL_TOKEN_SECRET"] = Secret },
            });

        public static async Task<string> TokenAsync(string world, string lifetime = "15min", bool seesAll = true)
        {
            var sight = seesAll ? "--see-all" : "";
            using var process = Launch(Executable, $"token {world} {Player} {sight} --lifetime {lifetime}");
            return await process.StandardOutput.ReadToEndAsync();
        }

        public static MapFiles Map(params string[] rows) =>
            new() { Files = { new SourceFile { Name = "map.txt", Text = string.Join("\n", rows) } } };

        /// <summary>A stepped world with a player at 0,1 and a bat at 4,0 that bites.</summary>
        public async Task<string> CaveAsync(Action<CreateWorldRequest>? change = null)
        {
            var request = new CreateWorldRequest
            {
                WorldId = Guid.NewGuid().ToString("N"),
                Clock = Clock.Stepped,
                MapFiles = Map(
                    ".....",
                    ".###.",
                    "....."),
                Brains =
                {
                    new SourceFile
                    {
                        Name = "bat.yaml",
                        Text = "{name: bat, speed: 10, behavior: [chase, act: {name: bite, takes: 100ms}]}",
                    },
                },
                Spawns =
                {
                    new Spawn { Id = Bat, Brain = "bat", Cell = new Cell(4, 0) },
                    new Spawn { Id = Player, Kind = EntityKind.Player, Cell = new Cell(0, 1), Speed = 10 },
                },
            };
            change?.Invoke(request);
            await Admin.Worlds.CreateWorldAsync(request);
            return request.WorldId;
        }

        public async Task StepAsync(string world, params WorldInput[] inputs) =>
            (await Admin.Frames.StepAsync(new StepRequest { WorldId = world, Inputs = inputs.ToList() }))
                .Outcome!.ThrowIfRejected();

        public async Task<WorldInfo> DescribeAsync(string world) =>
            (await Admin.Worlds.GetWorldAsync(new GetWorldRequest { WorldId = world })).World!;

        public void Dispose()
        {
            Admin.Dispose();
            _process.Kill();
            _process.WaitForExit();
            _process.Dispose();
        }
    }
}
