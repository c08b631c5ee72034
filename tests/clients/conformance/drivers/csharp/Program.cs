using System;
using System.Linq;
using System.Threading.Tasks;
using System.Xml.Linq;

namespace ProwlNpc.Conformance
{
    internal static class Program
    {
        private static async Task Main(string[] arguments)
        {
            var job = Json.Read(arguments[0]);
            var cases = job.Find("cases")?.Elements().ToList() ?? new();
            try
            {
                switch (job.Get("job").Value)
                {
                    case "replay": cases.ForEach(Replay); break;
                    case "draw": cases.ForEach(Draw); break;
                    case "follow": await FollowAsync(job); break;
                    case "step": await StepAsync(job); break;
                    default: throw new NotSupportedException(job.Get("job").Value);
                }
            }
            catch (ProwlException error)
            {
                Report(error);
            }
        }

        private static void Replay(XElement script)
        {
            var replica = new Replica();
            foreach (var step in script.Get("steps").Elements())
            {
                if (FrameOf(step) is not { } frame)
                {
                    Report(
                        new
                        {
                            resume = replica.Resume() is { } at ? new
                            {
                                epoch = at.Epoch,
                                tick = at.Tick,
                                area = at.Area,
                            } : null,
                        });
                    continue;
                }
                try
                {
                    Report(replica.Apply(frame) ? States.Of(replica) : new { waiting = true });
                }
                catch (ProwlException error)
                {
                    Report(error);
                }
            }
        }

        private static void Draw(XElement script)
        {
            var (rate, player) = ((double)script.Get("tickRate"), (ulong)script.Get("player"));
            var (replica, clock) = (new Replica { TicksPerSecond = rate }, new RenderClock(rate));
            var predictor = new Predictor(replica, player);
            foreach (var step in script.Get("steps").Elements())
            {
                var now = (double)step.Get("at") / 1000;
                if (FrameOf(step) is { } frame)
                {
                    replica.Apply(frame);
                    clock.Observe(frame, now);
                    predictor.Observe(now);
                }
                else if (step.Find("move") is { } move)
                {
                    var to = move.Get("to").Elements().Select(each => (int)each).ToList();
                    var cell = new Cell(to[0], to[1], to.ElementAtOrDefault(2));
                    predictor.Begin(new MovePlayer { Cell = cell }, (double)move.Get("ticks") / rate, now);
                }
                else if (step.Find("outcome") is { } answer)
                {
                    var outcome = new Outcome { Tick = (ulong)answer.Get("tick") };
                    if ((bool)answer.Get("rejected")) outcome.Rejections.Add(new Rejection());
                    predictor.Resolve(outcome, now);
                }
                else
                {
                    var time = clock.Advance(now);
                    var drawn = replica.Entities.Values.ToDictionary(entity => entity.Id, entity =>
                    {
                        var pose = entity.Id == player ? predictor.PoseAt(now) : entity.PoseAt(time);
                        var at = pose.Position;
                        return new { at = new[] { at.X, at.Y }, z = at.Z, facing = pose.Facing };
                    });
                    Report(new { drawn });
                }
            }
        }

        private static async Task FollowAsync(XElement job)
        {
            var options = new FollowOptions();
            if (job.Find("around") is { } around)
            {
                options.Area = new Around
                {
                    EntityId = (ulong)around.Get("entityId"),
                    Radius = (uint)around.Get("radius"),
                };
            }
            using var client = ClientOf(job);
            using var follower = client.Follow(job.Get("world").Value, options);
            while (true)
            {
                await follower.NextAsync();
                Report(States.Of(follower.Replica));
            }
        }

        private static async Task StepAsync(XElement job)
        {
            using var client = ClientOf(job);
            var stepper = await client.StepperAsync(job.Get("world").Value);
            var inputs = new WorldInput[] { new MovePlayer { Id = (ulong)job.Get("player"), Cell = new Cell(1, 1) } };
            var ticks = (uint)job.Get("ticks");
            while (true) await stepper.StepAsync(inputs, ticks, _ => Report(States.Of(stepper.Replica)), default);
        }

        private static ProwlClient ClientOf(XElement job) =>
            new(job.Get("address").Value, new ClientOptions { Key = job.Get("key").Value });

        private static Frame? FrameOf(XElement step)
        {
            if (step.Find("frame") is not { } sent) return null;
            var frame = new Frame();
            frame.MergeFrom(Convert.FromBase64String(sent.Get("binary").Value));
            return frame;
        }

        private static void Report(ProwlException error) =>
            Report(new { error = error.CodeName, message = error.Message });

        private static void Report(object report) => Console.WriteLine($"@ {Json.Write(report)}");
    }
}
