class_name ProwlLayout
extends RefCounted
## Where cells lie on the screen. A new one has square cells of one unit.

const _PITCHES: Dictionary[TileSet.TileShape, float] = {
	TileSet.TILE_SHAPE_SQUARE: 1.0,
	TileSet.TILE_SHAPE_ISOMETRIC: 0.5,
	TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE: 30.0,
	TileSet.TILE_SHAPE_HEXAGON: sqrt(0.75),
}

## From a position in cells to a point, before any line is shifted.
var transform := Transform2D.IDENTITY
## How far each odd row lies from where [member transform] puts it.
var row_shift := Vector2.ZERO
## The same for each odd column.
var column_shift := Vector2.ZERO

var _is_hex := false
# Stretches the gap between shifted lines, so that every point is nearest to its own cell's centre.
var _pitch := 1.0


## The layout of a layer's own cells. [param placement] takes its points to the caller's.
static func of_layer(layer: TileMapLayer, placement := Transform2D.IDENTITY) -> ProwlLayout:
	var origin := placement * layer.map_to_local(Vector2i.ZERO)
	var center := func(x: int, y: int) -> Vector2:
		return placement * layer.map_to_local(Vector2i(x, y)) - origin
	var column: Vector2 = center.call(2, 0) / 2.0
	var row: Vector2 = center.call(0, 2) / 2.0
	var layout := ProwlLayout.new()
	layout.transform = Transform2D(column, row, origin - (column + row) / 2.0)
	var geometry := ProwlTiles.geometry_of(layer.tile_set)
	layout._is_hex = geometry.topology == ProwlV1.TOPOLOGY_HEX
	layout._pitch = _PITCHES[layer.tile_set.tile_shape]
	if geometry.stagger in [ProwlV1.STAGGER_ODD_ROWS, ProwlV1.STAGGER_EVEN_ROWS]:
		layout.row_shift = center.call(0, 1) - row
	elif geometry.stagger != ProwlV1.STAGGER_UNSPECIFIED:
		layout.column_shift = center.call(1, 0) - column
	return layout


## The layout that a TileMapLayer of this geometry and tile size would have.
static func of_geometry(geometry: ProwlV1.PbGeometry, cell_size: Vector2i) -> ProwlLayout:
	var layer := TileMapLayer.new()
	layer.tile_set = ProwlTiles.tile_set_of(geometry, cell_size)
	var layout := of_layer(layer)
	layer.free()
	return layout


## The point of a position in cells.
func to_point(position: Vector2) -> Vector2:
	var cell := Vector2i(position.floor())
	return transform * position + row_shift * (cell.y & 1) + column_shift * (cell.x & 1)


func center_of(cell: Vector2i) -> Vector2:
	return to_point(Vector2(cell) + ProwlEntityState.CENTER)


## The cell under a point.
func cell_at(point: Vector2) -> Vector2i:
	var inverse := transform.affine_inverse()
	var guess := Vector2i((inverse * point).floor())
	if not is_shifted():
		return guess
	var stretch := Vector2(1.0, _pitch) if row_shift else Vector2(_pitch, 1.0)
	var nearest := guess
	var least := INF
	for y in range(guess.y - 1, guess.y + 2):
		for x in range(guess.x - 1, guess.x + 2):
			var away := inverse.basis_xform(center_of(Vector2i(x, y)) - point) * stretch
			if away.length_squared() < least:
				least = away.length_squared()
				nearest = Vector2i(x, y)
	return nearest


## The unit vector of one of ProwlV1's [code]FACING_[/code] constants.
func way_of(facing: int) -> Vector2:
	var in_cells := Vector2.from_angle(maxi(facing - ProwlV1.FACING_EAST, 0) * PI / 4.0)
	return transform.basis_xform(in_cells).normalized()


func is_shifted() -> bool:
	return row_shift or column_shift


## From the centre of a body's anchor cell to its own centre.
func body_offset(size: int) -> Vector2:
	if size <= 1 or _is_hex:
		return Vector2.ZERO
	if is_shifted():
		return (transform.y if row_shift else transform.x) * (size - 1)
	return (transform.x + transform.y) * (size - 1) / 2.0
