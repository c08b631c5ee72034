#nullable enable
using System;
using System.Collections.Generic;

namespace ProwlNpc
{
    /// <summary>
    /// The time to draw, in ticks with fractions. It runs evenly, a little behind the frames, so that one that
    /// comes late causes no stutter. It never runs past the end of the latest tick.
    /// </summary>
    public sealed class RenderClock
    {
        /// <summary>How long a frame's lateness is remembered, in seconds.</summary>
        private const double Memory = 2;

        /// <summary>A gap of more seconds than this is a pause or an outage, and not jitter.</summary>
        private const double Break = 0.5;

        /// <summary>The most by which it runs fast or slow to get back on time.</summary>
        private const double MaxSlew = 0.1;

        /// <summary>For each recent frame: when it arrived, and when tick 0 would have at that rate.</summary>
        private readonly Queue<(double Arrival, double Origin)> _recent = new();
        private string? _epoch;
        private ulong _tick;
        private long _dueUs;
        private long _periodUs;
        private double _earliest;
        private double _latest;
        private double _now;

        /// <summary>Makes a clock for a world that runs at this rate.</summary>
        public RenderClock(double ticksPerSecond = 20) => TicksPerSecond = ticksPerSecond > 0
            ? ticksPerSecond
            : throw new ArgumentOutOfRangeException(nameof(ticksPerSecond), ticksPerSecond, "must be more than 0");

        /// <summary>How fast the world runs. It follows a change of the world's <c>time_scale</c>.</summary>
        public double TicksPerSecond { get; private set; }

        /// <summary>How many seconds it runs behind the promptest frames, at the least.</summary>
        public double MinDelay { get; set; } = 0.1;

        /// <summary>How many seconds it runs behind them at the most, however much frames jitter.</summary>
        public double MaxDelay { get; set; } = 0.25;

        /// <summary>What <see cref="Advance"/> last gave.</summary>
        public double Time { get; private set; }

        /// <summary>Notes that a whole frame arrived at a time, in seconds on any steady clock.</summary>
        public void Observe(Frame frame, double arrival)
        {
            NotePace(frame);
            var origin = arrival - (frame.Tick / TicksPerSecond);
            var isNewRun = frame.Epoch != _epoch || frame.Tick < _tick;
            if (isNewRun || Math.Abs(origin - _earliest) > Break) _recent.Clear();
            _recent.Enqueue((arrival, origin));
            while (_recent.Peek().Arrival < arrival - Memory) _recent.Dequeue();
            (_earliest, _latest) = (origin, origin);
            foreach (var each in _recent)
            {
                (_earliest, _latest) = (Math.Min(_earliest, each.Origin), Math.Max(_latest, each.Origin));
            }
            (_epoch, _tick) = (frame.Epoch, frame.Tick);
            if (isNewRun) (Time, _now) = (Target(arrival), arrival);
        }

        /// <summary>
        /// Gives the time to draw. Call it once for each picture, with the same clock as for arrivals.
        /// </summary>
        public double Advance(double now)
        {
            if (_epoch == null || now <= _now) return Time;
            var (passed, target) = ((now - _now) * TicksPerSecond, Target(now));
            var behind = target - (Time + passed);
            var next = behind > Break * TicksPerSecond
                ? target
                : Time + passed + Math.Clamp(behind, -MaxSlew * passed, MaxSlew * passed);
            (Time, _now) = (Math.Min(next, _tick + 1.0), now);
            return Time;
        }

        internal void SetPace(double ticksPerSecond)
        {
            if (Math.Abs(ticksPerSecond - TicksPerSecond) < TicksPerSecond / 100) return;
            TicksPerSecond = ticksPerSecond;
            _recent.Clear();
        }

        private double Target(double now) =>
            (now - _earliest - Math.Max(MinDelay, Math.Min(_latest - _earliest, MaxDelay))) * TicksPerSecond;

        /// <summary>Two like gaps in a row between the times when ticks were due give the timer's period.</summary>
        private void NotePace(Frame frame)
        {
            var dueUs = frame.Timing?.DueUs ?? 0;
            var periodUs = dueUs != 0 && _dueUs != 0 && frame.Tick == _tick + 1 ? dueUs - _dueUs : 0;
            if (periodUs > 0 && Math.Abs(periodUs - _periodUs) <= periodUs / 200) SetPace(1e6 / periodUs);
            (_dueUs, _periodUs) = (dueUs, periodUs);
        }
    }
}
