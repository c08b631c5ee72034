extends "suite.gd"

const GRASS := Vector2i(0, 0)
const ROCK := Vector2i(1, 0)
const WATER := Vector2i(2, 0)
const BRIDGE := Vector2i(3, 0)
const MUD := Vector2i(4, 0)
const FENCE := Vector2i(5, 0)
const SMOKE := Vector2i(6, 0)
const AREA := Rect2i(-3, -3, 6, 6)


func test_collision_and_custom_data_become_terrains() -> void:
	var tile_set := _tile_set()
	var ground := _layer(tile_set, [GRASS, GRASS, WATER, WATER, MUD, GRASS, GRASS, MUD])
	var none := Vector2i(-1, -1)
	var things := _layer(tile_set, [none, ROCK, none, BRIDGE, none, FENCE, SMOKE, BRIDGE])
	things.set_cell(Vector2i(7, 3), 0, GRASS)
	var grid := ProwlGrid.new(ProwlTiles.grid_of([ground, things]))
	same(grid.bounds, Rect2i(-2, 3, 10, 1))
	var seen: Array[String] = []
	for x in range(-2, 8):
		var it := grid.terrain_at(Vector2i(x, 3))
		seen.append(
			"%s %d %d %d" % [it.name, it.cost, int(it.blocks_movement), int(it.blocks_sight)]
		)
	var expected := "floor 1 0 0, wall 1 1 1, water 1 1 0, bridge 1 0 0, mud 3 0 0, obstacle 1 1 0"
	same(", ".join(seen), expected + ", floor-2 1 0 1, bridge 1 0 0, floor 1 0 0, floor 1 0 0")
	var smoke := grid.terrain_at(Vector2i(4, 3))
	var entries: Array[Dictionary] = [{"name": "floor", "cost": 7.0}]
	same(ProwlMover.new({"terrains": entries}).cost_of(smoke), 7.0)
	entries.append({"name": "floor-2", "cost": 2.0})
	same(ProwlMover.new({"terrains": entries}).cost_of(smoke), 2.0)

	check(not ProwlGrid.new(ProwlTiles.grid_of([things], true)).is_open(Vector2i(0, 3)))
	check(ProwlGrid.new(ProwlTiles.grid_of([things], false, 2)).is_open(Vector2i(-1, 3)))


func test_layers_become_levels_and_the_one_that_the_player_is_on_is_shown() -> void:
	var tile_set := _tile_set()
	var hall := _layer(tile_set, [GRASS, GRASS, GRASS])
	var cellar := _layer(tile_set, [GRASS, GRASS, MUD, GRASS])
	var rubble := _layer(tile_set, [GRASS, GRASS, MUD, ROCK])
	hall.name = "hall"
	cellar.name = "cellar"
	rubble.reparent(cellar)
	var world := world_node()
	world.tile_map = hall
	world.more_levels = [cellar]
	world.links = [{"name": "stairs", "from": Vector2i(0, 3), "to": Vector3i(-2, 3, 1)}]
	var hero := ProwlEntity.new()
	hero.kind = ProwlEntity.Kind.OWN_PLAYER
	hero.speed = 20.0
	hero.position = world.to_local(hall.to_global(hall.map_to_local(Vector2i(-2, 3))))
	var barrel := ProwlEntity.new()
	barrel.kind = ProwlEntity.Kind.OBJECT
	barrel.level = 1
	barrel.position = hero.position
	world.add_child(hero)
	world.add_child(barrel)
	same(await world.create(), null)
	var below := world.replica.levels[1]
	same([below.name, below.bounds], ["cellar", Rect2i(-2, 3, 4, 1)])
	same([below.terrain_at(Vector2i(0, 3)).name, below.is_open(Vector2i(1, 3))], ["mud", false])
	same([hall.visible, hero.visible, cellar.visible, barrel.visible], [true, true, false, false])

	var path := await world.walk_to(Vector3i(-1, 3, 1))
	same(Array(path.levels), [0, 0, 0, 1, 1])
	await until(func() -> bool: return hero.state.level == 1 and hero.state.cell == Vector2i(-1, 3))
	same([hall.visible, hero.visible, cellar.visible, barrel.visible], [false, true, true, true])

	var lifted := ProwlInputs.move_player(barrel.id, Vector2i(0, 3), 4)
	await world.send([lifted, ProwlInputs.set_traits(barrel.id, {"look": "broken"})])
	await until(func() -> bool: return barrel.look == "broken")
	same([barrel.level, barrel.visible, barrel.is_moving], [0, false, false])


func test_a_layer_that_cannot_be_a_grid_is_refused_with_the_remedy() -> void:
	var invalid := ProwlError.Code.INVALID_ARGUMENT
	var layer := _layer(_tile_set(), [])
	fails(ProwlTiles.grid_of([layer]).failure, invalid, "span 0 cells")
	fails(ProwlTiles.grid_of([null]).failure, invalid, "missing")
	layer.set_cell(Vector2i.ZERO, 0, GRASS)
	layer.set_cell(Vector2i(5000, 5000), 0, GRASS)
	fails(ProwlTiles.grid_of([layer]).failure, invalid, "16777216")
	var other := _layer(_tile_set(), [GRASS])
	other.tile_set.tile_size *= 2
	fails(ProwlTiles.grid_of([layer, other]).failure, invalid, "shape, layout and size")
	other.tile_set.set_custom_data_layer_type(1, TYPE_STRING)
	fails(ProwlTiles.grid_of([other]).failure, invalid, "'cost' must be of the type float")
	layer.tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	layer.tile_set.tile_layout = TileSet.TILE_LAYOUT_STAIRS_RIGHT
	fails(ProwlTiles.grid_of([layer]).failure, invalid, "must be Stacked")


func test_the_server_has_the_neighbours_that_godot_has_for_every_shape() -> void:
	for layer in _layers_of_every_shape():
		var grid := ProwlTiles.grid_of([layer])
		grid.geometry.diagonal = ProwlV1.DIAGONAL_RULE_NEVER
		same((await admin.create_world({"world_id": world_id, "grid": grid})).failure, null)
		for cell: Vector2i in [Vector2i(0, 0), Vector2i(-1, -1)]:
			var query := {"reachable": {"start": cell, "max_cost": 1.01}}
			var reply := await admin.query_grid({"world_id": world_id, "queries": [query]})
			var reached := ProwlGrid.cells_of(reply.results[0].reachable.cells)
			var expected := layer.get_surrounding_cells(cell)
			expected.append(cell)
			reached.sort()
			expected.sort()
			same(reached, expected, str(grid.geometry))
		await admin.delete_world({"world_id": world_id})


func test_cells_are_drawn_where_godot_draws_them_for_every_shape() -> void:
	var placement := Transform2D(0.3, Vector2(2, 2), 0.0, Vector2(50, -20))
	var chance := RandomNumberGenerator.new()
	chance.seed = 1
	for layer in _layers_of_every_shape():
		var layout := ProwlLayout.of_layer(layer, placement)
		for cell in layer.get_used_cells():
			near(layout.center_of(cell), placement * layer.map_to_local(cell))
			var point := layer.map_to_local(cell) + Vector2(chance.randf(), chance.randf()) * 32.0
			same(layout.cell_at(placement * point), layer.local_to_map(point), _shape_of(layer))


func _layers_of_every_shape() -> Array[TileMapLayer]:
	var layers: Array[TileMapLayer] = []
	for shape in 4:
		for layout in 6 if shape != TileSet.TILE_SHAPE_SQUARE else 1:
			for axis in 2:
				var layer := _layer(_tile_set(), [])
				layer.tile_set.tile_shape = shape as TileSet.TileShape
				layer.tile_set.tile_layout = layout as TileSet.TileLayout
				layer.tile_set.tile_offset_axis = axis as TileSet.TileOffsetAxis
				for index in AREA.get_area():
					layer.set_cell(
						AREA.position + Vector2i(index % 6, floori(index / 6.0)), 0, GRASS
					)
				if ProwlTiles.geometry_of(layer.tile_set).failure == null:
					layers.append(layer)
	same(layers.size(), 18)
	return layers


func _layer(tile_set: TileSet, row: Array[Vector2i]) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	for index in row.size():
		layer.set_cell(Vector2i(index - 2, 3), 0, row[index])
	add_child(layer)
	return layer


static func _shape_of(layer: TileMapLayer) -> String:
	var tile_set := layer.tile_set
	return str([tile_set.tile_shape, tile_set.tile_layout, tile_set.tile_offset_axis])


static func _tile_set() -> TileSet:
	var tile_set := TileSet.new()
	tile_set.tile_size = Vector2i(32, 20)
	tile_set.add_physics_layer()
	var types: Dictionary[String, Variant.Type] = {
		"terrain": TYPE_STRING,
		"cost": TYPE_FLOAT,
		"solid": TYPE_BOOL,
		"see_through": TYPE_BOOL,
		"blocks_sight": TYPE_BOOL,
	}
	for data in types:
		tile_set.add_custom_data_layer()
		tile_set.set_custom_data_layer_name(types.keys().find(data), data)
		tile_set.set_custom_data_layer_type(types.keys().find(data), types[data])
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(112, 16, false, Image.FORMAT_L8))
	tile_set.add_source(atlas, 0)
	for x in 7:
		atlas.create_tile(Vector2i(x, 0))
	atlas.get_tile_data(ROCK, 0).add_collision_polygon(0)
	atlas.get_tile_data(ROCK, 0).set_collision_polygon_points(
		0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(0, 8)]
	)
	atlas.get_tile_data(WATER, 0).set_custom_data("terrain", "water")
	atlas.get_tile_data(BRIDGE, 0).set_custom_data("terrain", "bridge")
	atlas.get_tile_data(MUD, 0).set_custom_data("terrain", "mud")
	atlas.get_tile_data(MUD, 0).set_custom_data("cost", 3.0)
	atlas.get_tile_data(FENCE, 0).set_custom_data("solid", true)
	atlas.get_tile_data(FENCE, 0).set_custom_data("see_through", true)
	atlas.get_tile_data(SMOKE, 0).set_custom_data("blocks_sight", true)
	return tile_set
