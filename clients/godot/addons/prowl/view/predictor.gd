class_name ProwlPredictor
extends RefCounted
## Draws the player's own moves at once, and goes back to the server's word if they differ.
##
## Positions are in cells, points are in the layout's units, and times are real seconds.

## The player is not where it was predicted to be: a move was refused, or the game moved it.
signal corrected

# A refused move slides back in this many seconds, unless that is further than this many cells.
const _CORRECTION_SECONDS := 0.15
const _FURTHEST_SLIDE := 3.0
# Positions that differ by less, in cells, differ by rounding.
const _TOLERANCE := 0.02

var layout := ProwlLayout.new()
## Whether the replica has the player. Until then the rest means nothing.
var is_placed := false
## The position that the player is at or going to.
var destination := Vector2.ZERO
## The level of that position.
var level := 0

var _replica: ProwlReplica
var _id: int
var _clock: ProwlClock
# The moves that the replica does not include yet, oldest first.
var _moves: Array[Move]
var _from := Vector2.ZERO
var _to := Vector2.ZERO
var _starts_at := 0.0
var _ends_at := 0.0
var _old_angle := 0.0
var _angle := 0.0
var _turned_at := 0.0


class Move:
	var to: Vector2
	var level: int
	var made_at: float
	## The tick of its outcome, or -1 until that has come.
	var tick := -1
	## Whether it goes on from a move that was refused.
	var is_doubtful := false


func _init(replica: ProwlReplica, player_id: int, clock: ProwlClock) -> void:
	_replica = replica
	_id = player_id
	_clock = clock


## The player as the replica has it, or null.
func player() -> ProwlEntityState:
	return _replica.entities.get(_id)


## The player begins a move. Call [method settle] when its outcome comes. A move to another
## level is a jump.
func move(to: Vector2, seconds: float, now: float, to_level := level) -> void:
	var made := Move.new()
	made.to = to
	made.level = to_level
	made.made_at = now
	_moves.append(made)
	_head_for(to, to_level, seconds, now, true)


## The oldest move that has no outcome gets this one.
func settle(outcome_tick: int, is_rejected: bool, now: float) -> void:
	var index := _moves.find_custom(func(each: Move) -> bool: return each.tick < 0)
	if index < 0:
		return
	if is_rejected:
		var was_trusted := not _moves[index].is_doubtful
		_moves.remove_at(index)
		for later: Move in _moves.slice(index) if was_trusted else []:
			later.is_doubtful = true
	else:
		_moves[index].tick = outcome_tick
		_moves[index].is_doubtful = false
	_reconcile(now, null)


## Takes what the replica gave for a tick.
func take(changes: ProwlChanges, now: float) -> void:
	if changes.frame.keyframe == ProwlV1.KEYFRAME_NEW_EPOCH:
		# The world may have gone back, so the ticks of earlier outcomes mean nothing.
		while _moves and _moves[0].tick >= 0:
			_moves.pop_front()
	_reconcile(now, changes)
	var state := player()
	# The game may have turned the player. One that is walking keeps to its own way.
	if state and state in changes.updated and _moves.is_empty() and not is_moving(now):
		_head_for(destination, level, 0.0, now, false)
		_turn(layout.way_of(state.facing), now)


## For how long the oldest move has been waiting to show in a frame.
func lead(now: float) -> float:
	return now - _moves[0].made_at if _moves else 0.0


func point_at(now: float) -> Vector2:
	if now >= _ends_at:
		return _to
	return _from.lerp(_to, maxf(inverse_lerp(_starts_at, _ends_at, now), 0.0))


func facing_at(now: float) -> Vector2:
	var turned := clampf((now - _turned_at) / ProwlPlayback.TURN_SECONDS, 0.0, 1.0)
	return Vector2.from_angle(lerp_angle(_old_angle, _angle, turned))


func is_moving(now: float) -> bool:
	return now < _ends_at


func _reconcile(now: float, changes: ProwlChanges) -> void:
	while _moves and _moves[0].tick >= 0 and _moves[0].tick < _replica.tick:
		_moves.pop_front()
	var state := player()
	var was_placed := is_placed
	is_placed = state != null
	if not is_placed:
		return
	var expected := state.position
	var expected_level := state.level
	for each in _moves:
		if not each.is_doubtful:
			expected = each.to
			expected_level = each.level
	if not was_placed:
		_head_for(expected, expected_level, 0.0, now, false)
		_turn(layout.way_of(state.facing), now - ProwlPlayback.TURN_SECONDS)
	elif expected.distance_to(destination) > _TOLERANCE or expected_level != level:
		if changes and (_id in changes.moved or state in changes.entered):
			_head_for(expected, expected_level, state.move_ticks * _clock.period, now, true)
		else:
			var is_near := expected.distance_to(destination) <= _FURTHEST_SLIDE
			_head_for(expected, expected_level, _CORRECTION_SECONDS if is_near else 0.0, now, false)
		corrected.emit()


func _head_for(to: Vector2, to_level: int, seconds: float, now: float, turns: bool) -> void:
	var state := player()
	destination = to
	_from = point_at(now)
	_to = layout.to_point(to) + layout.body_offset(state.size if state else 1)
	_starts_at = now
	_ends_at = now + seconds if to_level == level else now
	level = to_level
	if turns and _ends_at > now and _to != _from:
		_turn(_to - _from, now)


func _turn(way: Vector2, now: float) -> void:
	_old_angle = facing_at(now).angle()
	_angle = way.angle()
	_turned_at = now
