class_name ProwlMover
extends RefCounted
## Who is going: its own view of terrains, and the tags and faction that open limited links to it.

## The API's Mover, as a path query takes it.
var fields: Dictionary


## An entity's own tags and faction replace those of [param mover], if the replica has them.
func _init(mover := {}, state: ProwlEntityState = null) -> void:
	fields = mover
	if state and state.faction:
		fields = mover.merged({"tags": state.tags, "faction": state.faction}, true)


## The cost of entering a terrain, or INF if that stops it. Null is off the map.
func cost_of(terrain: ProwlV1.PbTerrain) -> float:
	if terrain == null:
		return INF
	for name: String in [terrain.name, terrain.variant_of]:
		for own: Dictionary in fields.get("terrains", []):
			if own.get("name") == name:
				return INF if own.get("blocks_movement") else own.get("cost", 1.0)
	return INF if terrain.blocks_movement else terrain.cost


## If neither its tags nor its faction are known, it tries every link, and the server decides.
func may_take(link: ProwlV1.PbLink) -> bool:
	var is_known := "tags" in fields or "faction" in fields
	if not is_known or link.tags.is_empty() and link.factions.is_empty():
		return true
	for tag: String in fields.get("tags", []):
		if tag in link.tags:
			return true
	return fields.get("faction", "") in link.factions
