extends "suite.gd"

const Code := ProwlError.Code
const CAVE: Array[String] = [
	".....",
	".###.",
	".....",
]
const STEPPED := {"clock": ProwlV1.CLOCK_STEPPED}


func test_a_monster_hunts_the_player_and_its_node_shows_it() -> void:
	await create(
		CAVE, [_biter(1), ProwlInputs.spawn_player(PLAYER, Vector2i(4, 2))], {"paused": true}
	)
	var world := world_node()
	var entered := record(world.entity_entered)
	same(await world.join(), null)
	same(entered.size(), 2)
	var monster := world.entity(1)
	near(monster.position, Vector2(5, 5))
	var story: Array[String] = []
	monster.started_moving.connect(story.append.bind("starts"))
	monster.stopped_moving.connect(story.append.bind("stops"))
	var actions := record(monster.decided)
	var bites := record(monster.act_succeeded)
	var events := record(world.event_happened)
	await admin.update_world({"world_id": world_id, "paused": false})
	await until(
		func() -> bool:
			check(world.replica.grid.is_open(world.layout.cell_at(monster.position)))
			return bites.size() > 1
	)
	same(story, ["starts", "stops"])
	check("chase" in actions and "bite" in actions, str(actions))
	same(bites[0].target_id, PLAYER)
	check(bites[0] in events)
	near(monster.position, world.layout.center_of(monster.state.cell))
	near(monster.facing, monster.position.direction_to(world.entity(PLAYER).position))


func test_a_scene_made_in_the_editor_needs_no_script() -> void:
	var layer := TileMapLayer.new()
	layer.tile_set = preload("res://demo/tiles.tres")
	layer.position = Vector2(100, 50)
	for x in range(-2, 3):
		layer.set_cell(Vector2i(x, 0), 0, Vector2i.ZERO)
	add_child(layer)
	var world := ProwlWorld.new()
	world.url = server.url
	world.world_id = world_id
	world.client.key = server.key
	world.on_ready = ProwlWorld.OnReady.REPLACE
	world.tile_map = layer
	world.brains = ["res://demo/brains/wolf.yaml"]
	var wolf := ProwlEntity.new()
	wolf.brain = "wolf"
	wolf.turns = true
	wolf.position = Vector2(205, 65)
	world.add_child(wolf)
	var hero := ProwlEntity.new()
	hero.kind = ProwlEntity.Kind.OWN_PLAYER
	hero.position = Vector2(35, 75)
	world.add_child(hero)
	add_child(world)
	await until(func() -> bool: return hero.state and wolf.state.cell == Vector2i(-1, 0))
	same([world.player_id, hero.state.cell], [2, Vector2i(-2, 0)])
	near(hero.position, Vector2(40, 70))
	await tell([ProwlInputs.teleport(wolf.id, Vector2i(2, 0))])
	await until(func() -> bool: return wolf.transform.x.is_equal_approx(Vector2.LEFT))
	await until(func() -> bool: return wolf.position == Vector2(80, 70))


func test_nodes_come_from_scenes_and_go_with_their_entities() -> void:
	await create(CAVE, [_sitter(1, Vector2i(0, 0)), _sitter(-5, Vector2i(4, 0))])
	var world := world_node()
	var sprite := Sprite2D.new()
	world.brain_scenes["sitter"] = PackedScene.new()
	world.brain_scenes["sitter"].pack(sprite)
	sprite.free()
	var placed := ProwlEntity.new()
	var absent := ProwlEntity.new()
	world.add_child(placed)
	world.add_child(absent)
	await world.join()
	same([world.entity(1), placed.visible, absent.id, absent.visible], [placed, true, 2, false])
	var made := world.entity(-5)
	check(made.get_child(0) is Sprite2D)
	same(str(made.name), "Entity18446744073709551611")

	var left := record(world.entity_left)
	await world.send([ProwlInputs.remove(1), ProwlInputs.remove(-5), _sitter(2, Vector2i(2, 2))])
	await until(func() -> bool: return left.size() == 2 and world.get_child_count() == 2)
	same([world.entities(), placed.visible, absent.visible], [[absent], false, true])

	# The game may free a node whose entity is still there, and moving.
	absent.free()
	await world.send([ProwlInputs.order_move(2, Vector2i(0, 2)), _sitter(3, Vector2i(4, 2))])
	await until(func() -> bool: return world.entity(3) != null)
	same(world.entity(2), null)


func test_it_can_be_left_from_any_of_its_signals() -> void:
	await create(CAVE, [_biter(1), ProwlInputs.spawn_player(PLAYER, Vector2i(1, 0))])
	var world := world_node()
	for emitted: Signal in [world.entity_entered, world.joined, world.ticked, world.event_happened]:
		var seen := record(emitted)
		emitted.connect(func(_what: Variant = null) -> void: world.leave(), CONNECT_ONE_SHOT)
		await world.join()
		await until(func() -> bool: return seen and world.get_child_count() == 0)
		check(not world.is_joined)


func test_an_area_can_be_moved() -> void:
	await create(CAVE, [_sitter(1, Vector2i(0, 0)), _sitter(2, Vector2i(4, 2))])
	var world := world_node()
	record(world.failed)
	await world.join(ProwlFollower.within(Rect2i(0, 0, 2, 2)))
	await until(func() -> bool: return world.entity(1) != null)
	same(world.entity(2), null)
	fails(await world.move_area({"rect": Rect2i(0, 0, -1, 1)}), Code.INVALID_ARGUMENT)
	same(await world.move_area(ProwlFollower.around(2, 1)), null)
	await until(func() -> bool: return world.entity(2) != null and world.entity(1) == null)


func test_steps_and_inputs_apply_in_the_order_of_the_calls() -> void:
	await create(CAVE, [ProwlInputs.spawn_player(PLAYER, Vector2i.ZERO)], STEPPED)
	var world := world_node()
	world.stepped = true
	await world.join()
	var seen: Array[int] = []
	world.ticked.connect(
		func(_changes: ProwlChanges) -> void: seen.append(world.replica.entities[PLAYER].cell.x)
	)
	world.send([ProwlInputs.move_player(PLAYER, Vector2i(1, 0))])
	world.step()
	world.step([ProwlInputs.move_player(PLAYER, Vector2i(2, 0))])
	world.send([ProwlInputs.move_player(PLAYER, Vector2i(3, 0))])
	same((await world.step()).tick, 3)
	same(seen, [1, 2, 3])
	await until(func() -> bool: return world.entity(PLAYER).position == Vector2(35, 5))


func test_a_frame_that_comes_in_parts_is_stepped_whole() -> void:
	var cells := PackedByteArray()
	cells.resize(1500 * 1500)
	var grid := {"bounds": Rect2i(0, 0, 1500, 1500), "cells": cells}
	var brain := {"name": "a.yaml", "text": "{name: %s, behavior: idle}" % "n".repeat(60)}
	await admin.create_world(
		STEPPED.merged({"world_id": world_id, "grid": grid, "brains": [brain]})
	)
	var stepper := ProwlStepper.new(admin, world_id)
	same(await stepper.open(), null)
	check(stepper.replica.grid.cells == cells)
	var spawns := []
	for id in 12_000:
		var cell := Vector2i(id % 1000, floori(id / 1000.0))
		spawns.append(ProwlInputs.spawn_npc(id, "n".repeat(60), cell))
	same((await stepper.step(spawns)).rejections.size(), 0)
	same(stepper.replica.entities.size(), 12_000)
	var request := {"world_id": world_id, "tick": 1, "inputs": spawns, "part": 1}
	same((await admin.step(request)).failure, null, "the frame had only one part")


func test_calls_that_share_a_request_get_their_own_rejections() -> void:
	await create(CAVE, [], STEPPED)
	var world := world_node()
	await world.join()
	var refused := record(world.rejected)
	var bad := ProwlInputs.remove(9)
	world.send([_sitter(1, Vector2i.ZERO), _sitter(2, Vector2i(1, 0))])
	var outcome := await world.send([ProwlInputs.remove(1), bad])
	same([outcome.rejections.size(), outcome.rejections[0].index], [1, 1])
	same(refused, [bad])


func test_the_server_takes_every_input_that_the_addon_makes() -> void:
	var brain := """
name: pet
events: [whistle]
variables: {calm: false, fear: 0, den: [0, 0]}
behavior: {act: {name: dig, takes: 10s}}
"""
	await create(CAVE, [], STEPPED)
	var request := {"world_id": world_id, "brain": {"name": "pet.yaml", "text": brain}}
	same((await admin.load_brain(request)).failure, null)
	var world := world_node()
	world.stepped = true
	await world.join()
	var refused := record(world.rejected)
	var pet := ProwlInputs.spawn_npc(1, "pet", Vector2i.ZERO, {"parameters": {"fear": 2}})
	await world.step(
		[pet, _biter(2, Vector2i(0, 2)), ProwlInputs.spawn_player(9, Vector2(4.5, 2.5))]
	)
	same(refused, [])
	var denizen := ProwlInputs.spawn_npc(60, "sitter", null, {"within_place": "den"})
	var inputs := [
		ProwlInputs.veto(2, 1),
		ProwlInputs.finish_act(world.replica.acts.of(1)[0], true),
		ProwlInputs.move_player(9, Vector2i(4, 1), 2),
		ProwlInputs.set_variables(1, {"calm": true, "fear": 0.5, "den": Vector2i(1, 0)}),
		ProwlInputs.send_signal(1, "whistle"),
		ProwlInputs.set_health(1, 0.5),
		ProwlInputs.hit(1),
		ProwlInputs.hit(1, 9, {"threat": 2}),
		ProwlInputs.noise(Vector2i.ZERO, 3),
		ProwlInputs.order_move(1, Vector2i(2, 0), {"range": 1}),
		ProwlInputs.order_follow(1, 9),
		ProwlInputs.order_attack(1, 9),
		ProwlInputs.order_hold(1),
		ProwlInputs.release(1),
		ProwlInputs.teleport(1, Vector2i(2, 0)),
		ProwlInputs.knock_back(1, Vector2i(1, 0), {"distance": 2}),
		ProwlInputs.stun(1, 5),
		ProwlInputs.root(1, 5),
		ProwlInputs.slow(1, 5, 0.5),
		ProwlInputs.projectile(1, 5, Vector2(0.5, 0.5), 1),
		ProwlInputs.projectile(2, 5, Vector2(0.5, 0.5), Vector2(3, 0.5), {"speed": 4}),
		ProwlInputs.hazard_circle(3, 5, Vector2.ONE, 1.0),
		ProwlInputs.hazard_rect(4, 5, Rect2i(0, 0, 1, 1)),
		ProwlInputs.remove_hazard(4),
		ProwlInputs.paint(Rect2i(2, 1, 1, 1), "floor"),
		ProwlInputs.spawn_object(7, Vector2i(3, 2), {"tags": ["tree"]}),
		ProwlInputs.set_traits(1, {"look": "wet", "add_tags": ["tame"]}),
		ProwlInputs.set_world_variables({"hour": 3, "boss": 1 << 60}, ["alarm"]),
		ProwlInputs.add_threat(2, 9, 1.5),
		ProwlInputs.set_threat(2, 9, 3),
		ProwlInputs.taunt(2, 9, 5),
		ProwlInputs.clear_threat(2),
		ProwlInputs.order_hold([2], {"queue": true}),
		ProwlInputs.edit_places([{"name": "den", "area": [Rect2i(0, 0, 2, 1)]}]),
		ProwlInputs.spawner("a", ProwlInputs.spawn_npc(50, "sitter", Rect2i(0, 0, 1, 2))),
		ProwlInputs.spawner("b", denizen),
		ProwlInputs.remove_spawner("b"),
		ProwlInputs.set_brain(1, "sitter"),
		ProwlInputs.remove(2),
	]
	var edits := record(world.grid_changed)
	same((await world.step(inputs)).failure, null)
	same(refused, [])
	same(world.replica.entities[1].cell, Vector2i(4, 0))
	check(50 in world.replica.entities and 60 not in world.replica.entities)
	check(edits.size() == 1 and world.replica.grid.is_open(Vector2i(2, 1)))


func test_paths_come_singly_and_in_batches_where_a_bad_query_fails_alone() -> void:
	await create(CAVE, [ProwlInputs.spawn_player(PLAYER, Vector2i(4, 2))])
	var world := world_node()
	var path := await world.find_path(Vector2i(0, 1), PLAYER)
	same([path.is_found(), path.cost, path.cells[1]], [true, 5.0, Vector2i(0, 2)])
	path = await world.find_path(Vector2i.ZERO, Vector2i(2, 1))
	same([path.failure, path.status], [null, ProwlV1.PATH_STATUS_GOAL_BLOCKED])

	var queries := []
	for index in 150:
		queries.append(ProwlPath.query(Vector2i.ZERO, [Vector2i(index % 5, 0), Rect2i(4, 2, 1, 1)]))
	queries[3] = ProwlPath.query(Vector2i.ZERO, "nowhere")
	queries[70] = ProwlPath.query(Vector2i.ZERO, PLAYER, {"parital": true})
	world.client.key = server.token(world_id, PLAYER)
	var paths := await world.find_paths(queries)
	check(paths[3].failure and "nowhere" in paths[3].failure.message)
	fails(paths[70].failure, Code.INVALID_ARGUMENT, "queries[70].parital")
	for index in 150:
		check(index in [3, 70] or paths[index].cost == index % 5 and paths[index].is_found())


func test_create_names_the_node_that_cannot_be_spawned() -> void:
	var world := world_node()
	record(world.failed)
	var node := ProwlEntity.new()
	node.name = "Ogre"
	node.brain = "none"
	world.add_child(node)
	var map := {"map_files": {"files": [{"name": "a.txt", "text": ".."}]}}
	var failure := await world.create(map)
	check(failure != null and failure.message.begins_with('the node "Ogre": '))


func test_create_keeps_a_world_that_exists_unless_told_to_replace_it() -> void:
	await create(CAVE, [_sitter(1, Vector2i.ZERO)])
	var world := world_node()
	var failures := record(world.failed)
	var map := {"map_files": {"files": [{"name": "a.txt", "text": ".."}]}}
	fails(await world.create(map), Code.ALREADY_EXISTS)
	fails(await world.create({}, true), Code.INVALID_ARGUMENT, "TileMapLayer")
	world.brains = ["res://none.yaml"]
	fails(await world.create(map, true), Code.NOT_FOUND, "res://none.yaml")
	fails((await world.send([])).failure, Code.FAILED_PRECONDITION, "join")
	same(failures.size(), 4)
	same((await admin.get_world({"world_id": world_id})).world.npcs, 1)
	world.brains = []
	same(await world.create(map, true), null)
	same(world.replica.grid.bounds.size, Vector2i(2, 1))
	await admin.delete_world({"world_id": world_id})
	await until(func() -> bool: return not world.is_joined)
	same(failures[-1].code, Code.NOT_FOUND)


static func _biter(id: int, cell := Vector2i.ZERO) -> Dictionary:
	return ProwlInputs.spawn_npc(id, "biter", cell)


static func _sitter(id: int, cell: Vector2i) -> Dictionary:
	return ProwlInputs.spawn_npc(id, "sitter", cell)
