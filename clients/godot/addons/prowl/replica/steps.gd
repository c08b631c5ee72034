class_name ProwlSteps
extends RefCounted
## The server's rules for one step of the default mover, by which a player's moves are predicted.
##
## Directions are on a lattice: the map itself on squares, axial coordinates on hexagons, and the
## map turned by 45 degrees on staggered diamonds.

const _SIDES: Array[Vector2i] = [Vector2i(1, 0), Vector2i(0, 1), Vector2i(-1, 0), Vector2i(0, -1)]
const _HEX_SIDES: Array[Vector2i] = [Vector2i(1, -1), Vector2i(-1, 1)]
const _CORNERS: Array[Vector2i] = [
	Vector2i(1, 1), Vector2i(-1, 1), Vector2i(-1, -1), Vector2i(1, -1)
]

var _grid: ProwlGrid
var _is_hex: bool
var _is_shifted: bool
var _by_columns: bool
# Which way the odd lines lie from the even ones.
var _odd_shift: int


func _init(grid: ProwlGrid) -> void:
	_grid = grid
	var stagger := grid.geometry.stagger
	_is_hex = grid.geometry.topology == ProwlV1.TOPOLOGY_HEX
	_is_shifted = _is_hex or grid.geometry.topology == ProwlV1.TOPOLOGY_STAGGERED
	_by_columns = stagger in [ProwlV1.STAGGER_ODD_COLUMNS, ProwlV1.STAGGER_EVEN_COLUMNS]
	_odd_shift = -1 if stagger in [ProwlV1.STAGGER_EVEN_ROWS, ProwlV1.STAGGER_EVEN_COLUMNS] else 1


## The neighbours that one step leads to, each with the step's cost. Links are not among them.
func out_of(cell: Vector2i) -> Dictionary[Vector2i, float]:
	var steps: Dictionary[Vector2i, float] = {}
	for way: Vector2i in _SIDES + _HEX_SIDES if _is_hex else _SIDES:
		var to := _neighbor(cell, way)
		if _grid.is_open(to) and not _grid.is_edge_closed(cell, to):
			steps[to] = _grid.terrain_at(to).cost
	var geometry := _grid.geometry
	if _is_hex or geometry.diagonal == ProwlV1.DIAGONAL_RULE_NEVER:
		return steps
	var length := geometry.diagonal_cost if geometry.diagonal_cost > 0.0 else sqrt(2.0)
	var needed := 2 if geometry.diagonal <= ProwlV1.DIAGONAL_RULE_STRICT else 1
	var squeezes := geometry.diagonal == ProwlV1.DIAGONAL_RULE_ALWAYS
	for way in _CORNERS:
		var to := _neighbor(cell, way)
		if _grid.is_open(to) and _ways_round(cell, way, squeezes) >= needed:
			steps[to] = length * _grid.terrain_at(to).cost
	return steps


## The cost of the cheapest link that can be taken between two cells, or INF. [param there] is the
## level of the second, if that is another.
func link_cost(from: Vector2i, to: Vector2i, there: ProwlGrid = _grid) -> float:
	var cost := INF
	var start := Vector3i(from.x, from.y, _grid.level)
	var end := Vector3i(to.x, to.y, there.level)
	for link: ProwlV1.PbLink in _grid.links.values() if there.is_open(to) else []:
		var ends: Array[Vector3i] = [_end_at(link.from), _end_at(link.to)]
		if link.enabled and (ends == [start, end] or ends == [end, start] and not link.one_way):
			cost = minf(cost, link.cost)
	return cost


## On squares: whether every straight line between two cells that touch is free of walls.
func is_clear(from: Vector2i, to: Vector2i) -> bool:
	var way := to - from
	if way.x != 0 and way.y != 0:
		return _grid.is_open(to) and _ways_round(from, way, false) == 2
	return from == to or _grid.is_open(to) and not _grid.is_edge_closed(from, to)


static func _end_at(cell: ProwlV1.PbCell) -> Vector3i:
	return Vector3i(cell.x, cell.y, cell.z) if cell else Vector3i.ZERO


# A diagonal step has two ways round it, one through each cell beside it.
func _ways_round(cell: Vector2i, way: Vector2i, squeezes: bool) -> int:
	var to := _neighbor(cell, way)
	var count := 0
	for side: Vector2i in [Vector2i(way.x, 0), Vector2i(0, way.y)]:
		var beside := _neighbor(cell, side)
		var is_walled := _grid.is_edge_closed(cell, beside) or _grid.is_edge_closed(beside, to)
		if not is_walled and (squeezes or _grid.is_open(beside)):
			count += 1
	return count


func _neighbor(cell: Vector2i, way: Vector2i) -> Vector2i:
	if not _is_shifted:
		return cell + way
	var along := cell.y if _by_columns else cell.x
	var line := cell.x if _by_columns else cell.y
	var halves := 2 * along + _odd_shift * (line & 1)
	halves += 2 * way.x + way.y if _is_hex else way.x - way.y
	line += way.y if _is_hex else way.x + way.y
	along = (halves - _odd_shift * (line & 1)) >> 1
	return Vector2i(line, along) if _by_columns else Vector2i(along, line)
