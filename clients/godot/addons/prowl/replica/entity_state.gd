class_name ProwlEntityState
extends RefCounted
## An NPC, a player or an object, as of the latest tick. A replica changes it in place.

const CENTER := Vector2(0.5, 0.5)

## An id past 2^63 is a negative int. [method String.num_uint64] prints it.
var id: int
## One of ProwlV1's [code]ENTITY_KIND_[/code] constants.
var kind: int
var size: int
## The cell that it holds. During a step, that is the destination.
var cell: Vector2i
## The level of that cell.
var level := 0
## Where it is within that cell, which is the centre unless the world is continuous.
var offset := CENTER
## In cells, so the centre of cell (3, 4) is (3.5, 4.5).
var position: Vector2:
	get:
		return Vector2(cell) + offset
## One of ProwlV1's [code]FACING_[/code] constants.
var facing: int
## Whatever the game gave it for clients, such as the name of a sprite.
var look: String
## A player's token gets neither this nor [member tags], unless it sees all.
var faction: String
var tags: PackedStringArray
var hidden := false
var action: String
var reason: String
var brain: String
var has_target := false
var target_id := 0
## How many ticks its move takes, or 0 if it is standing.
var move_ticks := 0
## The tick in which that move began.
var move_start_tick := 0
## The message with which it entered, for the fields that have no variable here.
var message: ProwlV1.PbEntity


## [param tick] is that of the frame that has the entity.
func _init(entity: ProwlV1.PbEntity, tick := 0) -> void:
	message = entity
	id = entity.id
	kind = entity.kind
	take_traits(entity)
	cell = ProwlGrid.cell_of(entity.cell)
	level = ProwlGrid.level_of(entity.cell)
	offset = offset_of(entity)
	if entity.move:
		move_ticks = entity.move.ticks
		move_start_tick = tick + entity.move.ticks_left - move_ticks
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


## For its replica.
func take_traits(entity: ProwlV1.PbEntity) -> void:
	size = entity.size
	facing = entity.facing
	look = entity.look
	faction = entity.faction
	tags = entity.tags
	hidden = entity.hidden


func is_moving() -> bool:
	return move_ticks > 0
