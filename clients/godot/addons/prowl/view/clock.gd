class_name ProwlClock
extends RefCounted
## The time to draw, in ticks with fractions. It runs a little behind the frames, so that it keeps
## an even pace however unevenly they arrive. Real times are in seconds, from any start.

# The arrivals of this many seconds show how much frames jitter.
const _WINDOW := 3.0
const _MOST_ARRIVALS := 200
# Seconds to spare beyond the latest of those.
const _MARGIN := 0.02
# A frame that is this many seconds late follows a pause or a stall, and is not jitter.
const _MOST_JITTER := 0.3
# The share of its error that the clock makes up in a second.
const _GAIN := 2.0
# A clock that is this many seconds behind jumps.
const _MOST_ERROR := 1.0

## The least that it stays behind the frames, in seconds. It adds to this if they jitter more.
var delay := 0.1
## The real seconds that a tick takes. It follows the world's time scale, as frames show it.
var period: float
## It never goes back, but for a restart, and is at most one past the latest frame's tick.
var time := 0.0

var _latest := 0
var _now := 0.0
# When tick 0 would have arrived, going by each recent frame.
var _starts: Array[float]
# When the clock should have shown tick 0.
var _start := 0.0
var _due_us := 0
var _gap_us := 0


func _init(tick_rate := 20.0) -> void:
	period = 1.0 / tick_rate


static func real_time() -> float:
	return Time.get_ticks_usec() / 1e6


## Starts afresh from a keyframe.
func restart(tick: int, now: float) -> void:
	_starts.clear()
	_due_us = 0
	arrive(tick, now)
	_now = now
	time = (now - _start) / period


## [param due_us] is from the frame's timing, if it has any.
func arrive(tick: int, now: float, due_us := 0) -> void:
	_measure_period(due_us)
	_latest = tick
	var start := now - tick * period
	if _starts and start - _starts.min() > delay + _MOST_JITTER:
		_starts.clear()
	_starts.append(start)
	if _starts.size() > clampf(_WINDOW / period, 2.0, _MOST_ARRIVALS):
		_starts.pop_front()
	var earliest: float = _starts.min()
	var latest: float = _starts.max()
	_start = earliest + maxf(delay, minf(latest - earliest + _MARGIN, _MOST_JITTER))


## Moves on to a real time, and gives [member time].
func advance(now: float) -> float:
	var elapsed := maxf(now - _now, 0.0)
	_now = now
	var error := now - _start - (time * period + elapsed)
	elapsed += error if error > _MOST_ERROR else error * minf(elapsed * _GAIN, 1.0)
	time = minf(time + maxf(elapsed, 0.0) / period, _latest + 1.0)
	return time


# Two like gaps in a row are the timer's period, and not a pause.
func _measure_period(due_us: int) -> void:
	var gap_us := due_us - _due_us if due_us > 0 and _due_us > 0 else 0
	var measured := gap_us / 1e6
	if gap_us > 0 and absi(gap_us - _gap_us) <= 2 and absf(measured - period) > period / 100.0:
		period = measured
		_starts.clear()
	_due_us = due_us
	_gap_us = gap_us
