class_name ProwlActs
extends RefCounted
## The acts that are under way, each as the event that started it.

const ENDS: Array[int] = [
	ProwlV1.EVENT_KIND_ACT_SUCCEEDED, ProwlV1.EVENT_KIND_ACT_FAILED, ProwlV1.EVENT_KIND_ACT_HALTED
]
const _SIGN_BIT := -0x7FFF_FFFF_FFFF_FFFF - 1

var _by_entity: Dictionary[int, Array]


## The acts of one entity, oldest first.
func of(id: int) -> Array[ProwlV1.PbEvent]:
	var acts: Array[ProwlV1.PbEvent] = []
	if id in _by_entity:
		acts.assign(_by_entity[id])
	return acts


## In order of entity id.
func all() -> Array[ProwlV1.PbEvent]:
	var ids := _by_entity.keys()
	ids.sort_custom(func(a: int, b: int) -> bool: return a ^ _SIGN_BIT < b ^ _SIGN_BIT)
	var acts: Array[ProwlV1.PbEvent] = []
	for id: int in ids:
		acts.append_array(of(id))
	return acts


func follow(events: Array[ProwlV1.PbEvent]) -> void:
	for event in events:
		if event.kind == ProwlV1.EVENT_KIND_ACT_STARTED:
			var own: Array = _by_entity.get_or_add(event.id, [])
			own.append(event)
		elif event.kind in ENDS:
			_drop(event, false)


func forget(id: int) -> void:
	_by_entity.erase(id)


## Takes a keyframe's acts, and gives an inferred event for each end or start that was missed.
func replace(under_way: Array[ProwlV1.PbEvent], tick: int) -> Array[ProwlV1.PbEvent]:
	var starts: Array[ProwlV1.PbEvent] = []
	for act in under_way:
		if not _drop(act, true):
			var start := ProwlV1.PbEvent.new()
			start.merge(act)
			start.inferred = true
			starts.append(start)
	var inferred: Array[ProwlV1.PbEvent] = []
	for act in all():
		var end := ProwlV1.PbEvent.new()
		end.id = act.id
		end.kind = ProwlV1.EVENT_KIND_ACT_HALTED
		end.cell = act.cell
		end.name = act.name
		end.tick = tick
		end.inferred = true
		inferred.append(end)
	inferred.append_array(starts)
	_by_entity.clear()
	follow(under_way)
	return inferred


# Drops the entity's oldest act of that name, and says whether there was one.
func _drop(event: ProwlV1.PbEvent, needs_same_tick: bool) -> bool:
	var own: Array = _by_entity.get(event.id, [])
	for act: ProwlV1.PbEvent in own:
		if act.name == event.name and (act.tick == event.tick or not needs_same_tick):
			own.erase(act)
			if own.is_empty():
				_by_entity.erase(event.id)
			return true
	return false
