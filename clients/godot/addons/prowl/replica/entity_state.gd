class_name ProwlEntityState
extends RefCounted
## An NPC or a player, as of the latest tick. A replica changes it in place.

const CENTER := Vector2(0.5, 0.5)

## An id past 2^63 is a negative int. [method String.num_uint64] prints it.
var id: int
## [constant ProwlV1.ENTITY_KIND_NPC] or [constant ProwlV1.ENTITY_KIND_PLAYER].
var kind: int
var size: int
## The cell that it holds. During a step, that is the destination.
var cell: Vector2i
## Where it is within that cell, which is the centre unless the world is continuous.
var offset := CENTER
## In cells, so the centre of cell (3, 4) is (3.5, 4.5).
var position: Vector2:
	get:
		return Vector2(cell) + offset
var action: String
var reason: String
var brain: String
var has_target := false
var target_id := 0
## How many ticks its move takes, or 0 if it is standing.
var move_ticks := 0
## The message with which it entered, for the fields that have no variable here.
var message: ProwlV1.PbEntity


func _init(entity: ProwlV1.PbEntity) -> void:
	message = entity
	id = entity.id
	kind = entity.kind
	size = entity.size
	cell = ProwlGrid.cell_of(entity.cell)
	offset = offset_of(entity)
	var decision := entity.decision
	if decision:
		action = decision.action
		reason = decision.reason
		brain = decision.brain
		target_id = decision.target_id
		has_target = target_id != 0 or decision.has("target_id")


static func offset_of(entity: ProwlV1.PbEntity) -> Vector2:
	if entity.position == null:
		return CENTER
	var corner := ProwlGrid.cell_of(entity.cell)
	return Vector2(entity.position.x - corner.x, entity.position.y - corner.y)


func is_moving() -> bool:
	return move_ticks > 0
