using System;
using System.Linq;

namespace ProwlNpc.Tests
{
    /// <summary>What the conformance suite does not ask of drawing. The times are made up.</summary>
    internal static class DrawTests
    {
        public static void TheClockFollowsAChangeOfTheTimeScale()
        {
            var (clock, tick, due) = (new RenderClock(20), 0ul, 100.0);
            for (var now = 100.0; now < 106; now += 0.01)
            {
                for (; due <= now; due += due < 102 ? 0.05 : 0.2)
                {
                    clock.Observe(
                        new Frame { Epoch = "e", Tick = ++tick, Timing = new Timing { DueUs = (long)(due * 1e6) } },
                        now);
                }
                var step = -clock.Time + clock.Advance(now);
                Check.That(
                    step >= 0 && (now < 105 || Math.Abs(step - 0.05) < 0.01),
                    $"it runs evenly, not by {step} at {now}");
            }
        }

        public static void TheClockPlaysEachTickOfASteppedWorldAndStartsAnewInANewEpoch()
        {
            var clock = new RenderClock(20);
            for (var tick = 10ul; tick < 14; tick++)
            {
                clock.Observe(new Frame { Epoch = "e", Tick = tick }, tick * 3);
                var times = Enumerable.Range(1, 299).Select(i => clock.Advance((tick * 3) + (i * 0.01))).ToList();
                Check.That(
                    times.Count(time => time > tick && time < tick + 1) >= 4 && times[^1] == tick + 1,
                    $"tick {tick} is played");
            }
            clock.Observe(new Frame { Epoch = "f", Tick = 3 }, 42);
            Check.That(clock.Advance(42.01) < 4, "it goes back");
        }

        public static void AnEntityTurnsSmoothlyAndAnEarlyMoveCausesNoJump()
        {
            var replica = Holding(new EntityData { Id = 1, Cell = new Cell(0, 0) });
            Move(replica, new Cell(1, 0), ticks: 4);
            Move(replica, new Cell(1, 1), ticks: 4);
            var poses = Enumerable.Range(0, 80).Select(i => replica.Entities[1].PoseAt(i * 0.1)).ToList();
            foreach (var (before, after) in poses.Zip(poses.Skip(1), (a, b) => (a, b)))
            {
                Check.That(
                    (after.Position - before.Position).Length < 0.05 && Math.Abs(after.Angle - before.Angle) < 0.1,
                    "it is smooth");
            }
            Check.Near(poses[^1].Position, new Point(1.5, 1.5));
            Check.Near(poses[^1].Facing, new Point(0.6, 0.8));
        }

        public static void ABodyIsDrawnAtItsCentreAndItsMovesAreKeptForASecond()
        {
            var replica = Holding(new EntityData { Id = 1, Size = 3, Cell = new Cell(0, 0) });
            for (var x = 1; x <= 100; x++) Move(replica, new Cell(x, 0), ticks: 1);
            Check.Near(replica.Entities[1].PoseAt(80.5).Position, new Point(81, 1.5));
            Check.That(replica.Entities[1].PoseAt(0).Position.X > 70, "older moves are forgotten");
        }

        private static Replica Holding(EntityData entity)
        {
            var replica = new Replica();
            replica.Apply(new Frame { Epoch = "e", Keyframe = KeyframeReason.Initial, Entered = { entity } });
            return replica;
        }

        private static void Move(Replica replica, Cell to, uint ticks) => replica.Apply(new Frame
        {
            Epoch = "e",
            Tick = replica.Tick + 1,
            Moves = new Moves { Id = { 1 }, X = { to.X }, Y = { to.Y }, Ticks = { ticks } },
        });
    }
}
