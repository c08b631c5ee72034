extends "suite.gd"

const Type := ProwlField.Type
const Shape := ProwlField.Shape

var _chance := RandomNumberGenerator.new()


func test_every_field_of_every_message_survives_a_round_trip() -> void:
	_chance.seed = 1
	var namespace_script: GDScript = ProwlV1
	for type: Variant in namespace_script.get_script_constant_map().values():
		if type is not GDScript:
			continue
		var script: GDScript = type
		for field in ProwlSchema.of(script).fields:
			var given := {field.name: _example(field, 2)}
			var encoder := ProwlEncoder.new()
			var bytes := encoder.encode(script, given)
			var decoded := ProwlDecoder.decode(script, bytes)
			same(encoder.failure, null)
			same(_plain(decoded), given)


func test_the_bytes_are_those_of_protobuf() -> void:
	# From `protoc --encode`.
	var input := {"move_player": {"id": -1, "cell": Vector2i(-2, 300), "ticks": 4}}
	var expected := "1a1408ffffffffffffffffff011205080310d8041804"
	same(ProwlEncoder.new().encode(ProwlV1.PbInput, input).hex_encode(), expected)


func test_packed_numbers_of_every_length_are_read() -> void:
	# From `protoc --encode`.
	var hex := "0a0d018001ffffffffffffffffff01120d018001ffffffff0ffeffffff0f2202007f420105"
	var moves: ProwlV1.PbMoves = ProwlDecoder.decode(ProwlV1.PbMoves, hex.hex_decode())
	same(moves.id, PackedInt64Array([1, 128, -1]))
	same(moves.x, PackedInt64Array([-1, 64, -(1 << 31), (1 << 31) - 1]))
	same(moves.ticks, PackedInt64Array([0, 127]))
	same(moves.facing, PackedInt64Array([ProwlV1.FACING_WEST]))
	var cut_short := ProwlDecoder.decode(ProwlV1.PbMoves, "0a020180".hex_decode())
	fails(cut_short.failure, ProwlError.Code.INTERNAL, "not protobuf")


func test_an_optional_zero_is_told_from_no_value() -> void:
	var bytes := ProwlEncoder.new().encode(ProwlV1.PbEvent, {"target_id": 0})
	check(ProwlDecoder.decode(ProwlV1.PbEvent, bytes).has("target_id"))
	check(not ProwlDecoder.decode(ProwlV1.PbEvent, PackedByteArray()).has("target_id"))


func test_a_bad_request_is_refused_with_its_field() -> void:
	var cases: Dictionary[String, Dictionary] = {
		"spawn.brian: no such field; expected one of: id, kind": {"spawn": {"brian": "bat"}},
		"remove.id: must be a whole number, not the String 7": {"remove": {"id": "7"}},
		"noise.cell.x: must be a whole number": {"noise": {"cell": Vector2(1.5, 2)}},
		"noise.cell.x: must be a whole number, not the float": {"noise": {"cell": {"x": NAN}}},
		"noise.radius: -1 does not fit the type uint32": {"noise": {"radius": -1}},
		"spawn.route: must be an Array": {"spawn": {"route": Vector2i.ONE}},
		"spawn.route[1]: must be a Dictionary": {"spawn": {"route": [Vector2i.ONE, 3]}},
		"spawn.brain: must be of the type string": {"spawn": {"brain": 3}},
		"spawn.parameters[a].value.flag": {"spawn": {"parameters": {"a": {"flag": 1}}}},
		"hit: cannot be given together with remove": {"remove": {}, "hit": {}},
	}
	for words in cases:
		var encoder := ProwlEncoder.new()
		encoder.encode(ProwlV1.PbInput, cases[words])
		fails(encoder.failure, ProwlError.Code.INVALID_ARGUMENT, words)


func test_a_reply_that_is_cut_short_is_an_error() -> void:
	var frame := {"moves": {"id": [1, 300, -1], "offset_x": [0.5]}, "hash": 7, "epoch": "e"}
	var bytes := ProwlEncoder.new().encode(ProwlV1.PbSubscribeResponse, {"frame": frame})
	for size in range(1, bytes.size()):
		var cut := bytes.slice(0, size)
		fails(
			ProwlDecoder.decode(ProwlV1.PbSubscribeResponse, cut).failure, ProwlError.Code.INTERNAL
		)


func _example(field: ProwlField, depth: int) -> Variant:
	if field.shape == Shape.LIST:
		return [_one(field, depth), _one(field, depth)]
	if field.shape == Shape.MAP:
		var entry := ProwlSchema.of(field.message).fields
		return {_one(entry[0], depth): _one(entry[1], depth)}
	return _one(field, depth)


func _one(field: ProwlField, depth: int) -> Variant:
	match field.type:
		Type.MESSAGE:
			var fields := ProwlSchema.of(field.message).fields
			if depth == 0 or fields.is_empty():
				return {}
			var inner := fields[_chance.randi() % fields.size()]
			return {inner.name: _example(inner, depth - 1)}
		Type.STRING:
			return "wolf é狼 %d" % _chance.randi()
		Type.BYTES:
			return PackedByteArray([0, 255, _chance.randi() & 255])
		Type.BOOL:
			return true
		Type.DOUBLE, Type.FLOAT:
			return _chance.randi_range(1, 1000) / -8.0
		Type.UINT32, Type.FIXED32:
			return _chance.randi() | 1
		Type.INT32, Type.SINT32, Type.SFIXED32, Type.ENUM:
			return (_chance.randi() | 1) - (1 << 31)
	return _chance.randi() << 31 << 1 | _chance.randi() | 1


func _plain(value: Variant) -> Variant:
	if value is ProwlMessage:
		var message: ProwlMessage = value
		return _plain(message.to_dictionary())
	if value is Dictionary:
		var fields := {}
		for key: Variant in value:
			fields[key] = _plain(value[key])
		return fields
	if typeof(value) >= TYPE_ARRAY and value is not PackedByteArray:
		var items := []
		for item: Variant in value:
			items.append(_plain(item))
		return items
	return value
