class_name ProwlLinkChooser
extends RefCounted
## Decides which link a steered player takes.
##
## A short link on one level is a door, and a link on the map's rim leads off the map. The player
## takes those by pushing that way. Any other is stairs, which it takes by walking onto them.

# The most cells between the two ends of a door.
const _LONGEST_DOOR := 2
# The cosine of the widest angle between two headings that count as one push.
const _SAME_PUSH := 0.9

var _replica: ProwlReplica
# Where the latest link led, and the heading with which it was taken.
var _end: Vector3i
var _push := Vector2.ZERO
# That push leads to none of these cells, so a held key does not send the player to and fro.
var _barred: Array[Vector3i]


func _init(replica: ProwlReplica) -> void:
	_replica = replica


## Of the [param ends] of the links out of a cell, one that stairs lead to, or null.
func stairs(from: Vector3i, ends: Array[Vector3i]) -> Variant:
	for to in ends:
		if not _way_of(from, to, ProwlLayout.new()):
			return to
	return null


## The end that a push leads to, or null. The cosine of their angle is at least [param least_fit].
func pushed(
	from: Vector3i, ends: Array[Vector3i], heading: Vector2, least_fit: float, layout: ProwlLayout
) -> Variant:
	var best: Variant = null
	for to in ends:
		var fit := _way_of(from, to, layout).normalized().dot(heading.normalized())
		if fit >= least_fit and to not in _barred:
			best = to
			least_fit = fit
	return best


func note_heading(heading: Vector2) -> void:
	if heading.normalized().dot(_push) < _SAME_PUSH:
		_barred.clear()


func note_taken(from: Vector3i, to: Vector3i, heading: Vector2) -> void:
	_end = to
	_push = heading.normalized()
	_barred = [from]


## The server may have refused the latest link, so the same push does not try it again.
func note_correction() -> void:
	if _barred.size() == 1:
		_barred.append(_end)


# The way on the screen to push for a link, which is zero for stairs.
func _way_of(from: Vector3i, to: Vector3i, layout: ProwlLayout) -> Vector2:
	var gap := (to - from).abs()
	if gap.z == 0 and maxi(gap.x, gap.y) <= _LONGEST_DOOR:
		return layout.center_of(Vector2i(to.x, to.y)) - layout.center_of(Vector2i(from.x, from.y))
	var outward := _outward_from(from)
	# From a corner, it leads out by the side that faces its far end.
	var across := (outward - _outward_from(to)) * outward.abs()
	return layout.transform.basis_xform(across if across else outward)


func _outward_from(cell: Vector3i) -> Vector2:
	var first := _replica.levels[cell.z].bounds.position
	var last := _replica.levels[cell.z].bounds.end - Vector2i.ONE
	var x := int(cell.x == last.x) - int(cell.x == first.x)
	var y := int(cell.y == last.y) - int(cell.y == first.y)
	return Vector2(x, y)
