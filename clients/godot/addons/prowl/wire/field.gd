class_name ProwlField
extends RefCounted
## Describes one field of a message, for the encoder and the decoder.

enum Type {
	# Sent as varints.
	UINT64,
	UINT32,
	INT64,
	INT32,
	ENUM,
	SINT64,
	SINT32,
	BOOL,
	# Sent as eight bytes.
	FIXED64,
	SFIXED64,
	DOUBLE,
	# Sent as four bytes.
	FIXED32,
	SFIXED32,
	FLOAT,
	# Sent after their length.
	STRING,
	BYTES,
	MESSAGE,
}
enum Shape { SINGLE, OPTIONAL, LIST, MAP }
## Protobuf's wire types.
enum Wire { VARINT = 0, EIGHT_BYTES = 1, SIZED = 2, FOUR_BYTES = 5 }

var number: int
## As in the .proto file.
var name: String
## The message's variable: the name, with an underscore after it if GDScript reserves it.
var member: StringName
var type: Type
var wire := Wire.SIZED
var shape := Shape.SINGLE
## The class of a message, or of a map's entries.
var message: GDScript
## The group of which only one field may be set, if any.
var oneof: String


func _init(its_number: int, its_member: StringName, its_type: Type, of: GDScript = null) -> void:
	number = its_number
	member = its_member
	name = its_member.trim_suffix("_")
	type = its_type
	message = of
	if type <= Type.BOOL:
		wire = Wire.VARINT
	elif type <= Type.DOUBLE:
		wire = Wire.EIGHT_BYTES
	elif type <= Type.FLOAT:
		wire = Wire.FOUR_BYTES


func as_list() -> ProwlField:
	shape = Shape.LIST
	return self


func as_map() -> ProwlField:
	shape = Shape.MAP
	return self


func as_optional() -> ProwlField:
	shape = Shape.OPTIONAL
	return self


func one_of(group: String) -> ProwlField:
	oneof = group
	return as_optional()
