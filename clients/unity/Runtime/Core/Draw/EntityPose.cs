#nullable enable
using System;

namespace ProwlNpc
{
    /// <summary>How to draw an entity at one moment.</summary>
    public readonly struct EntityPose
    {
        internal EntityPose(Point position, double angle, bool isMoving) =>
            (Position, Angle, IsMoving) = (position, angle, isMoving);

        /// <summary>
        /// The centre of its body, in the units of <see cref="CellLayout.CenterOf"/>. <c>Z</c> is its level.
        /// </summary>
        public Point Position { get; }

        /// <summary>The way that it faces, in radians from +x toward +y.</summary>
        public double Angle { get; }

        /// <summary>The way that it faces, as a vector of length 1.</summary>
        public Point Facing => new(Math.Cos(Angle), Math.Sin(Angle));

        /// <summary>Whether it is part of the way through a move, as for a walking animation.</summary>
        public bool IsMoving { get; }
    }
}
