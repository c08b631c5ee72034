#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>
    /// A follower that also sends inputs and steps. They apply in the order of your calls, whether or not you
    /// await each, and only once, even if the connection drops. Any thread may send.
    /// </summary>
    public sealed class Driver : Follower
    {
        private readonly Dictionary<ulong, LocalPlayer> _players = new();

        internal Driver(ProwlClient client, string worldId, FollowOptions options)
            : this(client, worldId, options, new Outbox(options.Patience))
        {
        }

        private Driver(ProwlClient client, string worldId, FollowOptions options, Outbox outbox)
            : base(client, worldId, options, outbox) => Outbox = outbox;

        internal Outbox Outbox { get; }

        /// <summary>
        /// Sends a batch of inputs. One that is refused is listed in the outcome, and the others apply.
        /// </summary>
        public Task<Outcome> SendAsync(params WorldInput[] inputs) =>
            Post(new Letter(new InputBatch { Inputs = inputs.ToList(), RequestId = WireMessage.NewRequestId() }));

        /// <summary>
        /// Applies the inputs, and runs the next tick of a stepped or paused world that nothing else steps. Once
        /// that is done, the next <see cref="Follower.Poll"/> applies the tick's frame.
        /// </summary>
        public Task<Outcome> StepAsync(params WorldInput[] inputs) =>
            Post(new Letter(new StepBatch { Inputs = inputs.ToList() }));

        /// <summary>The same for up to 1,000 ticks.</summary>
        public Task<Outcome> StepAsync(uint ticks, params WorldInput[] inputs) =>
            Post(new Letter(new StepBatch { Inputs = inputs.ToList(), Ticks = ticks }));

        /// <summary>
        /// Takes control of a player, whose moves are then drawn at once. It need not have spawned yet.
        /// </summary>
        /// <param name="id">The player's id.</param>
        /// <param name="speed">The speed that it was spawned with, in cells per second.</param>
        public LocalPlayer Control(ulong id, double speed = 5)
        {
            if (!_players.TryGetValue(id, out var player)) player = new LocalPlayer(this, id);
            player.Speed = speed;
            return _players[id] = player;
        }

        /// <summary>Where to draw an entity. A player that you control is drawn where it is predicted to be.</summary>
        public override EntityPose PoseOf(Entity entity) =>
            entity.IsPlayer && _players.TryGetValue(entity.Id, out var player) ? player.Pose : base.PoseOf(entity);

        /// <inheritdoc/>
        public override async Task MoveAreaAsync(Area area)
        {
            // A move of the area gets no outcome, but the empty batch after it gets one only if it succeeded.
            await Post(new Letter(area, new InputBatch())).ConfigureAwait(false);
            Subscription.Remember(area);
        }

        private protected override void OnApplied()
        {
            foreach (var player in _players.Values) player.Observe();
        }

        private protected override void OnPolled()
        {
            foreach (var player in _players.Values) player.WalkOn();
        }

        private Task<Outcome> Post(Letter letter)
        {
            Outbox.Add(letter);
            return letter.Outcome;
        }
    }
}
