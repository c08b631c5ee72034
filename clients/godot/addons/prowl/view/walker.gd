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
# With a step that fits the heading this well, it does not look for a link.
const _GOOD_FIT := 0.9
# How well a link must fit the heading in a continuous world. This allows 45 degrees.
const _GLIDE_LINK_FIT := 0.7
# In a continuous world: the seconds and the most cells of one move, and the gap kept from walls.
const _STRIDE_SECONDS := 0.05
const _LONGEST_STRIDE := 0.5
const _BERTH := 0.3

## Cells per second on terrain of cost 1.
var speed := 5.0
## The way to go on the screen. Only its direction counts.
var heading := Vector2.ZERO:
	set(value):
		heading = value
		_links.note_heading(heading)
## The cells to walk through while there is no heading, each with its level.
var route: Array[Vector3i]
## The API's Mover, as for [member ProwlWorld.player_mover].
var mover := {}
## Whether a heading takes it through links.
var takes_links := true

var _replica: ProwlReplica
var _predictor: ProwlPredictor
var _clock: ProwlClock
var _world: ProwlV1.PbWorld
var _links: ProwlLinkChooser
var _free_at := 0.0
var _is_walking := false
var _last_way := Vector2.ZERO
# Whether a heading has just brought it into its cell, where there may be stairs.
var _has_entered := false


func _init(
	replica: ProwlReplica, predictor: ProwlPredictor, clock: ProwlClock, world: ProwlV1.PbWorld
) -> void:
	_replica = replica
	_predictor = predictor
	_clock = clock
	_world = world
	_links = ProwlLinkChooser.new(replica)
	predictor.corrected.connect(_links.note_correction)


## The cell that the player is in or going to.
func cell() -> Vector2i:
	return Vector2i(_predictor.destination.floor())


## Drops its route, and any stairs that it was about to take.
func stop() -> void:
	route.clear()
	_has_entered = false


## Begins the moves that are due at a real time.
func advance(now: float) -> void:
	while now >= _free_at:
		var start := maxf(_free_at, now - _MOST_CATCH_UP) if _is_walking else now
		_is_walking = _can_walk(now) and _walk(start)
		if not _is_walking:
			return


func _grid() -> ProwlGrid:
	return _replica.levels[_predictor.level]


func _here() -> Vector3i:
	return Vector3i(cell().x, cell().y, _predictor.level)


func _can_walk(now: float) -> bool:
	var has_way: bool = speed > 0.0 and (heading or route or _has_entered)
	return has_way and _replica.grid and _predictor.is_placed and _predictor.lead(now) < _MOST_LEAD


func _walk(start: float) -> bool:
	var steps := ProwlSteps.new(_grid(), ProwlMover.new(mover, _predictor.player()))
	var links := steps.links_out_of(cell(), _replica.levels)
	if _has_entered:
		_has_entered = false
		if _take_link(_links.stairs(_here(), links.keys()), links, start):
			return true
	if heading:
		route.clear()
		return _glide(steps, links, start) if _world.continuous else _steer(steps, links, start)
	if route.is_empty():
		return false
	var ahead: Vector3i = route.pop_front()
	var next := Vector2i(ahead.x, ahead.y)
	var step_cost: float = steps.out_of(cell()).get(next, INF) if ahead.z == _grid().level else INF
	var cost := minf(step_cost, links[ahead] if ahead in links else INF)
	if is_inf(cost):
		route.clear()
		return false
	_step(next, ahead.z, cost, is_inf(step_cost), start)
	return true


func _steer(steps: ProwlSteps, links: Dictionary[Vector3i, float], start: float) -> bool:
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
	# A link that fits as well as a slide along the wall is taken, as a gap in the wall would be.
	if best_fit < _GOOD_FIT and _push(links, best_fit - 0.01, start):
		return true
	if best == cell():
		return false
	_last_way = best_way
	_step(best, _predictor.level, costs[best], false, start)
	_has_entered = true
	return true


func _push(links: Dictionary[Vector3i, float], least_fit: float, start: float) -> bool:
	var end: Variant = _links.pushed(_here(), links.keys(), heading, least_fit, _predictor.layout)
	return _take_link(end, links, start)


func _take_link(end: Variant, links: Dictionary[Vector3i, float], start: float) -> bool:
	if end == null or not takes_links:
		return false
	var to: Vector3i = end
	_links.note_taken(_here(), to, heading)
	_step(Vector2i(to.x, to.y), to.z, links[to], true, start)
	return true


func _step(to: Vector2i, level: int, cost: float, is_jump: bool, start: float) -> void:
	var seconds := _seconds_for(cost)
	_free_at = start + seconds
	var center := Vector2(to) + ProwlEntityState.CENTER
	_predictor.move(center, 0.0 if is_jump else seconds, start, level)
	moved.emit(to, 0 if is_jump else ceili(seconds / _clock.period - 0.01))


func _glide(steps: ProwlSteps, links: Dictionary[Vector3i, float], start: float) -> bool:
	var from := _predictor.destination
	var ground := steps.cost_at(cell())
	var seconds_per_cell := _seconds_for(ground if ground < INF else 1.0)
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
			_has_entered = Vector2i(to.floor()) != cell()
			_predictor.move(to, seconds, start)
			# The extra tick hides from other players how unevenly the moves arrive.
			moved.emit(to, ceili(seconds / _clock.period - 0.01) + 1)
			return true
		if stride == whole and _push(links, _GLIDE_LINK_FIT, start):
			return true
	return false


# In real seconds, which differ from the world's if it has a time scale.
func _seconds_for(cost: float) -> float:
	return maxf(cost / speed * _world.tick_rate * _clock.period, 0.005)
