# The entities of a world, kept up by frames in JSON.
# There, 64-bit numbers are strings, and a field that is 0 or empty is left out.
extends Reference

var tick := 0
var entities := {}  # by id: {cell: Vector2, action: String}

var _parts := []


# Takes a frame or a part of one, and says whether that completed a tick.
func apply(part: Dictionary) -> bool:
	_parts.append(part)
	if part.get("more", false):
		return false
	if part.has("keyframe"):
		entities.clear()
	for id in _joined("left") + _joined("outOfArea"):
		entities.erase(id)
	for entity in _joined("entered"):
		entities[entity.get("id", "0")] = {
			"cell": Vector2(entity.cell.get("x", 0), entity.cell.get("y", 0)),
			"action": entity.get("decision", {}).get("action", ""),
		}
	var labels := {}
	for each in _parts:
		var moves: Dictionary = each.get("moves", {})
		for i in moves.get("id", []).size():
			entities[moves.id[i]].cell = Vector2(moves.x[i], moves.y[i])
		for key in each.get("labels", {}):
			labels[int(key)] = each.labels[key]
	for change in _joined("decisions"):
		entities[change.get("id", "0")].action = labels[int(change.get("label", 0))].get("action", "")
	tick = int(part.get("tick", "0"))
	_parts.clear()
	return true


func _joined(field: String) -> Array:
	var items := []
	for part in _parts:
		items += part.get(field, [])
	return items
