## A replica in the form that the conformance suite compares.

static func of(replica: ProwlReplica, changes: ProwlChanges) -> Dictionary:
	return {
		"epoch": replica.epoch,
		"tick": _number(replica.tick),
		"hash": _number(replica.state_hash),
		"revision": _number(replica.revision),
		"acceptedInputs": _number(replica.accepted_inputs),
		"area": _if(replica.has_area, _rect(replica.area)),
		"grid": _grid(replica.grid),
		"entities": replica.entities.values().map(_entity),
		"acts": replica.acts.all().map(_event),
		"changes": _changes(changes),
	}


static func of_resume_point(point: ProwlV1.PbResumePoint) -> Variant:
	if point == null:
		return null
	var area: Variant = _if(point.area != null, _rect(ProwlGrid.rect_of(point.area)))
	return {"epoch": point.epoch, "tick": _number(point.tick), "area": area}


static func _changes(changes: ProwlChanges) -> Dictionary:
	var lost: Variant = null
	if changes.lost_events:
		lost = [_number(changes.lost_events.first), _number(changes.lost_events.last)]
	return {
		"keyframe": changes.frame.keyframe,
		"entered": changes.entered.map(_id),
		"left": changes.left.map(_id),
		"outOfArea": changes.out_of_area.map(_id),
		"moved": Array(changes.moved).map(_number),
		"decided": Array(changes.decided).map(_number),
		"stopped": Array(changes.stopped).map(_number),
		"events": changes.events.map(_event),
		"lostEvents": lost,
	}


static func _grid(grid: ProwlGrid) -> Variant:
	if grid == null:
		return null
	return {
		"bounds": _rect(grid.bounds),
		"cells": Marshalls.raw_to_base64(grid.cells),
		"terrains": grid.terrains.map(_terrain),
		"edges": grid.edges.map(_edge),
		"links": grid.links.values().map(_link),
	}


static func _terrain(terrain: ProwlV1.PbTerrain) -> Dictionary:
	return {
		"name": terrain.name,
		"cost": terrain.cost,
		"blocksMovement": terrain.blocks_movement,
		"blocksSight": terrain.blocks_sight,
	}


static func _edge(edge: ProwlV1.PbEdge) -> Dictionary:
	return {"from": _cell(edge.from), "to": _cell(edge.to), "kind": edge.kind}


static func _link(link: ProwlV1.PbLink) -> Dictionary:
	return {
		"name": link.name,
		"from": _cell(link.from),
		"to": _cell(link.to),
		"cost": link.cost,
		"oneWay": link.one_way,
		"enabled": link.enabled,
	}


static func _entity(entity: ProwlEntityState) -> Dictionary:
	var position := [entity.cell.x + entity.offset.x, entity.cell.y + entity.offset.y]
	return {
		"id": _id(entity),
		"kind": entity.kind,
		"size": entity.size,
		"cell": [entity.cell.x, entity.cell.y],
		"position": _if(entity.message.has("position"), position),
		"action": entity.action,
		"reason": entity.reason,
		"brain": entity.brain,
		"targetId": _if(entity.has_target, _number(entity.target_id)),
		"moving": entity.is_moving(),
	}


static func _event(event: ProwlV1.PbEvent) -> Dictionary:
	return {
		"id": _number(event.id),
		"kind": event.kind,
		"name": event.name,
		"tick": _number(event.tick),
		"inferred": event.inferred,
	}


static func _cell(message: ProwlV1.PbCell) -> Array[int]:
	var cell := ProwlGrid.cell_of(message)
	return [cell.x, cell.y]


static func _rect(rect: Rect2i) -> Array[int]:
	return [rect.position.x, rect.position.y, rect.size.x, rect.size.y]


static func _id(entity: ProwlEntityState) -> String:
	return _number(entity.id)


static func _number(number: int) -> String:
	return String.num_uint64(number)


static func _if(is_set: bool, value: Variant) -> Variant:
	return value if is_set else null
