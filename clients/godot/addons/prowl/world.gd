class_name ProwlWorld
extends Node2D
## A world on a Prowl server. It keeps a [ProwlEntity] child for each entity, and moves it smoothly.
##
## [method create] makes the world from a TileMapLayer, and [method join] follows one that exists.

## The first frame is in, and the entities have their nodes.
signal joined
## A tick has been applied to [member replica]. The picture reaches it a little later.
signal ticked(changes: ProwlChanges)
## [code]replica.grid[/code] has been edited or replaced.
signal grid_changed(changes: ProwlChanges)
## The connection is lost. It tries again until it is back.
signal reconnecting(error: ProwlError)
signal reconnected
## The server refused an input. With nothing connected, that is printed as a warning.
signal rejected(input: Dictionary, error: ProwlError)
## A call failed, or it has stopped following. With nothing connected, that is printed as an error.
signal failed(error: ProwlError)

@warning_ignore_start("unused_signal")
signal entity_entered(entity: ProwlEntity)
signal entity_left(entity: ProwlEntity)
## Every event comes once and in order, when the picture reaches its tick.
signal event_happened(event: ProwlV1.PbEvent)
## The events of these ticks cannot be had any more, as after a crash of the server.
signal events_lost(ticks: ProwlV1.PbTickRange)
@warning_ignore_restore("unused_signal")

enum OnReady {
	NOTHING,
	JOIN,
	CREATE,
	## Deletes any world with this id, and then creates it.
	REPLACE,
}

## The server's gateway.
@export var url := "http://127.0.0.1:8080"
## For an https URL whose certificate the system does not trust: the certificate of its CA.
@export var trusted_certificate: X509Certificate
@export var world_id := "godot"
@export var on_ready := OnReady.NOTHING
## The layer whose cells are the world's.
@export var tile_map: TileMapLayer
## The brain files of a new world.
@export_file("*.yaml", "*.yml", "*.json") var brains: Array[String] = []
## This game runs the ticks, by [method step].
@export var stepped := false

@export_group("Levels")
## A layer for level 1, one for level 2, and so on. Each lies where [member tile_map] does, which is
## level 0. Its TileMapLayer children are its overlays, and the level has its node's name.
@export var more_levels: Array[TileMapLayer] = []
## The stairs and doors of a new world, each as the API's Link, with Vector3i ends.
@export var links: Array[Dictionary] = []
## Only this level's layers and entities are visible. -1 shows all.
@export_range(-1, 1023) var shown_level := 0:
	set(value):
		if value != shown_level:
			shown_level = value
			_show_level()
## Whether [member shown_level] follows the own player.
@export var shows_own_level := true

@export_group("New world")
## More layers over [member tile_map], from the bottom up.
@export var overlays: Array[TileMapLayer] = []
## A tile's polygons block only if their physics layer is on one of these collision layers.
@export_flags_2d_physics var collision_mask := 0xFFFF_FFFF
## Whether a cell with no tile is blocked.
@export var empty_blocks := false
@export_enum("Never:1", "Strict:2", "One Wall:3", "Always:4") var diagonal := 2
@export_range(1, 1000) var tick_rate := 20
## Entities have exact positions, and move at any angle.
@export var continuous := false

@export_group("Entities")
## The scene of an entity that has no node yet, by its look. This comes before the others.
@export var look_scenes: Dictionary[String, PackedScene] = {}
## The scene of an NPC that has no node yet, by the name of its brain.
@export var brain_scenes: Dictionary[String, PackedScene] = {}
## The scene of any other NPC.
@export var npc_scene: PackedScene
@export var player_scene: PackedScene
@export var object_scene: PackedScene
## The size of a cell in pixels, if there is no [member tile_map].
@export var cell_size := Vector2i(32, 32)
## The least that the picture stays behind the frames, to hide their jitter.
@export_range(0, 1, 0.01, "suffix:s") var delay := 0.1

@export_group("Own player")
## The player that this client moves, or 0. A child of the kind Own Player sets it.
@export var player_id := 0
## The speed that it was spawned with, in cells per second. Such a child sets this too.
@export_range(0.1, 50, 0.1, "or_greater") var player_speed := 5.0
## The API's Mover, for a player with its own view of [code]terrains[/code]. Such a child sets this
## too. A token is not told its [code]tags[/code] and [code]faction[/code], so give those here.
@export var player_mover := {}
## Whether [method steer] takes stairs, doors and other links.
@export var steer_takes_links := true
## Follow only the entities within this many steps of it. 0 follows all.
@export_range(0, 100, 1, "or_greater") var area_radius := 0

## Makes every call of the API. Give it your [code]key[/code] or [code]key_source[/code].
var client := ProwlClient.new()
## The world's settings, as of joining.
var info: ProwlV1.PbWorld
## The world as of the latest frame.
var replica := ProwlReplica.new()
## Converts between cells and this node's points.
var layout := ProwlLayout.new()
var is_joined := false

var _follower: ProwlFollower
var _stepper: ProwlStepper
var _outbox: ProwlOutbox
var _playback: ProwlPlayback
var _nodes: ProwlEntityNodes
var _player: ProwlOwnPlayer
# Counts the calls of `leave`, so that a join which one interrupts goes no further.
var _visit := 0
var _join_failure: ProwlError
var _pulse := ProwlPulse.new()


# A script that extends this one can have its own `_ready` and `_process`.
func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		set_process_internal(true)
		# Deferred, so that any `_ready` can set a key first.
		if on_ready == OnReady.JOIN:
			join.call_deferred()
		elif on_ready != OnReady.NOTHING:
			create.call_deferred({}, on_ready == OnReady.REPLACE)
	elif what == NOTIFICATION_INTERNAL_PROCESS and _playback:
		var now := ProwlClock.real_time()
		var playback := _playback
		playback.advance(now)
		if _player:
			_player.walker.speed = player_speed
			_player.walker.mover = player_mover
			_player.walker.takes_links = steer_takes_links
			_player.advance(now, entity(player_id))


## Creates the world from the layers, the brains and the [ProwlEntity] children, and joins it.
## [param options] has other fields of CreateWorldRequest. Gives null, or the error.
func create(options := {}, replace := false) -> ProwlError:
	leave()
	_prepare()
	var visit := _visit
	var request := ProwlWorldRequest.new(self, options)
	if request.failure:
		return _report(request.failure)
	var reply := await client.create_world(request.fields)
	if replace and reply.failure and reply.failure.code == ProwlError.Code.ALREADY_EXISTS:
		var deleted := await client.delete_world({"world_id": world_id})
		if deleted.failure:
			return _report(deleted.failure)
		reply = await client.create_world(request.fields)
	for warning in reply.warnings:
		push_warning("Prowl: " + warning)
	if reply.failure:
		return _report(request.with_node_names(reply.failure))
	return await join() if visit == _visit else _interrupted()


## Follows the world [member world_id], or only an [param area] of it as [ProwlFollower] makes them.
## It returns once the first frame is in. Gives null, or the error.
func join(area := {}) -> ProwlError:
	leave()
	_prepare()
	var visit := _visit
	var reply := await client.get_world({"world_id": world_id})
	if visit != _visit:
		return _interrupted()
	if reply.failure:
		return _report(reply.failure)
	info = reply.world
	_open(area)
	var stepper := _stepper
	var failure: ProwlError = await stepper.open() if stepper else null
	if failure and visit == _visit:
		_on_lost(failure)
	while visit == _visit and not is_joined and _join_failure == null:
		await _pulse.next()
	return _join_failure if visit == _visit else _interrupted()


## Stops following, and lets every entity leave. The world stays on the server.
func leave() -> void:
	_visit += 1
	is_joined = false
	if _follower:
		_follower.stop()
	if _stepper:
		_stepper.ticked.disconnect(_on_ticked)
	var nodes := _nodes
	_follower = null
	_stepper = null
	_outbox = null
	_playback = null
	_nodes = null
	_player = null
	if nodes:
		nodes.close()


## Sends inputs, as [ProwlInputs] makes them. They apply in the order of the calls, each once.
func send(inputs: Array) -> ProwlV1.PbOutcome:
	if _outbox == null:
		return _refuse("send needs a world; call join or create first")
	return _check(await _outbox.send(inputs), inputs)


## In a [member stepped] world: applies inputs, runs so many ticks and updates [member replica].
func step(inputs: Array = [], ticks := 1) -> ProwlV1.PbOutcome:
	if _stepper == null or not is_joined:
		return _refuse("step needs a world; set `stepped`, and await join or create")
	return _check(await _outbox.step(_stepper, inputs, ticks), inputs)


## Takes the arguments of [method ProwlPath.query].
func find_path(start: Variant, goal: Variant, options := {}) -> ProwlPath:
	_connect_client()
	var path := await ProwlPath.find(client, world_id, ProwlPath.query(start, goal, options))
	_report(path.failure)
	return path


## Answers queries from [method ProwlPath.query], in order. A bad one fails alone.
func find_paths(queries: Array, batch_size := 64) -> Array[ProwlPath]:
	_connect_client()
	return await ProwlPath.find_all(client, world_id, queries, batch_size)


## Moves the area that [method join] was given. Gives null, or the error.
func move_area(area: Dictionary) -> ProwlError:
	if _follower == null:
		return _refuse("move_area needs a world that was joined with an area").failure
	var follower := _follower
	return _report(await follower.move_area(area))


## Walks the own player in a direction, until it is steered another way or with zero.
func steer(direction: Vector2) -> void:
	if _player:
		_player.steer(direction)


## Finds a path for the own player, and has it start along that. Steering ends the walk.
func walk_to(goal: Variant, options := {"partial": true}) -> ProwlPath:
	var player := _player
	if player and player.predictor.is_placed:
		var mover := ProwlMover.new(player_mover, player.predictor.player())
		return await player.walk(find_path.bind(goal, options.merged({"mover": mover.fields})))
	var none := ProwlPath.new()
	none.failure = _refuse("walk_to needs the entity `player_id` to be in the world").failure
	return none


## For a game with its own movement: predicts and sends one move of the own player.
## [param to] is a Vector2i for a cell, or a Vector2 for a position in cells. It stays on its level,
## unless it is given another.
func move_player(to: Variant, ticks := 0, level := -1) -> void:
	if to is not Vector2i and to is not Vector2 or ticks < 0:
		_report(ProwlError.invalid("move_player takes a Vector2i or a Vector2, and ticks from 0"))
	elif _player:
		var to_level := _player.predictor.level if level < 0 else level
		_player.move(to, to_level, ticks, ticks * _playback.clock.period)
	else:
		_refuse("move_player needs a world that was joined with a `player_id`")


## The node of an entity that is in the picture, or null.
func entity(id: int) -> ProwlEntity:
	return _nodes.by_id.get(id) if _nodes else null


func entities() -> Array[ProwlEntity]:
	var nodes: Array[ProwlEntity] = []
	if _nodes:
		nodes.assign(_nodes.by_id.values())
	return nodes


## The way that an entity is drawn facing, as a unit vector.
func facing_of(id: int) -> Vector2:
	if _player and id == player_id:
		return _player.predictor.facing_at(ProwlClock.real_time())
	return _playback.facing_of(id) if _playback and _playback.tracks.has(id) else Vector2.RIGHT


## The scene for an entity that has no node. Override it to choose by something else.
func scene_for(state: ProwlEntityState) -> PackedScene:
	if state.look in look_scenes:
		return look_scenes[state.look]
	if state.kind == ProwlV1.ENTITY_KIND_OBJECT:
		return object_scene
	if state.kind == ProwlV1.ENTITY_KIND_PLAYER:
		return player_scene
	return brain_scenes.get(state.brain, npc_scene)


## The layers of a level, from the bottom up.
func layers_of(level: int) -> Array[TileMapLayer]:
	var layers: Array[TileMapLayer] = [more_levels[level - 1] if level > 0 else tile_map]
	if level == 0:
		layers.append_array(overlays)
	elif layers[0]:
		layers.append_array(layers[0].find_children("", "TileMapLayer", true, false))
	return layers


func _show_level() -> void:
	for level in more_levels.size() + 1 if more_levels else 0:
		for layer in layers_of(level):
			if layer:
				layer.visible = shown_level < 0 or level == shown_level
	if _nodes:
		_nodes.show_level()


func _connect_client() -> void:
	client.url = url
	if trusted_certificate:
		client.tls = TLSOptions.client(trusted_certificate)


func _prepare() -> void:
	_connect_client()
	_join_failure = null
	_show_level()
	layout = _layout_for(ProwlV1.PbGeometry.new())
	for node in ProwlEntityNodes.placed_in(self):
		if node.kind == ProwlEntity.Kind.OWN_PLAYER:
			player_id = node.id
			player_speed = node.speed if node.speed > 0.0 else player_speed
			player_mover = node.spawn_options.get("mover", player_mover)


func _layout_for(geometry: ProwlV1.PbGeometry) -> ProwlLayout:
	if tile_map == null or tile_map.tile_set == null:
		return ProwlLayout.of_geometry(geometry, cell_size)
	var placement := global_transform.affine_inverse() * tile_map.global_transform
	return ProwlLayout.of_layer(tile_map, placement)


func _open(area: Dictionary) -> void:
	if area.is_empty() and area_radius > 0:
		area = ProwlFollower.around(player_id, area_radius)
	if stepped:
		_stepper = ProwlStepper.new(client, world_id)
		_stepper.ticked.connect(_on_ticked)
		replica = _stepper.replica
	else:
		_follower = ProwlFollower.new(client, world_id, area)
		_follower.ticked.connect(_on_ticked)
		_follower.reconnecting.connect(reconnecting.emit)
		_follower.reconnected.connect(reconnected.emit)
		_follower.failed.connect(_on_lost)
		_follower.start()
		replica = _follower.replica
	layout = _layout_for(info.geometry)
	_outbox = ProwlOutbox.new(client, world_id)
	_playback = ProwlPlayback.new(info.tick_rate)
	_playback.clock.delay = 0.0 if stepped else delay
	_playback.tracks.layout = layout
	_nodes = ProwlEntityNodes.new(self, _playback)
	if player_id != 0:
		_player = ProwlOwnPlayer.new(player_id, replica, _playback.clock, info, _outbox)
		_player.predictor.layout = layout
		_player.rejected.connect(_on_rejected)


func _on_ticked(changes: ProwlChanges) -> void:
	var visit := _visit
	var now := ProwlClock.real_time()
	var playback := _playback
	if _player:
		_player.predictor.take(changes, now)
	playback.take(changes, now)
	if visit == _visit and not is_joined:
		is_joined = true
		joined.emit()
	if visit == _visit and (changes.is_keyframe or changes.edits):
		grid_changed.emit(changes)
	if visit == _visit:
		ticked.emit(changes)


func _on_lost(error: ProwlError) -> void:
	is_joined = false
	_player = null
	_join_failure = error
	_report(error)


func _check(outcome: ProwlV1.PbOutcome, inputs: Array) -> ProwlV1.PbOutcome:
	_report(outcome.failure)
	for warning in outcome.warnings:
		push_warning("Prowl: " + warning)
	for rejection in outcome.rejections:
		var is_held := rejection.index < inputs.size() and inputs[rejection.index] is Dictionary
		var input: Dictionary = inputs[rejection.index] if is_held else {}
		_on_rejected(input, ProwlError.from_message(rejection.error))
	return outcome


func _on_rejected(input: Dictionary, error: ProwlError) -> void:
	if not rejected.has_connections():
		push_warning("Prowl refused %s: %s" % [input, error])
	rejected.emit(input, error)


func _refuse(problem: String) -> ProwlV1.PbOutcome:
	var outcome := ProwlV1.PbOutcome.new()
	outcome.failure = _report(ProwlError.new(ProwlError.Code.FAILED_PRECONDITION, problem))
	return outcome


func _report(error: ProwlError) -> ProwlError:
	if error:
		if not failed.has_connections():
			push_error("Prowl: %s" % error)
		failed.emit(error)
	return error


static func _interrupted() -> ProwlError:
	return ProwlError.new(ProwlError.Code.CANCELED, "the world was left before it was joined")
