class_name ProwlPlayback
extends RefCounted
## Holds each tick back until the render clock reaches it, and says where to draw each entity.

## The picture has reached a tick. [param started] has the ids of those that began to move.
signal played(changes: ProwlChanges, started: PackedInt64Array)

const TURN_SECONDS := 0.1
# Ticks beyond these are played at once, as while the scene tree is paused.
const _MOST_WAITING := 512

var clock: ProwlClock
var tracks := ProwlTracks.new()

var _waiting: Array[ProwlChanges]


func _init(tick_rate := 20.0) -> void:
	clock = ProwlClock.new(tick_rate)


## Takes what a replica gave for a tick, at a real time in seconds.
func take(changes: ProwlChanges, now: float) -> void:
	var frame := changes.frame
	_waiting.append(changes)
	if changes.is_keyframe:
		clock.restart(frame.tick, now)
	else:
		clock.arrive(frame.tick, now, frame.timing.due_us if frame.timing else 0)
	while _waiting.size() > (0 if changes.is_keyframe else _MOST_WAITING):
		_play_next()


## Moves on to a real time. Call it once in each frame of the engine.
func advance(now: float) -> void:
	clock.advance(now)
	while _waiting and _waiting[0].frame.tick <= clock.time:
		_play_next()
	tracks.place_nodes(clock.time)


## Where to draw an entity that [member tracks] has.
func point_of(id: int) -> Vector2:
	return tracks.point_at(id, clock.time)


func facing_of(id: int) -> Vector2:
	return tracks.facing_at(id, clock.time)


func _play_next() -> void:
	var changes: ProwlChanges = _waiting.pop_front()
	var frame := changes.frame
	tracks.turn_ticks = TURN_SECONDS / clock.period
	for id in _missing_from(frame) if changes.is_keyframe else frame.left + frame.out_of_area:
		tracks.remove(id)
	for entity in frame.entered:
		tracks.put(entity, frame.tick)
	var started := tracks.begin(frame.moves, frame.tick) if frame.moves else PackedInt64Array()
	for entity in frame.updated:
		tracks.update(entity)
	for id in frame.stopped:
		tracks.stop(id)
	played.emit(changes, started)


func _missing_from(keyframe: ProwlV1.PbFrame) -> PackedInt64Array:
	var present: Dictionary[int, bool] = {}
	for entity in keyframe.entered:
		present[entity.id] = true
	var missing := PackedInt64Array()
	for id in tracks.ids():
		if id not in present:
			missing.append(id)
	return missing
