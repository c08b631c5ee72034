class_name ProwlSteps
extends RefCounted
## The server's rules for one step of a body of one cell, by which a player's moves are predicted.
##
## Directions are on a lattice: the map itself on squares, axial coordinates on hexagons, and the
## map turned by 45 degrees on staggered diamonds.

const _SIDES: Array[Vector2i] = [Vector2i(1, 0), Vector2i(0, 1), Vector2i(-1, 0), Vector2i(0, -1)]
const _HEX_SIDES: Array[Vector2i] = [Vector2i(1, -1), Vector2i(-1, 1)]
const _CORNERS: Array[Vector2i] = [
	Vector2i(1, 1), Vector2i(-1, 1), Vector2i(-1, -1), Vector2i(1, -1)
]

var _grid: ProwlGrid
var _mover: ProwlMover
var _is_hex: bool
var _is_shifted: bool
var _by_columns: bool
# Which way the odd lines lie from the even ones.
var _odd_shift: int


func _init(grid: ProwlGrid, mover := ProwlMover.new()) -> void:
	_grid = grid
	_mover = mover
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
		if _is_open(to) and not _grid.is_edge_closed(cell, to):
			steps[to] = cost_at(to)
	var geometry := _grid.geometry
	if _is_hex or geometry.diagonal == ProwlV1.DIAGONAL_RULE_NEVER:
		return steps
	var length := geometry.diagonal_cost if geometry.diagonal_cost > 0.0 else sqrt(2.0)
	var needed := 2 if geometry.diagonal <= ProwlV1.DIAGONAL_RULE_STRICT else 1
	var squeezes := geometry.diagonal == ProwlV1.DIAGONAL_RULE_ALWAYS
	for way in _CORNERS:
		var to := _neighbor(cell, way)
		if _is_open(to) and _ways_round(cell, way, squeezes) >= needed:
			steps[to] = length * cost_at(to)
	return steps


## The cells that links lead to from a cell, each with its level and the cheapest link's cost.
func links_out_of(cell: Vector2i, levels: Array[ProwlGrid]) -> Dictionary[Vector3i, float]:
	var costs: Dictionary[Vector3i, float] = {}
	var here := Vector3i(cell.x, cell.y, _grid.level)
	for link: ProwlV1.PbLink in _grid.links_at(cell):
		var is_forward := ProwlGrid.end_of(link.from) == here
		var to := ProwlGrid.end_of(link.to if is_forward else link.from)
		var leads_out := link.enabled and (is_forward or not link.one_way)
		var can_stand := _mover.cost_of(levels[to.z].terrain_at(Vector2i(to.x, to.y))) < INF
		if leads_out and can_stand and _mover.may_take(link):
			costs[to] = minf(costs[to], link.cost) if to in costs else link.cost
	return costs


## The cost of entering a cell, or INF.
func cost_at(cell: Vector2i) -> float:
	return _mover.cost_of(_grid.terrain_at(cell))


## On squares: whether every straight line between two cells that touch is free of walls.
func is_clear(from: Vector2i, to: Vector2i) -> bool:
	var way := to - from
	if way.x != 0 and way.y != 0:
		return _is_open(to) and _ways_round(from, way, false) == 2
	return from == to or _is_open(to) and not _grid.is_edge_closed(from, to)


func _is_open(cell: Vector2i) -> bool:
	return cost_at(cell) < INF


# A diagonal step has two ways round it, one through each cell beside it.
func _ways_round(cell: Vector2i, way: Vector2i, squeezes: bool) -> int:
	var to := _neighbor(cell, way)
	var count := 0
	for side: Vector2i in [Vector2i(way.x, 0), Vector2i(0, way.y)]:
		var beside := _neighbor(cell, side)
		var is_walled := _grid.is_edge_closed(cell, beside) or _grid.is_edge_closed(beside, to)
		if not is_walled and (squeezes or _is_open(beside)):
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
