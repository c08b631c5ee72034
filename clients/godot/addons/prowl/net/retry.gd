class_name ProwlRetry
extends RefCounted
## Decides whether to repeat one failed call, and waits before it.

const _FIRST_DELAY := 0.05
const _LONGEST_DELAY := 2.0

var _channel: ProwlChannel
var _is_repeatable: bool
var _failures := 0
var _first_failed_at := 0
var _has_renewed_key := false


func _init(channel: ProwlChannel, is_repeatable := true) -> void:
	_channel = channel
	_is_repeatable = is_repeatable


## The seconds to wait: longer the more failures there have been, with jitter.
static func delay(failures: int) -> float:
	var longest := minf(_FIRST_DELAY * pow(2.0, failures), _LONGEST_DELAY)
	# The global generator is the game's, and may be seeded.
	return longest * RandomNumberGenerator.new().randf_range(0.5, 1.0)


static func timed_out(channel: ProwlChannel) -> ProwlError:
	return ProwlError.new(ProwlError.Code.DEADLINE_EXCEEDED, channel.url + " has stopped answering")


## Takes the failure of the latest attempt, if any, and says whether to make another.
func again(failure: ProwlError) -> bool:
	if failure == null:
		return false
	if failure.code == ProwlError.Code.UNAUTHENTICATED and not _has_renewed_key:
		_has_renewed_key = true
		return _channel.key_source.is_valid()
	if not (failure.is_outage() and _is_repeatable and _channel.has_answered):
		return false
	if _failures == 0:
		_first_failed_at = Time.get_ticks_msec()
	if Time.get_ticks_msec() - _first_failed_at >= _channel.patience * 1000.0:
		return false
	var until := ProwlClock.real_time() + delay(_failures)
	var pulse := ProwlPulse.new()
	while ProwlClock.real_time() < until:
		await pulse.next()
	_failures += 1
	return true
