using System;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    /// <summary>This process's CPU time while it follows 2,000 moving NPCs, and poses each 60 times a second.</summary>
    internal static class Bench
    {
        private const int Npcs = 2000;
        private const double Seconds = 10;

        public static async Task<int> RunAsync(Server server)
        {
            foreach (var isContinuous in new[] { false, true })
            {
                var world = await server.CaveAsync(request => Crowd(request, isContinuous));
                using var follower = server.Admin.Follow(world);
                Play(follower, 2);
                var (ticks, moves) = (0, 0);
                follower.Ticked += changes => (ticks, moves) = (ticks + 1, moves + changes.Moved.Count);
                var (before, watch) = (CpuSeconds(), Stopwatch.StartNew());
                var moving = Play(follower, Seconds);
                var seconds = watch.Elapsed.TotalSeconds;
                Console.WriteLine(
                    $"{(isContinuous ? "continuous" : "tiles")}: "
                    + $"{100 * (CpuSeconds() - before) / seconds:0.0}% of a core for "
                    + $"{ticks / seconds:0.0} ticks a second, {moves / Math.Max(ticks, 1)} moves a tick, "
                    + $"and {moving} of {Npcs} NPCs in motion");
                await server.Admin.Worlds.DeleteWorldAsync(new DeleteWorldRequest { WorldId = world });
            }
            return 0;
        }

        private static void Crowd(CreateWorldRequest request, bool isContinuous)
        {
            (request.Clock, request.Continuous) = (Clock.RealTime, isContinuous);
            request.MapFiles = Server.Map(Enumerable.Repeat(new string('.', 256), 256).ToArray());
            request.Brains[0].Text = "{name: runner, speed: 5, behavior: patrol}";
            request.Spawns = Enumerable.Range(0, Npcs).Select(i =>
            {
                var (x, y) = (i % 16 * 16, i / 16 * 2);
                return new Spawn
                {
                    Id = (ulong)i + 1,
                    Brain = "runner",
                    Cell = new Cell(x + (i % 13), y),
                    Route = { new Cell(x, y), new Cell(x + 13, y) },
                };
            }).ToList();
        }

        /// <summary>Gives how many NPCs were drawn in motion, on average.</summary>
        private static long Play(Follower follower, double seconds)
        {
            var (watch, pictures, moving) = (Stopwatch.StartNew(), 0, 0L);
            for (; pictures < seconds * 60; pictures++)
            {
                follower.Poll();
                foreach (var entity in follower.Replica.Entities.Values)
                {
                    moving += follower.PoseOf(entity).IsMoving ? 1 : 0;
                }
                Thread.Sleep((int)Math.Max((pictures * 1000 / 60) - watch.ElapsedMilliseconds, 0));
            }
            return moving / pictures;
        }

        private static double CpuSeconds()
        {
            using var self = Process.GetCurrentProcess();
            return self.TotalProcessorTime.TotalSeconds;
        }
    }
}
