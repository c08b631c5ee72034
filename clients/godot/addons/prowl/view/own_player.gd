class_name ProwlOwnPlayer
extends RefCounted
## The player that this client moves: it walks, predicts, sends and corrects.

## The server refused one of its moves.
signal rejected(input: Dictionary, error: ProwlError)

var predictor: ProwlPredictor
var walker: ProwlWalker

var _id: int
var _outbox: ProwlOutbox
# Counts the changes of course, so that a path which comes after one is not walked.
var _course := 0


func _init(
	id: int, replica: ProwlReplica, clock: ProwlClock, world: ProwlV1.PbWorld, outbox: ProwlOutbox
) -> void:
	_id = id
	_outbox = outbox
	predictor = ProwlPredictor.new(replica, id, clock)
	walker = ProwlWalker.new(replica, predictor, clock, world)
	walker.moved.connect(_send)
	predictor.corrected.connect(_drop_route)


func steer(direction: Vector2) -> void:
	walker.heading = direction
	if direction:
		_course += 1
		walker.route.clear()


## [param find] takes a start, and gives a [ProwlPath] from there.
func walk(find: Callable) -> ProwlPath:
	_drop_route()
	var course := _course
	var path: ProwlPath = await find.call(ProwlInputs.on_level(walker.cell(), predictor.level))
	if course == _course:
		for index in range(1, path.cells.size()):
			var cell := path.cells[index]
			walker.route.append(Vector3i(cell.x, cell.y, path.levels[index]))
	return path


## Begins a move that the game has chosen, to a cell or a position.
func move(to: Variant, level: int, ticks: int, seconds: float) -> void:
	_drop_route()
	var position: Vector2 = to
	if to is Vector2i:
		position += ProwlEntityState.CENTER
	predictor.move(position, seconds, ProwlClock.real_time(), level)
	_send(to, ticks)


func advance(now: float, node: ProwlEntity) -> void:
	walker.advance(now)
	if node and predictor.is_placed:
		node.position = predictor.point_at(now)
		node.level = predictor.level
		node.is_moving = predictor.is_moving(now)


func _drop_route() -> void:
	_course += 1
	walker.stop()


func _send(to: Variant, ticks: int) -> void:
	var input := ProwlInputs.move_player(_id, ProwlInputs.on_level(to, predictor.level), ticks)
	var outcome := await _outbox.send([input])
	var error := outcome.failure
	if outcome.rejections:
		error = ProwlError.from_message(outcome.rejections[0].error)
	predictor.settle(outcome.tick, error != null, ProwlClock.real_time())
	if error:
		rejected.emit(input, error)
