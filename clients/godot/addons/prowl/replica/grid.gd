class_name ProwlGrid
extends RefCounted
## A copy of one level of a world's grid. Edits change it in place.

## Empty in a world of one level.
var name: String
## Its number, which is the API's [code]z[/code].
var level: int
var bounds: Rect2i
var geometry: ProwlV1.PbGeometry
## A byte for each cell, row by row: an index into [member terrains].
var cells: PackedByteArray
## The levels share them. Each has its [code]cost[/code] filled in.
var terrains: Array[ProwlV1.PbTerrain]
## The whole world's, by name. Each has its [code]cost[/code] and [code]enabled[/code] filled in.
var links: Dictionary[String, ProwlV1.PbLink]
## The edges of this level that are not open.
var edges: Array[ProwlV1.PbEdge]:
	get:
		var list: Array[ProwlV1.PbEdge] = []
		list.assign(_edges.values())
		return list

var _edges: Dictionary[Vector4i, ProwlV1.PbEdge]
# The links by their ends on this level. It is made when it is first needed.
var _links_by_end: Dictionary[Vector2i, Array]
var _has_links_by_end := false


## Makes the level that follows those [param before] it. [method levels_of] makes them all.
func _init(grid: ProwlV1.PbGrid, before: Array[ProwlGrid] = []) -> void:
	level = before.size()
	name = grid.levels[level].name if grid.levels else ""
	bounds = rect_of(grid.levels[level].bounds if grid.levels else grid.bounds)
	geometry = grid.geometry if grid.geometry else ProwlV1.PbGeometry.new()
	var first := 0
	for other in before:
		first += other.cells.size()
	cells = grid.cells.slice(first, first + bounds.get_area())
	if before:
		terrains = before[0].terrains
		links = before[0].links
	else:
		_define(grid.terrains, grid.links)
	_add_edges(grid.edges)


static func levels_of(grid: ProwlV1.PbGrid) -> Array[ProwlGrid]:
	var levels: Array[ProwlGrid] = []
	while levels.size() < maxi(grid.levels.size(), 1):
		levels.append(ProwlGrid.new(grid, levels))
	return levels


static func level_of(cell: ProwlV1.PbCell) -> int:
	return cell.z if cell else 0


static func cell_of(cell: ProwlV1.PbCell) -> Vector2i:
	return Vector2i(cell.x, cell.y) if cell else Vector2i.ZERO


## A cell with its level.
static func end_of(cell: ProwlV1.PbCell) -> Vector3i:
	return Vector3i(cell.x, cell.y, cell.z) if cell else Vector3i.ZERO


static func cells_of(list: ProwlV1.PbCells) -> Array[Vector2i]:
	var found: Array[Vector2i] = []
	for index in list.x.size() if list else 0:
		found.append(Vector2i(list.x[index], list.y[index]))
	return found


static func rect_of(rect: ProwlV1.PbRect) -> Rect2i:
	return Rect2i(rect.x, rect.y, rect.width, rect.height) if rect else Rect2i()


static func rect_message(rect: Rect2i, z := 0) -> ProwlV1.PbRect:
	var message := ProwlV1.PbRect.new()
	message.x = rect.position.x
	message.y = rect.position.y
	message.z = z
	message.width = rect.size.x
	message.height = rect.size.y
	return message


## Null for a cell off the map.
func terrain_at(cell: Vector2i) -> ProwlV1.PbTerrain:
	return terrains[cells[_index_of(cell)]] if bounds.has_point(cell) else null


## Whether the default mover can stand there.
func is_open(cell: Vector2i) -> bool:
	var terrain := terrain_at(cell)
	return terrain != null and not terrain.blocks_movement


## Whether a wall, or a one-way edge that leads the other way, lies between two neighbours.
func is_edge_closed(from: Vector2i, to: Vector2i) -> bool:
	var edge: ProwlV1.PbEdge = _edges.get(_between(from, to))
	return edge and (edge.kind != ProwlV1.EDGE_KIND_ONE_WAY or cell_of(edge.from) != from)


## The links that have an end in a cell.
func links_at(cell: Vector2i) -> Array:
	if not _has_links_by_end:
		_has_links_by_end = true
		_links_by_end.clear()
		for link: ProwlV1.PbLink in links.values():
			for end: ProwlV1.PbCell in [link.from, link.to]:
				if level_of(end) == level:
					var list: Array = _links_by_end.get_or_add(cell_of(end), [])
					list.append(link)
	return _links_by_end.get(cell, [])


## Applies an edit that the server has accepted. Give it to each level in turn, from level 0.
func apply(edit: ProwlV1.PbGridEdit) -> void:
	if level == 0:
		_define(edit.terrains, edit.links)
		for removed in edit.remove_links:
			links.erase(removed)
		for switch in edit.switch_links:
			if switch.name in links:
				links[switch.name].enabled = switch.enabled
	if edit.links or edit.remove_links:
		_has_links_by_end = false
	_add_edges(edit.edges)
	for paint in edit.paints:
		if paint.area and paint.area.z == level:
			_paint(rect_of(paint.area), _terrain_named(paint.terrain))


func _define(new_terrains: Array[ProwlV1.PbTerrain], new_links: Array[ProwlV1.PbLink]) -> void:
	for terrain in new_terrains:
		terrain.cost = terrain.cost if terrain.has("cost") else 1.0
		var index := _terrain_named(terrain.name)
		if index < 0:
			terrains.append(terrain)
		else:
			terrains[index] = terrain
	for link in new_links:
		link.cost = link.cost if link.has("cost") else 1.0
		link.enabled = link.enabled or not link.has("enabled")
		links[link.name] = link


func _add_edges(new_edges: Array[ProwlV1.PbEdge]) -> void:
	for edge in new_edges:
		if level_of(edge.from) != level:
			continue
		var key := _between(cell_of(edge.from), cell_of(edge.to))
		if edge.kind == ProwlV1.EDGE_KIND_OPEN:
			_edges.erase(key)
		else:
			_edges[key] = edge


func _paint(area: Rect2i, terrain: int) -> void:
	for y in range(area.position.y, area.end.y):
		var first := _index_of(Vector2i(area.position.x, y))
		for index in range(first, first + area.size.x):
			cells[index] = terrain


func _index_of(cell: Vector2i) -> int:
	return (cell.y - bounds.position.y) * bounds.size.x + cell.x - bounds.position.x


func _terrain_named(wanted: String) -> int:
	return terrains.find_custom(func(each: ProwlV1.PbTerrain) -> bool: return each.name == wanted)


# Names an edge by its two cells, whichever way round they are.
static func _between(a: Vector2i, b: Vector2i) -> Vector4i:
	return Vector4i(a.x, a.y, b.x, b.y) if a < b else Vector4i(b.x, b.y, a.x, a.y)
