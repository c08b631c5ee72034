extends "suite.gd"
## The times are made up. The conformance suite has the rules for jitter.

const DRAW := 1.0 / 60.0

var _clock := ProwlClock.new(20)
var _now := 100.0
var _tick := 0


func test_it_follows_a_change_of_the_time_scale() -> void:
	_clock.restart(0, _now)
	for period: float in [0.05, 0.0125, 0.2]:
		_run(3.0, period)
		_check_pace(period)


func test_it_stops_for_a_pause_and_then_goes_on_evenly() -> void:
	_clock.restart(0, _now)
	_run(1.0, 0.05)
	_now += 30.0
	same(_clock.advance(_now), _tick + 1.0)
	_run(1.0, 0.05)
	_check_pace(0.05)


func test_it_catches_up_after_the_game_has_stalled() -> void:
	_clock.restart(0, _now)
	_run(1.0, 0.05)
	_now += 5.0
	for _frame in 100:
		_tick += 1
		_clock.arrive(_tick, _now)
	_clock.advance(_now)
	check(_tick - _clock.time < 7.0, "it is at %f of %d" % [_clock.time, _tick])
	_run(5.0, 0.05)
	_check_pace(0.05)


func _check_pace(period: float) -> void:
	for step in _run(1.0, period):
		check(absf(step * period / DRAW - 1.0) < 0.1, "a frame took %f ticks" % step)
	check((_tick - _clock.time) * period < 0.15)


# Gives how far the clock went in each frame of the engine.
func _run(seconds: float, period: float) -> Array[float]:
	var steps: Array[float] = []
	var due := _now + period
	for _frame in roundi(seconds / DRAW):
		_now += DRAW
		while due <= _now + 1e-6:
			_tick += 1
			_clock.arrive(_tick, _now, roundi(due * 1e6))
			due += period
		var before := _clock.time
		steps.append(_clock.advance(_now) - before)
		check(steps[-1] >= 0.0, "it went back")
	return steps
