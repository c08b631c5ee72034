class_name ProwlPath
extends RefCounted
## The answer to a path query. "No path" is an answer, with a [member status] that says why.

## Set if the query was refused, or the server was out of reach.
var failure: ProwlError
## One of ProwlV1's [code]PATH_STATUS_[/code] constants.
var status := ProwlV1.PATH_STATUS_UNSPECIFIED
## Start first. Empty unless the path is found or partial.
var cells: Array[Vector2i]
## The level of each of those cells.
var levels: PackedInt32Array
var cost := 0.0
## The revision of the grid that it holds for.
var revision := 0
## The whole answer, for its other fields.
var message: ProwlV1.PbPath


## Makes a PathQuery. [param goal] is a cell, a Rect2i, the name of a place, the id of an entity,
## the API's Goal as a Dictionary, or an Array of those. [param options] has any other fields.
## A cell is a Vector2i on level 0, or a Vector3i.
static func query(start: Variant, goal: Variant, options := {}) -> Dictionary:
	var goals: Array = goal if goal is Array else [goal]
	var packed := []
	for each: Variant in goals:
		packed.append(_goal(each))
	return options.merged({"start": start, "goals": packed})


static func find(client: ProwlClient, world_id: String, its_query: Dictionary) -> ProwlPath:
	var reply := await client.find_path({"world_id": world_id, "query": its_query})
	return _refused(reply.failure) if reply.failure else _answered(reply.path, reply.revision)


## Answers any number of queries, in order. A bad one fails alone. A player's token allows at most
## 64 in a batch, and a key 10,000.
static func find_all(
	client: ProwlClient, world_id: String, queries: Array, batch_size := 64
) -> Array[ProwlPath]:
	var paths: Array[ProwlPath] = []
	paths.resize(queries.size())
	var places := PackedInt32Array()
	var sendable: Array[PackedByteArray] = []
	for index in queries.size():
		var encoder := ProwlEncoder.new()
		var bytes := encoder.encode(ProwlV1.PbPathQuery, queries[index], "queries[%d]" % index)
		if batch_size < 1:
			encoder.failure = ProwlError.invalid("batch_size: %d is less than 1" % batch_size)
		if encoder.failure:
			paths[index] = _refused(encoder.failure)
		else:
			places.append(index)
			sendable.append(bytes)
	var done := 0
	var retry := ProwlRetry.new(client)
	while done < sendable.size():
		var batch := sendable.slice(done, done + batch_size)
		var stream := client.stream_paths([{"world_id": world_id, "queries": batch}])
		var answers := await _read(stream)
		for answer in answers:
			paths[places[done]] = answer
			done += 1
		if answers:
			retry = ProwlRetry.new(client)
		elif not await retry.again(stream.failure):
			var unanswered := ProwlError.new(ProwlError.Code.INTERNAL, "the server gave no answer")
			for place in places.slice(done):
				paths[place] = _refused(stream.failure if stream.failure else unanswered)
			break
	return paths


func is_found() -> bool:
	return status == ProwlV1.PATH_STATUS_FOUND


static func _goal(goal: Variant) -> Variant:
	match typeof(goal):
		TYPE_VECTOR2I, TYPE_VECTOR3I:
			return {"cell": goal}
		TYPE_RECT2I:
			return {"rect": goal}
		TYPE_STRING, TYPE_STRING_NAME:
			return {"place": goal}
		TYPE_INT:
			return {"entity_id": goal}
		TYPE_DICTIONARY when "width" in goal:
			return {"rect": goal}
	return goal


static func _read(stream: ProwlStream) -> Array[ProwlPath]:
	var paths: Array[ProwlPath] = []
	var response: ProwlV1.PbStreamPathsResponse = await stream.next_in_time()
	while response:
		for result in response.results:
			if result.error:
				paths.append(_refused(ProwlError.from_message(result.error)))
			else:
				paths.append(_answered(result.path, response.revision))
		response = await stream.next_in_time()
	return paths


static func _answered(answer: ProwlV1.PbPath, its_revision: int) -> ProwlPath:
	var path := ProwlPath.new()
	path.message = answer
	path.status = answer.status
	path.cells = ProwlGrid.cells_of(answer.cells)
	if answer.cells:
		path.levels = PackedInt32Array(Array(answer.cells.z))
		path.levels.resize(path.cells.size())
	path.cost = answer.cost
	path.revision = its_revision
	return path


static func _refused(why: ProwlError) -> ProwlPath:
	var path := ProwlPath.new()
	path.failure = why
	return path
