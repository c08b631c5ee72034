class_name ProwlSchema
extends RefCounted
## The fields of one class of message.

static var _known: Dictionary[GDScript, ProwlSchema]

var fields: Array[ProwlField]
var by_number: Dictionary[int, ProwlField]
var by_name: Dictionary[String, ProwlField]


static func of(type: GDScript) -> ProwlSchema:
	var schema: ProwlSchema = _known.get(type)
	if schema == null:
		var example: ProwlMessage = type.new()
		schema = ProwlSchema.new()
		schema.fields = example._describe()
		for field in schema.fields:
			schema.by_number[field.number] = field
			schema.by_name[field.name] = field
		_known[type] = schema
	return schema
