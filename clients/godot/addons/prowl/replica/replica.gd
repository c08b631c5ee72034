class_name ProwlReplica
extends RefCounted
## A client's copy of a world, or of an area of it, kept up by frames.

## Empty until the first keyframe.
var epoch: String
var tick := 0
var state_hash := 0
var revision := 0
## When it is not the [code]version[/code] that ListPlaces gave, the places have been edited.
var places_version := 0
## It includes a batch of inputs if this is at least the outcome's [code]accepted_inputs[/code].
var accepted_inputs := 0
var has_area := false
## The cells that it covers, if it [member has_area].
var area: Rect2i
## The level of those cells.
var area_level := 0
## Level 0. Null until the first keyframe, or if the subscription omits the grid.
var grid: ProwlGrid
## A grid for each level. Empty while there is no [member grid].
var levels: Array[ProwlGrid]
var entities: Dictionary[int, ProwlEntityState]
var acts := ProwlActs.new()

var _unfinished: ProwlV1.PbFrame
var _needs_keyframe := true


## Takes a frame or a part of one. It gives null, and changes nothing, until the last part is in.
## A delta that does not follow on gives a failure, and changes nothing either.
func apply(part: ProwlV1.PbFrame) -> ProwlChanges:
	var frame := part
	if _unfinished:
		frame = _unfinished
		frame.merge(part)
		frame.more = part.more
	_unfinished = frame if frame.more else null
	if frame.more:
		return null
	var changes := ProwlChanges.new()
	changes.is_keyframe = frame.keyframe != ProwlV1.KEYFRAME_UNSPECIFIED
	if not changes.is_keyframe and (_needs_keyframe or frame.epoch != epoch):
		return _failed(ProwlError.Code.FAILED_PRECONDITION, frame, "is of another epoch")
	if not changes.is_keyframe and frame.tick != tick + 1:
		return _failed(ProwlError.Code.FAILED_PRECONDITION, frame, "does not follow %d" % tick)
	changes.frame = frame
	_needs_keyframe = not _apply_whole(frame, changes)
	if _needs_keyframe:
		return _failed(ProwlError.Code.DATA_LOSS, frame, "names an unknown entity or label")
	epoch = frame.epoch
	tick = frame.tick
	state_hash = frame.hash
	revision = frame.revision
	places_version = frame.places_version
	accepted_inputs = frame.accepted_inputs
	has_area = frame.area != null
	area = ProwlGrid.rect_of(frame.area)
	area_level = frame.area.z if has_area else 0
	return changes


## The ResumePoint of a subscription that goes on from here, or null if it needs a keyframe. It
## drops any unfinished frame.
func resume() -> ProwlV1.PbResumePoint:
	_unfinished = null
	if _needs_keyframe:
		return null
	var point := ProwlV1.PbResumePoint.new()
	point.epoch = epoch
	point.tick = tick
	point.area = ProwlGrid.rect_message(area, area_level) if has_area else null
	return point


func _apply_whole(frame: ProwlV1.PbFrame, changes: ProwlChanges) -> bool:
	if changes.is_keyframe:
		levels = ProwlGrid.levels_of(frame.grid) if frame.grid else ([] as Array[ProwlGrid])
		grid = levels[0] if levels else null
		entities.clear()
	for applied in frame.edits:
		if applied.edit and applied.revision > revision:
			changes.edits.append(applied.edit)
			for level in levels:
				level.apply(applied.edit)
	_remove(frame.left, changes.left)
	_remove(frame.out_of_area, changes.out_of_area)
	for message in frame.entered:
		entities[message.id] = ProwlEntityState.new(message, frame.tick)
		changes.entered.append(entities[message.id])
	if frame.moves:
		changes.moved = frame.moves.id
	changes.stopped = frame.stopped
	if not (_move(frame.moves, frame.tick) and _decide(frame, changes.decided)):
		return false
	if not (_update(frame.updated, changes.updated) and _stop(frame.stopped)):
		return false
	_take_events(frame, changes)
	return true


func _remove(ids: PackedInt64Array, removed: Array[ProwlEntityState]) -> void:
	for id in ids:
		if id in entities:
			removed.append(entities[id])
			entities.erase(id)


func _move(moves: ProwlV1.PbMoves, start_tick: int) -> bool:
	if moves == null:
		return true
	var ids := moves.id
	var xs := moves.x
	var ys := moves.y
	var ticks := moves.ticks
	var offset_xs := moves.offset_x
	var offset_ys := moves.offset_y
	var zs := moves.z
	var facings := moves.facing
	var has_levels := not zs.is_empty()
	var has_facings := not facings.is_empty()
	var is_continuous := not offset_xs.is_empty()
	if not entities.has_all(Array(ids)):
		return false
	for index in ids.size():
		var entity := entities[ids[index]]
		entity.cell = Vector2i(xs[index], ys[index])
		entity.move_ticks = ticks[index]
		entity.move_start_tick = start_tick
		if has_levels:
			entity.level = zs[index]
		if has_facings:
			entity.facing = facings[index]
		if is_continuous:
			entity.offset = Vector2(offset_xs[index], offset_ys[index])
	return true


func _decide(frame: ProwlV1.PbFrame, decided: PackedInt64Array) -> bool:
	for change in frame.decisions:
		var entity: ProwlEntityState = entities.get(change.id)
		var label: ProwlV1.PbLabel = frame.labels.get(change.label)
		if entity == null or label == null:
			return false
		entity.action = label.action
		entity.reason = label.reason
		entity.brain = label.brain
		entity.target_id = change.target_id
		entity.has_target = change.target_id != 0 or change.has("target_id")
		decided.append(change.id)
	return true


func _update(messages: Array[ProwlV1.PbEntity], updated: Array[ProwlEntityState]) -> bool:
	for message in messages:
		var entity: ProwlEntityState = entities.get(message.id)
		if entity == null:
			return false
		entity.take_traits(message)
		updated.append(entity)
	return true


func _stop(ids: PackedInt64Array) -> bool:
	for id in ids:
		var entity: ProwlEntityState = entities.get(id)
		if entity == null:
			return false
		entity.move_ticks = 0
	return true


func _take_events(frame: ProwlV1.PbFrame, changes: ProwlChanges) -> void:
	for event in frame.events:
		if event.tick == 0:
			event.tick = frame.tick
	changes.events = frame.events.duplicate()
	changes.lost_events = frame.lost_events
	acts.follow(frame.events)
	for id in frame.out_of_area:
		acts.forget(id)
	if changes.is_keyframe:
		var inferred := acts.replace(frame.acts, frame.tick)
		if epoch:
			changes.events.append_array(inferred)


static func _failed(code: ProwlError.Code, frame: ProwlV1.PbFrame, problem: String) -> ProwlChanges:
	var changes := ProwlChanges.new()
	changes.failure = ProwlError.new(code, "the frame of tick %d %s" % [frame.tick, problem])
	return changes
