class_name ProwlInputs
extends RefCounted
## Makes inputs for [method ProwlWorld.send]. Each is a plain Dictionary with the fields of the
## API's Input, so you can also write one yourself.
##
## A location is a Vector2i for a cell, or a Vector2 for a position in cells. [code]options[/code]
## has any other fields of the input's message, such as [code]{"speed": 3}[/code]. [method on_level]
## puts a cell, a position or a Rect2i on another level than 0.

# A larger id does not fit a float.
const _LARGEST_EXACT := 1 << 53


## Gives a Vector3i for a cell, a Vector3 for a position, and a Dictionary for a Rect2i.
static func on_level(at: Variant, level: int) -> Variant:
	if level == 0:
		return at
	if at is Rect2i:
		var cells: Rect2i = at
		var corner := {"x": cells.position.x, "y": cells.position.y, "z": level}
		return corner.merged({"width": cells.size.x, "height": cells.size.y})
	if at is Vector2i:
		var cell: Vector2i = at
		return Vector3i(cell.x, cell.y, level)
	var position: Vector2 = at
	return Vector3(position.x, position.y, level)


## [param at] may also be the name of a place, or a Rect2i for any of its free cells. With null, the
## options say where, as in [code]{"within_place": "yard"}[/code].
## They may have plain [code]parameters[/code].
static func spawn_npc(id: int, brain: String, at: Variant, options := {}) -> Dictionary:
	return _spawn({"id": id, "brain": brain}, at, options)


static func spawn_player(id: int, at: Variant, options := {}) -> Dictionary:
	return _spawn({"id": id, "kind": ProwlV1.ENTITY_KIND_PLAYER}, at, options)


## A thing with no brain, such as a tree or a bed, which NPCs can pick and claim.
static func spawn_object(id: int, at: Variant, options := {}) -> Dictionary:
	return _spawn({"id": id, "kind": ProwlV1.ENTITY_KIND_OBJECT}, at, options)


## Keeps entities like [param npc] in the world. [method spawn_npc] or [method spawn_object] makes
## that, and its id is their first.
static func spawner(name: String, npc: Dictionary, options := {}) -> Dictionary:
	var spawn: Dictionary = npc["spawn"]
	var fields := {"name": name, "first_id": spawn["id"], "spawn": spawn.merged({"id": 0}, true)}
	return {"spawner": options.merged(fields)}


static func remove_spawner(name: String, with_npcs := false) -> Dictionary:
	return {"remove_spawner": {"name": name, "with_npcs": with_npcs}}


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


## Sets variables that every brain can read, after it has unset those of these names.
static func set_world_variables(values: Dictionary, unset: Array[String] = []) -> Dictionary:
	return {"set_world_variables": {"values": _values(values), "unset": unset}}


## [param traits] has fields of the API's SetTraits, such as [code]{"look": "ghost"}[/code].
static func set_traits(id: int, traits: Dictionary) -> Dictionary:
	return {"set_traits": traits.merged({"id": id})}


static func add_threat(id: int, attacker_id: int, threat: float) -> Dictionary:
	return {"change_threat": {"id": id, "attacker_id": attacker_id, "add": threat}}


static func set_threat(id: int, attacker_id: int, threat: float) -> Dictionary:
	return {"change_threat": {"id": id, "attacker_id": attacker_id, "set": threat}}


## Has an NPC forget an attacker, or all of them.
static func clear_threat(id: int, attacker_id: Variant = null) -> Dictionary:
	return {"change_threat": {"id": id, "attacker_id": attacker_id, "clear": {}}}


## Makes the attacker an NPC's target for so many ticks.
static func taunt(id: int, attacker_id: int, ticks: int) -> Dictionary:
	return {"change_threat": {"id": id, "attacker_id": attacker_id, "taunt_ticks": ticks}}


static func set_health(id: int, health: float) -> Dictionary:
	return {"set_health": {"id": id, "health": health}}


static func hit(id: int, attacker_id: Variant = null, options := {}) -> Dictionary:
	return {"hit": options.merged({"id": id, "attacker_id": attacker_id})}


static func noise(cell: Variant, radius: int, options := {}) -> Dictionary:
	return {"noise": options.merged({"cell": cell, "radius": radius})}


## The API's [code]signal[/code]: raises one of the events that an NPC's brain declares.
static func send_signal(id: int, event: String) -> Dictionary:
	return {"signal": {"id": id, "event": event}}


## Ends the act that [param started] began.
static func finish_act(started: ProwlV1.PbEvent, failed := false) -> Dictionary:
	var act := {"id": started.id, "act": started.name, "started_tick": started.tick}
	return {"finish_act": act.merged({"failed": failed})}


## [param who] is an id, or an Array of ids, here and in the next four.
static func order_move(who: Variant, to: Variant, options := {}) -> Dictionary:
	return _order(who, options.merged({"move_to": to}))


static func order_follow(who: Variant, leader_id: int, options := {}) -> Dictionary:
	return _order(who, options.merged({"follow_id": leader_id}))


static func order_attack(who: Variant, target_id: int, options := {}) -> Dictionary:
	return _order(who, options.merged({"attack_id": target_id}))


static func order_hold(who: Variant, options := {}) -> Dictionary:
	return _order(who, options.merged({"hold": {}}))


## Ends an NPC's order, and gives it back to its brain.
static func release(who: Variant, options := {}) -> Dictionary:
	return _order(who, options.merged({"release": {}}))


static func teleport(id: int, to: Variant) -> Dictionary:
	return {"teleport": _location(to).merged({"id": id})}


static func knock_back(id: int, away_from: Variant, options := {}) -> Dictionary:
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
	hazard_id: int, ticks: int, from: Variant, toward: Variant, options := {}
) -> Dictionary:
	var shot := options.merged({"from": from})
	shot["aimed_at_id" if toward is int else "toward"] = toward
	return {"hazard": {"id": hazard_id, "ticks": ticks, "projectile": shot}}


static func hazard_circle(hazard_id: int, ticks: int, center: Variant, radius: float) -> Dictionary:
	var circle := {"center": center, "radius": radius}
	return {"hazard": {"id": hazard_id, "ticks": ticks, "circle": circle}}


static func hazard_rect(hazard_id: int, ticks: int, cells: Variant) -> Dictionary:
	return {"hazard": {"id": hazard_id, "ticks": ticks, "rect": cells}}


static func remove_hazard(hazard_id: int) -> Dictionary:
	return {"hazard": {"id": hazard_id}}


static func paint(cells: Variant, terrain: String) -> Dictionary:
	return edit_grid({"paints": [{"area": cells, "terrain": terrain}]})


## [param edit] is the API's GridEdit.
static func edit_grid(edit: Dictionary) -> Dictionary:
	return {"edit_grid": edit}


## Removes the places of some names, and then adds others, each as the API's Place.
static func edit_places(added: Array, removed: Array[String] = []) -> Dictionary:
	return {"edit_places": {"add": added, "remove": removed}}


static func _order(who: Variant, fields: Dictionary) -> Dictionary:
	# As `ids`, an empty list would mean the entity 0. As `id`, the encoder refuses it.
	var is_many := typeof(who) >= TYPE_ARRAY and len(who) > 0
	return {"order": fields.merged({"ids": who} if is_many else {"id": who})}


static func _spawn(fields: Dictionary, at: Variant, options: Dictionary) -> Dictionary:
	var spawn := fields.merged(_location(at)).merged(options)
	if spawn.get("parameters") is Dictionary:
		var parameters: Dictionary = spawn["parameters"]
		spawn["parameters"] = _values(parameters)
	return {"spawn": spawn}


static func _location(at: Variant) -> Dictionary:
	if at is String or at is StringName:
		return {"place": at}
	if at is Rect2i or at is Dictionary and "width" in at:
		return {"within": at}
	return {"position": at} if at is Vector2 or at is Vector3 else {"cell": at}


static func _values(values: Dictionary) -> Dictionary:
	var packed := {}
	for name: Variant in values:
		var value: Variant = values[name]
		match typeof(value):
			TYPE_BOOL:
				packed[name] = {"flag": value}
			TYPE_INT when value > _LARGEST_EXACT or value < -_LARGEST_EXACT:
				var id: int = value
				packed[name] = {"text": String.num_uint64(id)}
			TYPE_INT, TYPE_FLOAT:
				packed[name] = {"number": value}
			TYPE_STRING, TYPE_STRING_NAME:
				packed[name] = {"text": value}
			TYPE_VECTOR2I, TYPE_VECTOR3I:
				packed[name] = {"cell": value}
			_:
				packed[name] = value
	return packed
