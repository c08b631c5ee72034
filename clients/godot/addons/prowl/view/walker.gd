class_name ProwlWalker
extends RefCounted
## Turns a direction or a route into the player's moves: legal ones, at the player's speed.

## A move has been predicted, and is to be sent. [param to] is a cell or a position, on the
## predictor's level.
signal moved(to: Variant, ticks: int)

# It waits rather than get more than this many seconds ahead of the server.
const _MOST_LEAD := 1.0
# A move follows on from the one before with no gap, unless the engine stalled for this long.
const _MOST_CATCH_UP := 0.1
# The cosine of the widest angle by which a step may miss the heading.
const _WIDEST_MISS := 0.4
# In a continuous world: the seconds and the most cells of one move, and the gap kept from walls.
const _STRIDE_SECONDS := 0.05
const _LONGEST_STRIDE := 0.5
const _BERTH := 0.3

## Cells per second on terrain of cost 1.
var speed := 5.0
## The way to go on the screen. Only its direction counts.
var heading := Vector2.ZERO
## The cells to walk through while there is no heading, each with its level.
var route: Array[Vector3i]

var _replica: ProwlReplica
var _predictor: ProwlPredictor
var _clock: ProwlClock
var _world: ProwlV1.PbWorld
var _free_at := 0.0
var _is_walking := false
var _last_way := Vector2.ZERO


func _init(
	replica: ProwlReplica, predictor: ProwlPredictor, clock: ProwlClock, world: ProwlV1.PbWorld
) -> void:
	_replica = replica
	_predictor = predictor
	_clock = clock
	_world = world


## The cell that the player is in or going to.
func cell() -> Vector2i:
	return Vector2i(_predictor.destination.floor())


## Begins the moves that are due at a real time.
func advance(now: float) -> void:
	while now >= _free_at:
		var start := maxf(_free_at, now - _MOST_CATCH_UP) if _is_walking else now
		_is_walking = _can_walk(now) and _walk(ProwlSteps.new(_grid()), start)
		if not _is_walking:
			return


func _grid() -> ProwlGrid:
	return _replica.levels[_predictor.level]


func _can_walk(now: float) -> bool:
	var has_way: bool = speed > 0.0 and (heading or route)
	return has_way and _replica.grid and _predictor.is_placed and _predictor.lead(now) < _MOST_LEAD


func _walk(steps: ProwlSteps, start: float) -> bool:
	if heading:
		route.clear()
		return _glide(steps, start) if _world.continuous else _steer(steps, start)
	var ahead: Vector3i = route.pop_front()
	var next := Vector2i(ahead.x, ahead.y)
	var step_cost: float = steps.out_of(cell()).get(next, INF) if ahead.z == _grid().level else INF
	var cost := minf(step_cost, steps.link_cost(cell(), next, _replica.levels[ahead.z]))
	if is_inf(cost):
		route.clear()
		return false
	_step(next, ahead.z, cost, is_inf(step_cost), start)
	return true


func _steer(steps: ProwlSteps, start: float) -> bool:
	var layout := _predictor.layout
	var costs := steps.out_of(cell())
	var best := cell()
	var best_fit := _WIDEST_MISS
	var best_way := Vector2.ZERO
	for to in costs:
		var way := layout.center_of(cell()).direction_to(layout.center_of(to))
		# Of two steps that fit as well, as up a column of hexagons, it takes each in turn.
		var fit := way.dot(heading.normalized()) - way.dot(_last_way) / 1000.0
		if fit > best_fit:
			best = to
			best_fit = fit
			best_way = way
	if best == cell():
		return false
	_last_way = best_way
	_step(best, _predictor.level, costs[best], false, start)
	return true


func _step(to: Vector2i, level: int, cost: float, is_jump: bool, start: float) -> void:
	var seconds := _seconds_for(cost)
	_free_at = start + seconds
	var center := Vector2(to) + ProwlEntityState.CENTER
	_predictor.move(center, 0.0 if is_jump else seconds, start, level)
	moved.emit(to, 0 if is_jump else ceili(seconds / _clock.period - 0.01))


func _glide(steps: ProwlSteps, start: float) -> bool:
	var from := _predictor.destination
	var ground := _grid().terrain_at(cell())
	var seconds_per_cell := _seconds_for(ground.cost if ground else 1.0)
	var seconds := minf(_STRIDE_SECONDS, _LONGEST_STRIDE * seconds_per_cell)
	var way := _predictor.layout.transform.affine_inverse().basis_xform(heading).normalized()
	var whole := way * seconds / seconds_per_cell
	# Against a wall, it slides along it.
	for stride: Vector2 in [whole, Vector2(whole.x, 0.0), Vector2(0.0, whole.y)]:
		var to := from + stride
		var nose := to + stride.normalized() * _BERTH
		var is_free := steps.is_clear(cell(), Vector2i(to.floor()))
		if stride.length() > 1e-4 and is_free and steps.is_clear(cell(), Vector2i(nose.floor())):
			_free_at = start + seconds
			_predictor.move(to, seconds, start)
			# The extra tick hides from other players how unevenly the moves arrive.
			moved.emit(to, ceili(seconds / _clock.period - 0.01) + 1)
			return true
	return false


# In real seconds, which differ from the world's if it has a time scale.
func _seconds_for(cost: float) -> float:
	return maxf(cost / speed * _world.tick_rate * _clock.period, 0.005)
