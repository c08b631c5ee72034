class_name ProwlTracks
extends RefCounted
## The move that each entity is drawn in. Times are in ticks, and points are in the layout's units.
##
## It is laid out as parallel arrays, since GDScript reads those several times as fast as objects,
## and [method place_nodes] visits every entity in every frame of the engine.

# The cosine of the widest angle between a move and a facing that is along it.
const _ALONG := 0.6

var layout := ProwlLayout.new()
## How many ticks it takes to turn right round.
var turn_ticks := 2.0
## The ids of those that the latest [method begin] took to another level.
var climbed: PackedInt64Array

var _slots: Dictionary[int, int]
var _ids: PackedInt64Array
var _nodes: Array[Node2D]
var _levels: PackedInt32Array
var _body_offsets: PackedVector2Array
# A move ends at `_to` at the time `_ends`.
var _to: PackedVector2Array
var _velocities: PackedVector2Array
var _ends: PackedFloat64Array
# The server's facing, and the velocity with which it came to a stop.
var _facings: PackedInt64Array
var _ways: PackedVector2Array
# It was drawn at this angle at the time `_angle_times`. It turns only when it is asked to.
var _angles: PackedFloat64Array
var _angle_times: PackedFloat64Array
# 1 if it has a node that is not yet at `_to`.
var _is_stale: PackedByteArray


func has(id: int) -> bool:
	return id in _slots


func ids() -> PackedInt64Array:
	return _ids.duplicate()


## Adds an entity as it is in a tick, or puts one that it has somewhere else.
func put(entity: ProwlV1.PbEntity, tick := 0.0) -> void:
	if entity.id not in _slots:
		_slots[entity.id] = _ids.size()
		_resize(_ids.size() + 1)
	var slot := _slots[entity.id]
	var position := Vector2(ProwlGrid.cell_of(entity.cell)) + ProwlEntityState.offset_of(entity)
	_ids[slot] = entity.id
	_body_offsets[slot] = layout.body_offset(entity.size)
	_to[slot] = layout.to_point(position) + _body_offsets[slot]
	_velocities[slot] = Vector2.ZERO
	_ends[slot] = 0.0
	_levels[slot] = ProwlGrid.level_of(entity.cell)
	_facings[slot] = entity.facing
	_ways[slot] = Vector2.ZERO
	_angles[slot] = layout.way_of(entity.facing).angle()
	_angle_times[slot] = -INF
	_is_stale[slot] = 1
	var move := entity.move
	if move and ProwlGrid.level_of(move.from) == _levels[slot]:
		var from := layout.center_of(ProwlGrid.cell_of(move.from))
		if move.from_position:
			from = layout.to_point(Vector2(move.from_position.x, move.from_position.y))
		_velocities[slot] = (_to[slot] - _body_offsets[slot] - from) / move.ticks
		_ends[slot] = tick + move.ticks_left


## Takes an entity's new size and facing.
func update(entity: ProwlV1.PbEntity) -> void:
	var slot := _slots[entity.id]
	var body_offset := layout.body_offset(entity.size)
	_to[slot] += body_offset - _body_offsets[slot]
	_body_offsets[slot] = body_offset
	_is_stale[slot] = 1
	if entity.facing != _facings[slot]:
		_facings[slot] = entity.facing
		_ways[slot] = Vector2.ZERO


func remove(id: int) -> void:
	if id not in _slots:
		return
	var slot := _slots[id]
	var last := _ids.size() - 1
	_slots[_ids[last]] = slot
	_slots.erase(id)
	for column: Variant in _columns():
		column[slot] = column[last]
	_resize(last)


## Has [method place_nodes] move this node, or none, with the entity.
func attach(id: int, node: Node2D) -> void:
	if id in _slots:
		_nodes[_slots[id]] = node
		_is_stale[_slots[id]] = 1


## Begins the moves of a tick, and gives the ids of those that had been standing.
func begin(moves: ProwlV1.PbMoves, tick: float) -> PackedInt64Array:
	var started := PackedInt64Array()
	climbed.clear()
	var moved := moves.id
	var xs := moves.x
	var ys := moves.y
	var durations := moves.ticks
	var offset_xs := moves.offset_x
	var offset_ys := moves.offset_y
	var is_continuous := not offset_xs.is_empty()
	var is_shifted := layout.is_shifted()
	var transform := layout.transform
	var zs := moves.z
	var facings := moves.facing
	var has_levels := not zs.is_empty()
	var has_facings := not facings.is_empty()
	var index := -1
	for id in moved:
		index += 1
		var slot := _slots[id]
		var to := Vector2(xs[index], ys[index])
		to += Vector2(offset_xs[index], offset_ys[index]) if is_continuous else Vector2(0.5, 0.5)
		to = (layout.to_point(to) if is_shifted else transform * to) + _body_offsets[slot]
		var ticks := durations[index]
		if has_levels and zs[index] != _levels[slot]:
			_levels[slot] = zs[index]
			climbed.append(id)
			ticks = 0
		if ticks == 0:
			_velocities[slot] = Vector2.ZERO
			_ways[slot] = Vector2.ZERO
		else:
			if not _velocities[slot]:
				started.append(id)
			var from := point_at(id, tick) if _ends[slot] > tick else _to[slot]
			_velocities[slot] = (to - from) / ticks
		_facings[slot] = facings[index] if has_facings else ProwlV1.FACING_UNSPECIFIED
		_to[slot] = to
		_ends[slot] = tick + ticks
		_is_stale[slot] = 1
	return started


func stop(id: int) -> void:
	var slot := _slots[id]
	_ways[slot] = _velocities[slot]
	_velocities[slot] = Vector2.ZERO


func is_moving(id: int) -> bool:
	return _velocities[_slots[id]] != Vector2.ZERO


func level_of(id: int) -> int:
	return _levels[_slots[id]]


func point_at(id: int, time: float) -> Vector2:
	var slot := _slots[id]
	return _to[slot] - _velocities[slot] * maxf(_ends[slot] - time, 0.0)


## A unit vector.
func facing_at(id: int, time: float) -> Vector2:
	var slot := _slots[id]
	var way := layout.way_of(_facings[slot])
	var going := _velocities[slot] if _velocities[slot] else _ways[slot]
	# The way that it goes is finer than the eight facings, so it serves if the two agree.
	if going.normalized().dot(way) > _ALONG or going and not _facings[slot]:
		way = going
	var turn := PI * minf(absf(time - _angle_times[slot]) / turn_ticks, 1.0)
	_angles[slot] = rotate_toward(_angles[slot], way.angle(), turn)
	_angle_times[slot] = time
	return Vector2.from_angle(_angles[slot])


# Calling the setter is much faster than assigning to the property of a node that has a script.
func place_nodes(time: float) -> void:
	var slot := -1
	for is_stale in _is_stale:
		slot += 1
		if is_stale:
			var node := _nodes[slot]
			var left := _ends[slot] - time
			if left > 0.0 and node:
				node.set_position(_to[slot] - _velocities[slot] * left)
			else:
				_is_stale[slot] = 0
				if node:
					node.set_position(_to[slot])


func _columns() -> Array:
	return [
		_ids,
		_nodes,
		_levels,
		_body_offsets,
		_to,
		_velocities,
		_ends,
		_facings,
		_ways,
		_angles,
		_angle_times,
		_is_stale,
	]


func _resize(size: int) -> void:
	for column: Variant in _columns():
		@warning_ignore("unsafe_method_access")
		column.resize(size)
