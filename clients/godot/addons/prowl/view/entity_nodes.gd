class_name ProwlEntityNodes
extends RefCounted
## Keeps a [ProwlEntity] under a [ProwlWorld] for each entity in the picture.
##
## A node that the game placed is hidden while its entity is away. The others are made and freed.

var by_id: Dictionary[int, ProwlEntity]

var _world: ProwlWorld
var _playback: ProwlPlayback
var _placed: Dictionary[int, ProwlEntity]
var _is_closed := false


func _init(world: ProwlWorld, playback: ProwlPlayback) -> void:
	_world = world
	_playback = playback
	_playback.played.connect(_on_played)
	for node in placed_in(world):
		_placed[node.id] = node
		_watch(node)


## The entities that the game has put under a world. Those with no id get the lowest that are free.
static func placed_in(world: ProwlWorld) -> Array[ProwlEntity]:
	var nodes: Array[ProwlEntity] = []
	var taken: Dictionary[int, bool] = {0: true}
	for child in world.get_children():
		var node := child as ProwlEntity
		if node and not node.is_queued_for_deletion():
			nodes.append(node)
			taken[node.id] = true
	var lowest := 0
	for node in nodes:
		if node.id == 0:
			while lowest in taken:
				lowest += 1
			node.id = lowest
			taken[lowest] = true
	return nodes


## Lets every entity leave. Nothing enters after that.
func close() -> void:
	_is_closed = true
	for id: int in by_id.keys():
		_dismiss(id)


## In a world of several levels, hides those that are not on the one that is shown.
func show_level() -> void:
	for node: ProwlEntity in by_id.values():
		_hide_if_elsewhere(node)


func _watch(node: ProwlEntity) -> void:
	node.freeing.connect(_forget)
	node.level_changed.connect(_on_level_changed.bind(node))


func _on_level_changed(_level: int, node: ProwlEntity) -> void:
	if by_id.get(node.id) == node:
		_show(node)


func _show(node: ProwlEntity) -> void:
	if node.id == _world.player_id and _world.shows_own_level:
		_world.shown_level = node.level
	_hide_if_elsewhere(node)


func _hide_if_elsewhere(node: ProwlEntity) -> void:
	if _world.info.levels:
		node.visible = _world.shown_level < 0 or node.level == _world.shown_level


func _on_played(changes: ProwlChanges, started: PackedInt64Array) -> void:
	var frame := changes.frame
	var tracks := _playback.tracks
	var gone := frame.left + frame.out_of_area
	if changes.is_keyframe:
		gone = PackedInt64Array(by_id.keys() + _placed.keys())
	else:
		for id in gone:
			# Another entity has taken the id within the tick.
			if tracks.has(id):
				_dismiss(id)
	for state in changes.entered:
		_enter(state)
	_set_moving(started, true)
	_set_moving(frame.stopped, false)
	if frame.moves and 0 in frame.moves.ticks:
		for index in frame.moves.id.size():
			if frame.moves.ticks[index] == 0:
				_set_moving([frame.moves.id[index]], false)
	for id in tracks.climbed if frame.moves else PackedInt64Array():
		if id in by_id and id != _world.player_id:
			by_id[id].level = tracks.level_of(id)
			by_id[id].is_moving = false
	for message in frame.updated:
		if message.id in by_id:
			by_id[message.id].show_traits(message.look)
	for change in frame.decisions:
		if change.id in by_id:
			by_id[change.id].show_decision(frame.labels[change.label].action)
	_announce(changes)
	for id in gone:
		if not tracks.has(id):
			_dismiss(id)


func _enter(state: ProwlEntityState) -> void:
	if _is_closed:
		return
	var is_new := state.id not in by_id
	var node: ProwlEntity = by_id.get(state.id, _placed.get(state.id))
	if node == null:
		node = _make(state)
	by_id[state.id] = node
	node.world = _world
	node.state = state
	if state.id != _world.player_id:
		node.is_moving = _playback.tracks.is_moving(state.id)
		_playback.tracks.attach(state.id, node)
	if is_new or state.id != _world.player_id:
		node.position = _playback.point_of(state.id)
		node.level = _playback.tracks.level_of(state.id)
	var action := state.message.decision.action if state.message.decision else ""
	if not is_new:
		if state.message.look != node.look:
			node.show_traits(state.message.look)
		if action != node.action:
			node.show_decision(action)
		return
	node.action = action
	node.look = state.message.look
	if state.id in _placed:
		node.show()
		node.queue_redraw()
	else:
		_world.add_child(node)
	_show(node)
	_world.entity_entered.emit(node)


func _make(state: ProwlEntityState) -> ProwlEntity:
	var scene := _world.scene_for(state)
	var made := scene.instantiate() if scene else null
	var node := made as ProwlEntity
	if node == null:
		node = ProwlEntity.new()
		if made:
			node.add_child(made)
	_watch(node)
	node.id = state.id
	node.name = "Entity" + String.num_uint64(state.id)
	node.brain = state.brain
	node.kind = ProwlEntity.Kind.NPC
	if state.kind == ProwlV1.ENTITY_KIND_PLAYER:
		var is_own := state.id == _world.player_id
		node.kind = ProwlEntity.Kind.OWN_PLAYER if is_own else ProwlEntity.Kind.PLAYER
	elif state.kind == ProwlV1.ENTITY_KIND_OBJECT:
		node.kind = ProwlEntity.Kind.OBJECT
	return node


# The player's own node goes by its prediction.
func _set_moving(ids: PackedInt64Array, is_moving: bool) -> void:
	for id in ids:
		var node: ProwlEntity = by_id.get(id)
		if node and id != _world.player_id:
			node.is_moving = is_moving


func _announce(changes: ProwlChanges) -> void:
	if changes.lost_events and not _is_closed:
		_world.events_lost.emit(changes.lost_events)
	for event in changes.events:
		if event.id in by_id:
			by_id[event.id].show_event(event)
		if not _is_closed:
			_world.event_happened.emit(event)


func _dismiss(id: int) -> void:
	var node: ProwlEntity = by_id.get(id)
	if id in _placed:
		_placed[id].hide()
	if node == null:
		return
	by_id.erase(id)
	_playback.tracks.attach(id, null)
	node.show_leaving()
	_world.entity_left.emit(node)
	if id not in _placed:
		node.queue_free()


# The game may free a node at any time.
func _forget(node: ProwlEntity) -> void:
	if _placed.get(node.id) == node:
		_placed.erase(node.id)
	if by_id.get(node.id) == node:
		by_id.erase(node.id)
		_playback.tracks.attach(node.id, null)
