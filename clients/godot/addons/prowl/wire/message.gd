class_name ProwlMessage
extends RefCounted
## The base of the generated messages in [ProwlV1].
##
## A field that was not sent is 0, false, empty, or null if it is a message.

## Set on the reply of a call that failed. The other fields are then empty.
var failure: ProwlError

# A bit for each optional field that has been set, by its place in the message.
var _given := 0


func _to_string() -> String:
	return str(failure) if failure else str(to_dictionary())


## Whether a field is set. That tells an optional 0 from no value.
func has(field_name: String) -> bool:
	var schema := _schema()
	var field: ProwlField = schema.by_name.get(field_name)
	if field == null:
		push_error("Prowl: this message has no field %s" % field_name)
		return false
	if get(field.member):
		return true
	return field.shape == ProwlField.Shape.OPTIONAL and _given >> schema.fields.find(field) & 1


## The fields that are set, by their names in the API. Messages inside it stay messages.
func to_dictionary() -> Dictionary:
	var values := {}
	for field in _schema().fields:
		if has(field.name):
			values[field.name] = get(field.member)
	return values


## Adds the next part of a message that came in parts. Lists and bytes continue.
func merge(part: ProwlMessage) -> void:
	for field in _schema().fields:
		if not part.has(field.name):
			continue
		var held: Variant = get(field.member)
		var added: Variant = part.get(field.member)
		if field.shape == ProwlField.Shape.LIST or field.type == ProwlField.Type.BYTES:
			Callable.create(held, &"append_array").call(added)
		elif field.shape == ProwlField.Shape.MAP or held is ProwlMessage:
			Callable.create(held, &"merge").call(added)
		else:
			set(field.member, added)


func _schema() -> ProwlSchema:
	var type: GDScript = get_script()
	return ProwlSchema.of(type)


func _describe() -> Array[ProwlField]:
	return []
