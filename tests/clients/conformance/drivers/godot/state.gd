## A replica in the form that the conformance suite compares.

static func of(replica: ProwlReplica, changes: ProwlChanges) -> Dictionary:
	return {
		"epoch": replica.epoch,
		"tick": _number(replica.tick),
		"hash": _number(replica.state_hash),
		"revision": _number(replica.revision),
		"acceptedInputs": _number(replica.accepted_inputs),
		"area": _if(replica.has_area, _rect(replica.area, replica.area_level)),
		"grid": _grid(replica.levels),
		"entities": replica.entities.values().map(_entity),
		"acts": replica.acts.all().map(_event),
		"changes": _changes(changes),
	}


static func of_resume_point(point: ProwlV1.PbResumePoint) -> Variant:
	if point == null:
		return null
	var area: Variant = null
	if point.area:
		area = _rect(ProwlGrid.rect_of(point.area), point.area.z)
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
		"updated": changes.updated.map(_id),
		"stopped": Array(changes.stopped).map(_number),
		"events": changes.events.map(_event),
		"lostEvents": lost,
	}


static func _grid(levels: Array[ProwlGrid]) -> Variant:
	if levels.is_empty():
		return null
	var edges := []
	for level in levels:
		edges += level.edges.map(_edge)
	return {
		"levels": levels.map(_level),
		"terrains": levels[-1].terrains.map(_terrain),
		"edges": edges,
		"links": levels[-1].links.values().map(_link),
	}


static func _level(grid: ProwlGrid) -> Dictionary:
	var cells := Marshalls.raw_to_base64(grid.cells)
	return {"name": grid.name, "bounds": _rect(grid.bounds, grid.level), "cells": cells}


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
		"cell": _on([entity.cell.x, entity.cell.y], entity.level),
		"position": _if(entity.message.has("position"), _on(position, entity.level)),
		"action": entity.action,
		"reason": entity.reason,
		"brain": entity.brain,
		"targetId": _if(entity.has_target, _number(entity.target_id)),
		"moving": entity.is_moving(),
		"move": _if(entity.is_moving(), [entity.move_start_tick, entity.move_ticks]),
		"facing": entity.facing,
		"look": entity.look,
		"faction": entity.faction,
		"tags": entity.tags,
		"hidden": entity.hidden,
	}


static func _event(event: ProwlV1.PbEvent) -> Dictionary:
	return {
		"id": _number(event.id),
		"kind": event.kind,
		"name": event.name,
		"tick": _number(event.tick),
		"inferred": event.inferred,
	}


static func _cell(message: ProwlV1.PbCell) -> Array:
	var cell := ProwlGrid.cell_of(message)
	return _on([cell.x, cell.y], ProwlGrid.level_of(message))


static func _rect(rect: Rect2i, level: int) -> Array:
	return _on([rect.position.x, rect.position.y, rect.size.x, rect.size.y], level)


static func _on(numbers: Array, level: int) -> Array:
	return numbers + [level] if level else numbers


static func _id(entity: ProwlEntityState) -> String:
	return _number(entity.id)


static func _number(number: int) -> String:
	return String.num_uint64(number)


static func _if(is_set: bool, value: Variant) -> Variant:
	return value if is_set else null
