#nullable enable
using System;
using System.Collections.Generic;

namespace ProwlNpc
{
    /// <summary>The recent moves of one body, from which its pose at any recent time follows.</summary>
    internal sealed class Track
    {
        private const double KeptSeconds = 1;
        private const double TurnSeconds = 0.1;

        /// <summary>The cosine of the widest angle between a move and a facing that is along it.</summary>
        private const double Along = 0.6;

        private readonly List<Glide> _glides = new();
        private EntityPose _rest;

        /// <summary>Forgets the moves.</summary>
        public void Restart(Point position, double angle)
        {
            _rest = new EntityPose(position, angle, false);
            _glides.Clear();
        }

        /// <summary>
        /// Adds a move. It begins wherever the body is drawn at its start, so one that comes early causes no jump.
        /// Times are in any unit, of which a second has <paramref name="perSecond"/>.
        /// A move to another level is a jump. The body turns to <paramref name="facing"/>, or to the way that it
        /// goes if that agrees, since that is finer.
        /// </summary>
        public void Add(
            Point to, double start, double duration, double perSecond, double? facing = null, bool turns = true)
        {
            var from = PoseAt(start);
            if (to.Z != from.Position.Z) duration = 0;
            var way = to - from.Position;
            var angle = facing ?? from.Angle;
            if (turns && duration > 0 && way.Length > 1e-6)
            {
                var ahead = Math.Atan2(way.Y, way.X);
                if (facing == null || Math.Cos(ahead - angle) > Along) angle = ahead;
            }
            var turn = Math.IEEERemainder(angle - from.Angle, 2 * Math.PI);
            var old = 0;
            while (old + 1 < _glides.Count && _glides[old + 1].Start < start - (KeptSeconds * perSecond)) old++;
            if (old > 0)
            {
                _rest = new EntityPose(_glides[old].From, _glides[old].Angle, false);
                _glides.RemoveRange(0, old);
            }
            _glides.Add(new Glide(from, to, start, duration, turn, TurnSeconds * perSecond));
        }

        public EntityPose PoseAt(double time)
        {
            for (var i = _glides.Count - 1; i >= 0; i--)
            {
                var glide = _glides[i];
                if (glide.Start <= time) return glide.PoseAfter(time - glide.Start);
            }
            return _rest;
        }

        private readonly struct Glide
        {
            public readonly Point From;
            public readonly double Angle;
            public readonly double Start;
            private readonly Point _to;
            private readonly double _duration;
            private readonly float _turn;
            private readonly float _turnTime;

            public Glide(EntityPose from, Point to, double start, double duration, double turn, double turnTime)
            {
                (From, Angle, Start) = (from.Position, Math.IEEERemainder(from.Angle, 2 * Math.PI), start);
                (_to, _duration, _turn, _turnTime) = (to, duration, (float)turn, (float)turnTime);
            }

            public EntityPose PoseAfter(double elapsed)
            {
                var angle = Angle + (_turn * Math.Min(elapsed / _turnTime, 1));
                return elapsed < _duration
                    ? new EntityPose(From + ((_to - From) * (elapsed / _duration)), angle, true)
                    : new EntityPose(_to, angle, false);
            }
        }
    }
}
