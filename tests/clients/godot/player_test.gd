extends "suite.gd"

const ROOM: Array[String] = [
	"......",
	".##.2.",
	"...#..",
]
const LOCK := {"tags": ["key"], "factions": ["guards"]}


func test_the_predicted_steps_are_those_that_the_server_allows() -> void:
	var chance := RandomNumberGenerator.new()
	chance.seed = 1
	for rule in range(1, 5):
		var geometries: Array[Dictionary] = [
			{"topology": ProwlV1.TOPOLOGY_SQUARE, "diagonal": rule, "diagonal_cost": 1.2},
			{"topology": ProwlV1.TOPOLOGY_STAGGERED, "diagonal": rule, "stagger": rule},
			{"topology": ProwlV1.TOPOLOGY_HEX, "stagger": rule},
		]
		for geometry in geometries:
			await _compare_steps(await _random_grid(geometry, chance))
			await admin.delete_world({"world_id": world_id})


func test_a_walker_keeps_its_speed_at_any_frame_rate() -> void:
	await create(
		[".".repeat(40)], [ProwlInputs.spawn_player(PLAYER, Vector2i.ZERO)], {"paused": true}
	)
	var info := (await admin.get_world({"world_id": world_id})).world
	var stepper := ProwlStepper.new(admin, world_id)
	await stepper.open()
	for fps: float in [13.0, 60.0, 144.0]:
		var clock := ProwlClock.new(20)
		var predictor := ProwlPredictor.new(stepper.replica, PLAYER, clock)
		var changes := ProwlChanges.new()
		changes.frame = ProwlV1.PbFrame.new()
		predictor.take(changes, 0.0)
		var walker := ProwlWalker.new(stepper.replica, predictor, clock, info)
		walker.speed = 7.0
		walker.heading = Vector2.RIGHT
		for frame in int(fps):
			walker.advance(frame / fps)
			near(predictor.point_at(frame / fps), Vector2(0.5 + 7.0 * frame / fps, 0.5))
		# With no word from the server, it stops after a second.
		for frame in range(int(fps), int(fps) * 3):
			walker.advance(frame / fps)
		check(walker.cell().x in [7, 8], str(walker.cell()))


func test_a_token_may_make_every_move_that_steering_makes() -> void:
	for continuous: bool in [false, true]:
		var world := await _join_as_player({"continuous": continuous})
		var refused := record(world.rejected)
		var node := world.entity(PLAYER)
		# Slides along the top wall to the corner, down the right one, and back along the bottom.
		var legs: Dictionary[Vector2, Vector2i] = {
			Vector2(1, -1): Vector2i(5, 0),
			Vector2(1, 1): Vector2i(5, 2),
			Vector2.LEFT: Vector2i(4, 2)
		}
		for heading in legs:
			world.steer(heading)
			await until(
				func() -> bool: return node.state.cell == legs[heading] and not node.is_moving
			)
		await until(
			func() -> bool: return node.position.distance_to(node.state.position * 10) < 0.01
		)
		await until(func() -> bool: return node.facing.dot(Vector2.LEFT) > 0.99)
		same(refused, [])
		world.free()
		await admin.delete_world({"world_id": world_id})
		world_id += "+"


func test_the_player_walks_a_path_through_a_link() -> void:
	var world := await _join_as_player()
	var refused := record(world.rejected)
	var link := {"name": "stairs", "from": Vector2i(0, 2), "to": Vector2i(5, 2)}
	await tell([ProwlInputs.edit_grid({"links": [link]})])
	await until(func() -> bool: return "stairs" in world.replica.grid.links)
	var path := await world.walk_to(Vector2i(4, 2))
	same(path.message.links.size(), 1)
	await until(func() -> bool: return world.replica.entities[PLAYER].cell == Vector2i(4, 2))
	await until(func() -> bool: return world.entity(PLAYER).position == Vector2(45, 25))
	same(refused, [])


func test_steering_takes_stairs_doors_and_borders_that_are_open_to_the_player() -> void:
	for continuous: bool in [false, true]:
		var world := await _join_house(server.key, {"continuous": continuous})
		# Down the stairs, and on to the cellar's far wall.
		await _steer_to(world, Vector2.RIGHT, Vector3i(3, 1, 1))
		await _steer_to(world, Vector2.LEFT, Vector3i(0, 1, 0))
		# Along the border without crossing it, across it at its corner, and back.
		await _steer_to(world, Vector2.DOWN, Vector3i(0, 2, 0))
		await _steer_to(world, Vector2.LEFT, Vector3i(0, 2, 2))
		await _steer_to(world, Vector2.RIGHT, Vector3i(3, 2, 0))
		await tell([ProwlInputs.set_traits(PLAYER, {"add_tags": ["key"]})])
		await _steer_to(world, Vector2.RIGHT, Vector3i(5, 2, 0))
		same((await world.walk_to(Vector2i(3, 2))).message.links.size(), 1)
		world.free()
		await admin.delete_world({"world_id": world_id})
		world_id += "+"


func test_a_token_tries_a_locked_door_once_unless_it_is_told_its_tags() -> void:
	var world := await _join_house(server.token(world_id, PLAYER), {})
	var refused := record(world.rejected)
	await _steer_to(world, Vector2.DOWN, Vector3i(0, 2, 0))
	world.steer(Vector2.RIGHT)
	await until(func() -> bool: return not refused.is_empty())
	await _steer_to(world, Vector2.RIGHT, Vector3i(3, 2, 0))
	same(refused.size(), 1)
	world.player_mover = {"tags": []}
	world.steer(Vector2.ZERO)
	await _steer_to(world, Vector2.RIGHT, Vector3i(3, 2, 0))
	check(not (await world.walk_to(Vector2i(5, 2), {})).is_found())
	await tell([ProwlInputs.set_traits(PLAYER, {"faction": "guards"})])
	world.player_mover = {"faction": "guards"}
	world.steer(Vector2.ZERO)
	check((await world.walk_to(Vector2i(5, 2))).is_found())
	await until(func() -> bool: return world.replica.entities[PLAYER].cell == Vector2i(5, 2))
	same(refused.size(), 1)


func test_a_player_steers_by_its_own_view_of_terrains() -> void:
	var world := await _join_as_player()
	var refused := record(world.rejected)
	var ghost := {"terrains": [{"name": "wall"}, {"name": "floor2", "blocks_movement": true}]}
	await tell([ProwlInputs.set_traits(PLAYER, {"mover": ghost})])
	world.player_mover = ghost
	world.move_player(Vector2i(0, 1))
	await _steer_to(world, Vector2.RIGHT, Vector3i(3, 1, 0))
	same(refused, [])


func test_a_move_shows_at_once_and_is_taken_back_if_it_is_refused() -> void:
	var world := await _join_as_player()
	var refused := record(world.rejected)
	var node := world.entity(PLAYER)
	world.move_player(Vector2i(2, 0))
	world.notification(NOTIFICATION_INTERNAL_PROCESS)
	near(node.position, Vector2(25, 5))
	await until(func() -> bool: return refused and node.position == Vector2(5, 5))
	await tell([ProwlInputs.move_player(PLAYER, Vector2i(5, 2))])
	await until(func() -> bool: return node.position == Vector2(55, 25))


func _join_as_player(options := {}) -> ProwlWorld:
	await create(ROOM, [ProwlInputs.spawn_player(PLAYER, Vector2i.ZERO, {"speed": 99})], options)
	return await _join(server.token(world_id, PLAYER))


func _join(key: String) -> ProwlWorld:
	var world := world_node(key)
	world.player_id = PLAYER
	world.player_speed = 12.0
	same(await world.join(), null)
	await until(func() -> bool: return world.entity(PLAYER) != null)
	return world


func _join_house(key: String, options: Dictionary) -> ProwlWorld:
	var maps := {
		"hall": "....#.\n....#.\n....#.", "cellar": "#####\n#...#\n#####", "yard": "..\n..\n.."
	}
	var texts := []
	var levels := []
	for level: String in maps:
		texts.append({"name": level + ".txt", "text": maps[level]})
		levels.append({"file": level + ".txt"})
	var links := [
		{"name": "stairs", "from": Vector2i(2, 1), "to": Vector3i(2, 1, 1)},
		{"name": "door", "from": Vector2i(3, 2), "to": Vector2i(5, 2)}.merged(LOCK),
	]
	for y: int in [0, 2]:
		links.append({"name": "border%d" % y, "from": Vector2i(0, y), "to": Vector3i(1, y, 2)})
	var files := {"files": texts, "levels": levels, "links": links}
	var spawn := ProwlInputs.spawn_player(PLAYER, Vector2i(0, 1), {"speed": 99})
	await create([], [spawn], options.merged({"map_files": files}))
	return await _join(key)


## Steers until the server has the player in a cell, and sees that it stays there.
func _steer_to(world: ProwlWorld, heading: Vector2, end: Vector3i) -> void:
	var node := world.entity(PLAYER)
	var where := func() -> Vector3i:
		return Vector3i(node.state.cell.x, node.state.cell.y, node.state.level)
	world.steer(heading)
	await until(func() -> bool: return where.call() == end and not node.is_moving)
	var tick := world.replica.tick
	await until(func() -> bool: return world.replica.tick > tick + 4)
	same(where.call(), end)


func _random_grid(geometry: Dictionary, chance: RandomNumberGenerator) -> ProwlGrid:
	var cells := PackedByteArray()
	for _cell in 25:
		# Floor, wall and floor2. With no dearer ground, a legal step is always the best path.
		cells.append(PackedByteArray([0, 0, 0, 1, 3])[chance.randi() % 5])
	var grid := {"bounds": Rect2i(-2, -2, 5, 5), "geometry": geometry, "cells": cells}
	await admin.create_world({"world_id": world_id, "grid": grid, "clock": ProwlV1.CLOCK_STEPPED})
	var stepper := ProwlStepper.new(admin, world_id)
	same(await stepper.open(), null)
	var edits := []
	for _edge in 20:
		var from := Vector2i(chance.randi_range(-2, 2), chance.randi_range(-2, 2))
		var to := from + Vector2i(chance.randi_range(-1, 1), chance.randi_range(-1, 1))
		var edge := {"from": from, "to": to, "kind": chance.randi_range(2, 3)}
		edits.append(ProwlInputs.edit_grid({"edges": [edge]}))
	await stepper.step(edits)
	check(stepper.replica.grid.edges)
	return stepper.replica.grid


func _compare_steps(grid: ProwlGrid) -> void:
	var open: Array[Vector2i] = []
	for index in 25:
		var cell := Vector2i(index % 5 - 2, floori(index / 5.0) - 2)
		if grid.is_open(cell):
			open.append(cell)
	var queries := []
	for from in open:
		for to in open:
			queries.append(ProwlPath.query(from, to))
	var paths := await ProwlPath.find_all(admin, world_id, queries, 1000)
	for from in open:
		var steps := ProwlSteps.new(grid).out_of(from)
		for to in open:
			var path: ProwlPath = paths.pop_front()
			same(to in steps, path.cells.size() == 2, "%s to %s, %s" % [from, to, grid.geometry])
			check(to not in steps or absf(steps[to] - path.cost) < 1e-4)
