class_name ProwlDecoder
extends RefCounted
## Reads binary protobuf. It skips the fields that it does not know.

const Type := ProwlField.Type
const Shape := ProwlField.Shape
const Wire := ProwlField.Wire

var _bytes: PackedByteArray
var _at := 0
var _is_damaged := false


## Gives a message of that class, which has only a [code]failure[/code] if the bytes are damaged.
static func decode(type: GDScript, bytes: PackedByteArray) -> ProwlMessage:
	var decoder := ProwlDecoder.new()
	decoder._bytes = bytes
	var message := decoder._message(type, bytes.size())
	if decoder._is_damaged:
		message = type.new()
		message.failure = ProwlError.new(ProwlError.Code.INTERNAL, "the reply is not protobuf")
	return message


func _message(type: GDScript, end: int) -> ProwlMessage:
	var message: ProwlMessage = type.new()
	var fields := ProwlSchema.of(type).by_number
	while _at < end and not _is_damaged:
		var tag := _varint(end)
		var wire := tag & 7
		var field: ProwlField = fields.get(tag >> 3)
		if field == null:
			_skip(wire, end)
		elif wire != field.wire:
			if wire == Wire.SIZED and field.shape == Shape.LIST:
				_packed(field, message.get(field.member), _end_of(_varint(end), end))
			else:
				_skip(wire, end)
		elif field.shape <= Shape.OPTIONAL:
			message.set(field.member, _value(field, end))
		elif field.shape == Shape.LIST:
			@warning_ignore("unsafe_method_access")
			message.get(field.member).append(_value(field, end))
		else:
			var entry: ProwlMessage = _value(field, end)
			message.get(field.member)[entry.get(&"key")] = entry.get(&"value")
	return message


func _value(field: ProwlField, end: int) -> Variant:
	var type := field.type
	if type <= Type.ENUM:
		return _varint(end)
	if type == Type.MESSAGE:
		return _message(field.message, _end_of(_varint(end), end))
	if type <= Type.BOOL:
		var number := _varint(end)
		if type == Type.BOOL:
			return number != 0
		return _unzigzag(number)
	var size := _size(field.wire, end)
	var start := _at
	_at = _end_of(size, end)
	var bytes := _bytes.slice(start, _at)
	if field.wire != Wire.SIZED:
		return 0 if _is_damaged else _fixed(type, bytes)
	if type == Type.STRING:
		return bytes.get_string_from_utf8()
	return bytes


static func _fixed(type: Type, bytes: PackedByteArray) -> Variant:
	match type:
		Type.DOUBLE:
			return bytes.decode_double(0)
		Type.FLOAT:
			return bytes.decode_float(0)
		Type.FIXED32:
			return bytes.decode_u32(0)
		Type.SFIXED32:
			return bytes.decode_s32(0)
	return bytes.decode_s64(0)


func _packed(field: ProwlField, list: Variant, end: int) -> void:
	if field.type < Type.BOOL:
		var numbers: PackedInt64Array = list
		_packed_varints(numbers, field.type >= Type.SINT64, end)
	elif field.type == Type.FLOAT and (end - _at) % 4 == 0:
		var floats: PackedFloat32Array = list
		floats.append_array(_bytes.slice(_at, end).to_float32_array())
		_at = end
	else:
		while _at < end and not _is_damaged:
			@warning_ignore("unsafe_method_access")
			list.append(_value(field, end))


# Most of a busy world's frame is these, so the loop calls nothing of ours.
func _packed_varints(numbers: PackedInt64Array, is_signed: bool, end: int) -> void:
	var bytes := _bytes.slice(_at, end)
	_at = end
	if not is_signed and not bytes.is_empty():
		# If each number is one byte, as are ticks and facings, the engine can copy them.
		var small := Array(bytes)
		if small.max() < 128:
			numbers.append_array(PackedInt64Array(small))
			return
	# GDScript multiplies faster than it shifts.
	var low := 0
	var scale := 1
	for byte in bytes:
		if byte >= 128:
			low += (byte - 128) * scale
			scale *= 128
			continue
		if is_signed:
			low += byte * scale
			numbers.append((low >> 1 & 0x7FFF_FFFF_FFFF_FFFF) ^ -(low & 1))
		else:
			numbers.append(low + byte * scale)
		low = 0
		scale = 1
	_is_damaged = _is_damaged or scale != 1


static func _unzigzag(number: int) -> int:
	return (number >> 1 & 0x7FFF_FFFF_FFFF_FFFF) ^ -(number & 1)


func _varint(end: int) -> int:
	var number := 0
	var shift := 0
	while _at < end and shift < 64:
		var byte := _bytes[_at]
		_at += 1
		if byte < 128:
			return number | byte << shift
		number |= (byte - 128) << shift
		shift += 7
	_is_damaged = true
	return 0


func _skip(wire: int, end: int) -> void:
	if wire == Wire.VARINT:
		_varint(end)
	else:
		_at = _end_of(_size(wire, end), end)


# How many bytes the next value takes, or -1 for a wire type that does not exist.
func _size(wire: int, end: int) -> int:
	if wire == Wire.SIZED:
		return _varint(end)
	return 8 if wire == Wire.EIGHT_BYTES else 4 if wire == Wire.FOUR_BYTES else -1


func _end_of(size: int, end: int) -> int:
	if size < 0 or size > end - _at:
		_is_damaged = true
		return _at
	return _at + size
