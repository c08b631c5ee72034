class_name ProwlEntity
extends Node2D
## An NPC, a player or an object, as a child of a [ProwlWorld], which sets its position. Give it a
## sprite as a child; with no children it draws a disc.
##
## Its signals come when the picture reaches their tick, so that they match what is on the screen.

signal started_moving
signal stopped_moving
## It has a new [member action], target or reason.
signal decided(action: String)
## For every event of this entity, and before any of the next three signals.
signal event_happened(event: ProwlV1.PbEvent)
signal act_started(event: ProwlV1.PbEvent)
## This is when a blow lands. [signal act_ended] follows.
signal act_succeeded(event: ProwlV1.PbEvent)
## An act has succeeded, failed or been halted.
signal act_ended(event: ProwlV1.PbEvent)
## It is drawn on another [member level].
signal level_changed(level: int)
## An input has changed its [member look], or another of the traits in its [member state].
signal traits_changed
## It has left the world, or the area that is followed.
signal left
## The node is being freed.
signal freeing(node: ProwlEntity)

enum Kind {
	NPC,
	## A player that someone else moves.
	PLAYER,
	## The player that [method ProwlWorld.steer] moves.
	OWN_PLAYER,
	## A thing with no brain, such as a tree, which NPCs can pick and claim.
	OBJECT,
}

const _COLORS: Array[Color] = [Color("e5533d"), Color("58b368"), Color("4a9ff5"), Color("b89b58")]

## For a node that is placed in the editor, 0 means the lowest id that is free.
@export var id := 0
@export var kind := Kind.NPC
## Rotates the node so that its x axis points the way that it faces.
@export var turns := false:
	set(value):
		turns = value
		set_process_internal(turns)

## The level that it is spawned on, and later the one that it is drawn on.
@export_range(0, 1023) var level := 0:
	set(value):
		if value != level:
			level = value
			level_changed.emit(level)
## Any text that tells clients how to draw it. It follows the server's once it has entered.
@export var look := ""

@export_group("Spawn")
## The [code]name[/code] in one of the world's brain files. An NPC needs it.
@export var brain := ""
## Cells per second. 0 means the brain's, or else 5.
@export_range(0, 50, 0.1, "or_greater") var speed := 0.0
## Empty means the brain's, or else [code]players[/code].
@export var faction := ""
## Values for the brain's parameters and variables.
@export var parameters: Dictionary[String, Variant] = {}
## Any other fields of the API's Spawn, such as [code]route[/code] or [code]health[/code].
@export var spawn_options: Dictionary[String, Variant] = {}

## Null until it has entered.
var world: ProwlWorld
## The entity as of the latest frame, which is a little ahead of the picture.
var state: ProwlEntityState
## What it is drawn doing, such as [code]chase[/code].
var action := ""
## A unit vector that turns smoothly toward the way that it faces.
var facing: Vector2:
	get:
		return world.facing_of(id) if world else Vector2.RIGHT
var is_moving := false:
	set(value):
		if value != is_moving:
			is_moving = value
			(started_moving if value else stopped_moving).emit()


# A script that extends this one can have its own `_process` and `_draw`.
func _notification(what: int) -> void:
	if what == NOTIFICATION_INTERNAL_PROCESS:
		rotation = facing.angle()
	elif what == NOTIFICATION_PREDELETE:
		freeing.emit(self)
	elif what == NOTIFICATION_DRAW and world and get_child_count() == 0 and not has_method("_draw"):
		var cell := world.layout.transform
		draw_circle(Vector2.ZERO, 0.4 * minf(cell.x.length(), cell.y.length()), _COLORS[kind])


## The input that spawns it, at a cell or a position.
func spawn_input(at: Variant) -> Dictionary:
	var options := {"faction": faction, "parameters": parameters}
	if look:
		options["look"] = look
	if speed > 0.0:
		options["speed"] = speed
	options.merge(spawn_options, true)
	if kind == Kind.NPC:
		return ProwlInputs.spawn_npc(id, brain, at, options)
	if kind == Kind.OBJECT:
		return ProwlInputs.spawn_object(id, at, options)
	return ProwlInputs.spawn_player(id, at, options)


## For its world, as are the next three.
func show_traits(new_look: String) -> void:
	look = new_look
	traits_changed.emit()


func show_decision(new_action: String) -> void:
	action = new_action
	decided.emit(action)


func show_leaving() -> void:
	is_moving = false
	left.emit()


func show_event(event: ProwlV1.PbEvent) -> void:
	event_happened.emit(event)
	if event.kind == ProwlV1.EVENT_KIND_ACT_STARTED:
		act_started.emit(event)
	elif event.kind in ProwlActs.ENDS:
		if event.kind == ProwlV1.EVENT_KIND_ACT_SUCCEEDED:
			act_succeeded.emit(event)
		act_ended.emit(event)
