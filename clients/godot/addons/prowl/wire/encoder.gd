class_name ProwlEncoder
extends RefCounted
## Writes binary protobuf, and checks each field's name, type and range on the way.
##
## A message is given as a Dictionary, a [ProwlMessage], or bytes that are already encoded. A vector
## or a Rect2i stands for the message with the same fields.

const Type := ProwlField.Type
const Shape := ProwlField.Shape
const Wire := ProwlField.Wire

## The first thing that was wrong. The bytes are of no use if this is set.
var failure: ProwlError


## [param path] names the message in an error.
func encode(type: GDScript, message: Variant, path := "") -> PackedByteArray:
	if message is PackedByteArray:
		return message
	var bytes := PackedByteArray()
	var schema := ProwlSchema.of(type)
	var values := _as_dictionary(message, path)
	var chosen: Dictionary[String, String] = {}
	for key: Variant in values:
		var name := str(key)
		var place := path + "." + name if path else name
		var field: ProwlField = schema.by_name.get(name)
		if field == null:
			_refuse(place, "no such field; expected one of: " + ", ".join(schema.by_name.keys()))
		elif values[key] != null:
			if field.oneof and chosen.get_or_add(field.oneof, name) != name:
				_refuse(place, "cannot be given together with " + chosen[field.oneof])
			_field(bytes, field, values[key], place)
	return bytes


func _as_dictionary(message: Variant, path: String) -> Dictionary:
	match typeof(message):
		TYPE_DICTIONARY:
			return message
		TYPE_VECTOR2I, TYPE_VECTOR2:
			return {"x": message[0], "y": message[1]}
		TYPE_VECTOR3I, TYPE_VECTOR3:
			return {"x": message[0], "y": message[1], "z": message[2]}
		TYPE_RECT2I:
			var rect: Rect2i = message
			var corner := rect.position
			return {"x": corner.x, "y": corner.y, "width": rect.size.x, "height": rect.size.y}
	if message is ProwlMessage:
		var typed: ProwlMessage = message
		failure = failure if failure else typed.failure
		return typed.to_dictionary()
	_mistyped(path, message, "a Dictionary")
	return {}


func _field(bytes: PackedByteArray, field: ProwlField, value: Variant, path: String) -> void:
	if field.shape == Shape.MAP:
		if value is not Dictionary:
			_mistyped(path, value, "a Dictionary")
			return
		for key: Variant in value:
			_value(bytes, field, {"key": key, "value": value[key]}, "%s[%s]" % [path, key])
	elif field.shape == Shape.LIST:
		if typeof(value) < TYPE_ARRAY:
			_mistyped(path, value, "an Array")
			return
		for index in len(value):
			_value(bytes, field, value[index], "%s[%d]" % [path, index])
	else:
		_value(bytes, field, value, path)


func _value(bytes: PackedByteArray, field: ProwlField, value: Variant, path: String) -> void:
	_varint(bytes, field.number << 3 | field.wire)
	match field.type:
		Type.MESSAGE:
			_sized(bytes, encode(field.message, value, path))
		Type.STRING when value is String or value is StringName:
			_sized(bytes, str(value).to_utf8_buffer())
		Type.BYTES when value is PackedByteArray:
			var data: PackedByteArray = value
			_sized(bytes, data)
		Type.BOOL when value is bool:
			bytes.append(1 if value else 0)
		Type.DOUBLE when value is float or value is int:
			bytes.append_array(PackedFloat64Array([value]).to_byte_array())
		Type.FLOAT when value is float or value is int:
			bytes.append_array(PackedFloat32Array([value]).to_byte_array())
		Type.STRING, Type.BYTES, Type.BOOL, Type.DOUBLE, Type.FLOAT:
			_mistyped(path, value, "of the type " + _type_name(field))
		_:
			_whole(bytes, field, value, path)


func _whole(bytes: PackedByteArray, field: ProwlField, value: Variant, path: String) -> void:
	if value is not int and not (value is float and floor(value) == value and abs(value) < 2e15):
		_mistyped(path, value, "a whole number")
		return
	var number: int = value
	if not _fits(field.type, number):
		_refuse(path, "%d does not fit the type %s" % [number, _type_name(field)])
	elif field.wire == Wire.EIGHT_BYTES:
		bytes.append_array(PackedInt64Array([number]).to_byte_array())
	elif field.wire == Wire.FOUR_BYTES:
		bytes.append_array(PackedInt32Array([number]).to_byte_array())
	elif field.type == Type.SINT32 or field.type == Type.SINT64:
		_varint(bytes, number * 2 if number >= 0 else ~(number * 2))
	else:
		_varint(bytes, number)


# An unsigned 64-bit number past 2^63 is a negative int, so every int fits those.
static func _fits(type: Type, number: int) -> bool:
	match type:
		Type.UINT32, Type.FIXED32:
			return number >= 0 and number < 1 << 32
		Type.INT32, Type.SINT32, Type.SFIXED32, Type.ENUM:
			return number >= -(1 << 31) and number < 1 << 31
	return true


static func _type_name(field: ProwlField) -> String:
	return str(Type.find_key(field.type)).to_lower()


static func _sized(bytes: PackedByteArray, data: PackedByteArray) -> void:
	_varint(bytes, data.size())
	bytes.append_array(data)


static func _varint(bytes: PackedByteArray, number: int) -> void:
	while number < 0 or number >= 128:
		bytes.append(number & 127 | 128)
		number = number >> 7 & 0x01FF_FFFF_FFFF_FFFF
	bytes.append(number)


func _mistyped(path: String, value: Variant, wanted: String) -> void:
	var given := "the %s %s" % [type_string(typeof(value)), str(value).left(40)]
	_refuse(path, "must be %s, not %s" % [wanted, given])


func _refuse(path: String, problem: String) -> void:
	if failure == null:
		failure = ProwlError.invalid("%s: %s" % [path, problem])
