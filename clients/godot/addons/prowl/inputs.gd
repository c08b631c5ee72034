class_name ProwlInputs
extends RefCounted
## Makes inputs for [method ProwlWorld.send]. Each is a plain Dictionary with the fields of the
## API's Input, so you can also write one yourself.
##
## A location is a Vector2i for a cell, or a Vector2 for a position in cells. [code]options[/code]
## has any other fields of the input's message, such as [code]{"speed": 3}[/code].


## [param at] may also be the name of a place. The options may have plain [code]parameters[/code].
static func spawn_npc(id: int, brain: String, at: Variant, options := {}) -> Dictionary:
	return _spawn({"id": id, "brain": brain}, at, options)


static func spawn_player(id: int, at: Variant, options := {}) -> Dictionary:
	return _spawn({"id": id, "kind": ProwlV1.ENTITY_KIND_PLAYER}, at, options)


static func remove(id: int) -> Dictionary:
	return {"remove": {"id": id}}


## [param ticks] is how long other clients should take to show the move.
static func move_player(id: int, to: Variant, ticks := 0) -> Dictionary:
	return {"move_player": _location(to).merged({"id": id, "ticks": ticks})}


static func set_brain(id: int, brain: String) -> Dictionary:
	return {"set_brain": {"id": id, "brain": brain}}


## The values are bools, numbers, Strings or cells, by name.
static func set_variables(id: int, values: Dictionary) -> Dictionary:
	return {"set_variables": {"id": id, "values": _values(values)}}


static func set_health(id: int, health: float) -> Dictionary:
	return {"set_health": {"id": id, "health": health}}


static func hit(id: int, attacker_id: Variant = null, options := {}) -> Dictionary:
	return {"hit": options.merged({"id": id, "attacker_id": attacker_id})}


static func noise(cell: Vector2i, radius: int, options := {}) -> Dictionary:
	return {"noise": options.merged({"cell": cell, "radius": radius})}


## The API's [code]signal[/code]: raises one of the events that an NPC's brain declares.
static func send_signal(id: int, event: String) -> Dictionary:
	return {"signal": {"id": id, "event": event}}


## Ends the act that [param started] began.
static func finish_act(started: ProwlV1.PbEvent, failed := false) -> Dictionary:
	var act := {"id": started.id, "act": started.name, "started_tick": started.tick}
	return {"finish_act": act.merged({"failed": failed})}


static func order_move(id: int, to: Vector2i, options := {}) -> Dictionary:
	return {"order": options.merged({"id": id, "move_to": to})}


static func order_follow(id: int, leader_id: int, options := {}) -> Dictionary:
	return {"order": options.merged({"id": id, "follow_id": leader_id})}


static func order_attack(id: int, target_id: int, options := {}) -> Dictionary:
	return {"order": options.merged({"id": id, "attack_id": target_id})}


static func order_hold(id: int) -> Dictionary:
	return {"order": {"id": id, "hold": {}}}


## Ends an NPC's order, and gives it back to its brain.
static func release(id: int) -> Dictionary:
	return {"order": {"id": id, "release": {}}}


static func teleport(id: int, to: Variant) -> Dictionary:
	return {"teleport": _location(to).merged({"id": id})}


static func knock_back(id: int, away_from: Vector2i, options := {}) -> Dictionary:
	return {"knock_back": options.merged({"id": id, "from": away_from})}


static func stun(id: int, ticks: int) -> Dictionary:
	return {"afflict": {"id": id, "effect": ProwlV1.EFFECT_STUN, "ticks": ticks}}


static func root(id: int, ticks: int) -> Dictionary:
	return {"afflict": {"id": id, "effect": ProwlV1.EFFECT_ROOT, "ticks": ticks}}


static func slow(id: int, ticks: int, speed_factor: float) -> Dictionary:
	var effect := {"id": id, "effect": ProwlV1.EFFECT_SLOW, "ticks": ticks}
	return {"afflict": effect.merged({"speed_factor": speed_factor})}


## Takes back the move that an NPC began in that tick.
static func veto(id: int, tick: int) -> Dictionary:
	return {"veto": {"id": id, "tick": tick}}


## [param toward] is a position, or the id of the entity that it is aimed at.
static func projectile(
	hazard_id: int, ticks: int, from: Vector2, toward: Variant, options := {}
) -> Dictionary:
	var shot := options.merged({"from": from})
	shot["aimed_at_id" if toward is int else "toward"] = toward
	return {"hazard": {"id": hazard_id, "ticks": ticks, "projectile": shot}}


static func hazard_circle(hazard_id: int, ticks: int, center: Vector2, radius: float) -> Dictionary:
	var circle := {"center": center, "radius": radius}
	return {"hazard": {"id": hazard_id, "ticks": ticks, "circle": circle}}


static func hazard_rect(hazard_id: int, ticks: int, cells: Rect2i) -> Dictionary:
	return {"hazard": {"id": hazard_id, "ticks": ticks, "rect": cells}}


static func remove_hazard(hazard_id: int) -> Dictionary:
	return {"hazard": {"id": hazard_id}}


static func paint(cells: Rect2i, terrain: String) -> Dictionary:
	return edit_grid({"paints": [{"area": cells, "terrain": terrain}]})


## [param edit] is the API's GridEdit.
static func edit_grid(edit: Dictionary) -> Dictionary:
	return {"edit_grid": edit}


static func _spawn(fields: Dictionary, at: Variant, options: Dictionary) -> Dictionary:
	var spawn := fields.merged(_location(at)).merged(options)
	if spawn.get("parameters") is Dictionary:
		var parameters: Dictionary = spawn["parameters"]
		spawn["parameters"] = _values(parameters)
	return {"spawn": spawn}


static func _location(at: Variant) -> Dictionary:
	if at is String or at is StringName:
		return {"place": at}
	return {"position": at} if at is Vector2 or at is Vector3 else {"cell": at}


static func _values(values: Dictionary) -> Dictionary:
	var packed := {}
	for name: Variant in values:
		var value: Variant = values[name]
		match typeof(value):
			TYPE_BOOL:
				packed[name] = {"flag": value}
			TYPE_INT, TYPE_FLOAT:
				packed[name] = {"number": value}
			TYPE_STRING, TYPE_STRING_NAME:
				packed[name] = {"text": value}
			TYPE_VECTOR2I, TYPE_VECTOR3I:
				packed[name] = {"cell": value}
			_:
				packed[name] = value
	return packed
