class_name ProwlTiles
extends RefCounted
## Makes a Prowl grid from TileMapLayers. The grid's cells have the layers' own coordinates.
##
## A cell is blocked if a tile on any layer has a collision polygon. These custom data layers of
## the TileSet say more: [code]terrain[/code], [code]cost[/code], [code]solid[/code],
## [code]blocks_sight[/code] and [code]see_through[/code].

const _MOST_CELLS := 1 << 24
const _MOST_TERRAINS := 256
const _DATA_TYPES: Dictionary[String, Array] = {
	"terrain": [TYPE_STRING, TYPE_STRING_NAME],
	"cost": [TYPE_FLOAT, TYPE_INT],
	"solid": [TYPE_BOOL],
	"blocks_sight": [TYPE_BOOL],
	"see_through": [TYPE_BOOL],
}

# What the tiles of a cell add up to. The first is a cell with no tile.
var _stacks: Array[Stack] = [Stack.new()]


class Stack:
	var terrain := ""
	var cost := 1.0
	var is_solid := false
	var is_opaque := false
	## The index of the stack that each tile makes, when it is laid on this one.
	var with_tile: Dictionary[TileData, int]


## [param layers] go from the bottom up. Polygons count only on the physics layers whose collision
## layer is in [param collision_mask]. The grid has a [code]failure[/code] if none can be made.
static func grid_of(
	layers: Array[TileMapLayer], empty_blocks := false, collision_mask := 0xFFFF_FFFF
) -> ProwlV1.PbGrid:
	return grid_of_levels([layers], empty_blocks, collision_mask)


## The same for a world of several levels, each an Array[TileMapLayer]. A level is named after its
## first layer.
static func grid_of_levels(
	levels: Array, empty_blocks := false, collision_mask := 0xFFFF_FFFF
) -> ProwlV1.PbGrid:
	var grid := ProwlV1.PbGrid.new()
	var tiles := ProwlTiles.new()
	var all_stacked := PackedInt32Array()
	var first: TileMapLayer = levels[0][0] if levels and levels[0] else null
	for layers: Array[TileMapLayer] in levels:
		var bounds := Rect2i()
		for layer in layers:
			grid.failure = _check(layer, first)
			if grid.failure:
				return grid
			var used := layer.get_used_rect()
			if used.has_area():
				bounds = bounds.merge(used) if bounds.has_area() else used
		var count := bounds.size.x * bounds.size.y
		if count == 0 or all_stacked.size() + count > _MOST_CELLS:
			var problem := "level %d: the tiles span %d cells, but a grid has from 1 to %d in all"
			grid.failure = ProwlError.invalid(problem % [grid.levels.size(), count, _MOST_CELLS])
			return grid
		var stacked := PackedInt32Array()
		stacked.resize(count)
		for layer in layers:
			tiles._lay(layer, bounds, collision_mask, stacked)
		all_stacked.append_array(stacked)
		var level := ProwlV1.PbLevel.new()
		level.name = layers[0].name
		level.bounds = ProwlGrid.rect_message(bounds, grid.levels.size())
		grid.levels.append(level)
	if grid.levels.is_empty():
		grid.failure = ProwlError.invalid("a grid needs a level")
		return grid
	grid.geometry = geometry_of(first.tile_set)
	grid.bounds = grid.levels[0].bounds
	if grid.levels.size() == 1:
		grid.levels.clear()
	tiles._fill(grid, all_stacked, empty_blocks)
	return grid


## How a TileSet's cells connect. It has a [code]failure[/code] if Prowl has no such layout.
static func geometry_of(tile_set: TileSet) -> ProwlV1.PbGeometry:
	var geometry := ProwlV1.PbGeometry.new()
	var is_diamond := tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC
	var layout := tile_set.tile_layout
	if tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE:
		geometry.topology = ProwlV1.TOPOLOGY_SQUARE
	elif layout in [TileSet.TILE_LAYOUT_STACKED, TileSet.TILE_LAYOUT_STACKED_OFFSET]:
		geometry.topology = ProwlV1.TOPOLOGY_STAGGERED if is_diamond else ProwlV1.TOPOLOGY_HEX
		var is_odd := layout == TileSet.TILE_LAYOUT_STACKED
		if tile_set.tile_offset_axis == TileSet.TILE_OFFSET_AXIS_HORIZONTAL:
			geometry.stagger = ProwlV1.STAGGER_ODD_ROWS if is_odd else ProwlV1.STAGGER_EVEN_ROWS
		elif is_odd:
			geometry.stagger = ProwlV1.STAGGER_ODD_COLUMNS
		else:
			geometry.stagger = ProwlV1.STAGGER_EVEN_COLUMNS
	elif is_diamond and layout >= TileSet.TILE_LAYOUT_DIAMOND_RIGHT:
		geometry.topology = ProwlV1.TOPOLOGY_ISOMETRIC
	else:
		var allowed := "Stacked or Stacked Offset" + (", or a Diamond" if is_diamond else "")
		geometry.failure = ProwlError.invalid("the TileSet's Tile Layout must be " + allowed)
	return geometry


## An empty TileSet that lays cells out as a grid of this geometry does.
static func tile_set_of(geometry: ProwlV1.PbGeometry, tile_size: Vector2i) -> TileSet:
	var tile_set := TileSet.new()
	tile_set.tile_size = tile_size
	if geometry.topology == ProwlV1.TOPOLOGY_HEX:
		tile_set.tile_shape = TileSet.TILE_SHAPE_HEXAGON
	elif geometry.topology > ProwlV1.TOPOLOGY_SQUARE:
		tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	if geometry.topology == ProwlV1.TOPOLOGY_ISOMETRIC:
		tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	elif geometry.stagger in [ProwlV1.STAGGER_EVEN_ROWS, ProwlV1.STAGGER_EVEN_COLUMNS]:
		tile_set.tile_layout = TileSet.TILE_LAYOUT_STACKED_OFFSET
	if geometry.stagger in [ProwlV1.STAGGER_ODD_COLUMNS, ProwlV1.STAGGER_EVEN_COLUMNS]:
		tile_set.tile_offset_axis = TileSet.TILE_OFFSET_AXIS_VERTICAL
	return tile_set


static func _check(layer: TileMapLayer, first: TileMapLayer) -> ProwlError:
	if layer == null or layer.tile_set == null:
		return ProwlError.invalid("a TileMapLayer is missing, or has no TileSet")
	var tile_set := layer.tile_set
	var geometry := geometry_of(tile_set)
	if geometry.failure:
		return ProwlError.invalid("%s: %s" % [layer.name, geometry.failure.message])
	var is_alike := geometry.to_dictionary() == geometry_of(first.tile_set).to_dictionary()
	if not is_alike or tile_set.tile_size != first.tile_set.tile_size:
		var problem := "%s: its tiles must have the shape, layout and size of those of %s"
		return ProwlError.invalid(problem % [layer.name, first.name])
	for name in _DATA_TYPES:
		var index := tile_set.get_custom_data_layer_by_name(name)
		if index >= 0 and tile_set.get_custom_data_layer_type(index) not in _DATA_TYPES[name]:
			var wanted: int = _DATA_TYPES[name][0]
			var problem := "%s: the custom data layer '%s' must be of the type %s"
			return ProwlError.invalid(problem % [layer.name, name, type_string(wanted)])
	return null


func _lay(layer: TileMapLayer, bounds: Rect2i, mask: int, stacked: PackedInt32Array) -> void:
	# Layers that share a TileSet can still differ in whether they collide.
	for stack in _stacks:
		stack.with_tile.clear()
	for cell in layer.get_used_cells():
		var index := (cell.y - bounds.position.y) * bounds.size.x + cell.x - bounds.position.x
		var below := _stacks[stacked[index]]
		var source := layer.tile_set.get_source(layer.get_cell_source_id(cell))
		var tile := layer.get_cell_tile_data(cell) if source is TileSetAtlasSource else null
		if tile not in below.with_tile:
			below.with_tile[tile] = _stacks.size()
			_stacks.append(_stack(below, tile, layer, mask))
		stacked[index] = below.with_tile[tile]


static func _stack(below: Stack, tile: TileData, layer: TileMapLayer, mask: int) -> Stack:
	var data := {}
	for name in _DATA_TYPES:
		if tile and layer.tile_set.get_custom_data_layer_by_name(name) >= 0:
			data[name] = tile.get_custom_data(name)
	var is_solid: bool = data.get("solid", false) or tile and _collides(tile, layer, mask)
	var is_clear: bool = data.get("see_through", false) or data.get("terrain") == "water"
	var stack := Stack.new()
	stack.terrain = data["terrain"] if data.get("terrain") else below.terrain
	stack.cost = data["cost"] if data.get("cost") else 1.0 if data.get("terrain") else below.cost
	stack.is_solid = below.is_solid or is_solid
	stack.is_opaque = below.is_opaque or data.get("blocks_sight") or is_solid and not is_clear
	return stack


static func _collides(tile: TileData, layer: TileMapLayer, mask: int) -> bool:
	for physics in layer.tile_set.get_physics_layers_count() if layer.collision_enabled else 0:
		var is_masked := layer.tile_set.get_physics_layer_collision_layer(physics) & mask != 0
		if is_masked and tile.get_collision_polygons_count(physics) > 0:
			return true
	return false


func _fill(grid: ProwlV1.PbGrid, stacked: PackedInt32Array, empty_blocks: bool) -> void:
	# These three always exist, so that an edit can paint them.
	var known: Dictionary[Array, int] = {}
	for name: String in ["floor", "wall", "water"]:
		var standard := Stack.new()
		standard.terrain = name
		_terrain_of(standard, grid.terrains, known)
	if empty_blocks:
		_stacks[0].terrain = "void"
		_stacks[0].is_solid = true
	var terrains := PackedInt32Array()
	terrains.resize(_stacks.size())
	terrains.fill(-1)
	grid.cells.resize(stacked.size())
	for index in stacked.size():
		var stack := stacked[index]
		if terrains[stack] < 0:
			terrains[stack] = _terrain_of(_stacks[stack], grid.terrains, known)
		grid.cells[index] = terrains[stack]
	if grid.terrains.size() > _MOST_TERRAINS:
		var problem := "the tiles make %d terrains, but a grid has at most %d"
		grid.failure = ProwlError.invalid(problem % [grid.terrains.size(), _MOST_TERRAINS])


# Finds or adds the terrain of a stack, and gives its index.
static func _terrain_of(
	stack: Stack, terrains: Array[ProwlV1.PbTerrain], known: Dictionary[Array, int]
) -> int:
	var terrain := ProwlV1.PbTerrain.new()
	terrain.blocks_movement = stack.is_solid or stack.terrain in ["wall", "water"]
	terrain.blocks_sight = stack.is_opaque or stack.terrain == "wall"
	terrain.cost = stack.cost
	var name := stack.terrain
	if name.is_empty():
		name = ("wall" if stack.is_opaque else "obstacle") if stack.is_solid else "floor"
	var key := [name, terrain.cost, terrain.blocks_movement, terrain.blocks_sight]
	if key not in known:
		terrain.name = name
		var variant := 1
		while terrains.any(func(each: ProwlV1.PbTerrain) -> bool: return each.name == terrain.name):
			variant += 1
			terrain.name = "%s-%d" % [name, variant]
			terrain.variant_of = name
		known[key] = terrains.size()
		terrains.append(terrain)
	return known[key]
