class_name ProwlWorldRequest
extends RefCounted
## The CreateWorldRequest for a [ProwlWorld], from its properties, its layers and its children.

var fields: Dictionary
## Why no request could be made.
var failure: ProwlError

# Of the node of each spawn, unless the options have their own spawns.
var _node_names: Array[StringName] = []


## [param options] has fields that replace the node's.
func _init(world: ProwlWorld, options: Dictionary) -> void:
	fields = {
		"world_id": world.world_id,
		"tick_rate": world.tick_rate,
		"continuous": world.continuous,
		"clock": ProwlV1.CLOCK_STEPPED if world.stepped else ProwlV1.CLOCK_REAL_TIME,
		"brains": world.brains.map(_read_brain),
		"spawns": _spawns(world),
	}
	if "grid" not in options and "map_files" not in options:
		fields["grid"] = _grid(world)
	if "spawns" in options:
		_node_names.clear()
	fields.merge(options, true)
	var encoder := ProwlEncoder.new()
	encoder.encode(ProwlV1.PbCreateWorldRequest, fields)
	failure = failure if failure else encoder.failure


## Puts a node's name in place of its index among the spawns, in the server's refusal.
func with_node_names(refusal: ProwlError) -> ProwlError:
	var message := refusal.message
	for index in _node_names.size():
		message = message.replace("spawns[%d]" % index, 'the node "%s"' % _node_names[index])
	return ProwlError.new(refusal.code, message)


func _grid(world: ProwlWorld) -> ProwlV1.PbGrid:
	var levels := range(world.more_levels.size() + 1).map(world.layers_of)
	var grid := ProwlTiles.grid_of_levels(levels, world.empty_blocks, world.collision_mask)
	if grid.geometry:
		grid.geometry.diagonal = world.diagonal
	var encoder := ProwlEncoder.new()
	for index in world.links.size():
		var bytes := encoder.encode(ProwlV1.PbLink, world.links[index], "links[%d]" % index)
		grid.links.append(ProwlDecoder.decode(ProwlV1.PbLink, bytes))
	failure = failure if failure else encoder.failure
	return grid


func _read_brain(path: String) -> Dictionary:
	if path.begins_with("uid://"):
		path = ResourceUID.get_id_path(ResourceUID.text_to_id(path))
	if not FileAccess.file_exists(path):
		var problem := "brains: there is no file '%s'; an export needs *.yaml in its filters"
		failure = ProwlError.new(ProwlError.Code.NOT_FOUND, problem % path)
		return {}
	return {"name": path.get_file(), "data": FileAccess.get_file_as_bytes(path)}


func _spawns(world: ProwlWorld) -> Array:
	var spawns := []
	var layout := world.layout
	for node in ProwlEntityNodes.placed_in(world):
		var at: Variant = layout.cell_at(node.position)
		if world.continuous:
			at = layout.transform.affine_inverse() * node.position
		_node_names.append(node.name)
		spawns.append(node.spawn_input(ProwlInputs.on_level(at, node.level))["spawn"])
	return spawns
