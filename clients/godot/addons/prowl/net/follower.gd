class_name ProwlFollower
extends RefCounted
## Keeps a replica of a world. It resumes by itself after a lost connection, a restart of the
## server or an expired token. It runs for as long as you hold it, or until [method stop].

## A whole tick has been applied to [member replica].
signal ticked(changes: ProwlChanges)
## The stream has failed, and it will try again.
signal reconnecting(error: ProwlError)
## The server answers again. A world that is not ticking may send no frame then.
signal reconnected
## It has given up, as on a wrong key or a deleted world.
signal failed(error: ProwlError)

# The most time that a backlog of frames may take out of one frame of the engine.
const _BUDGET_USEC := 8000

var replica := ProwlReplica.new()
## Leaves the grid and its edits out, from the next connection on.
var omit_grid := false
## After this many seconds with no frame, it asks whether the world is idle or the connection dead.
var longest_silence := 5.0

var _client: ProwlClient
var _world_id: String
var _area: Dictionary
# The open stream, if any, and the area that it was asked for.
var _stream: ProwlStream
var _asked_area: Dictionary
var _subscription_id: String
var _is_running := false
var _is_probing := false
var _failures := 0
# In real seconds: when to connect again, or when to ask after a stream that is silent.
var _due_at := 0.0
var _is_behind := false


## [param area] is the API's Area, as from [method around] or [method within]. Empty is everywhere.
func _init(client: ProwlClient, world_id: String, area := {}) -> void:
	_client = client
	_world_id = world_id
	_area = area


static func around(entity_id: int, radius: int) -> Dictionary:
	return {"around": {"entity_id": entity_id, "radius": radius}}


static func within(cells: Rect2i, level := 0) -> Dictionary:
	return {"rect": ProwlInputs.on_level(cells, level)}


## Starts to follow, or resumes after [method stop].
func start() -> void:
	if not _is_running:
		_is_running = true
		_failures = 0
		_due_at = 0.0
		ProwlPulse.frames().connect(_advance)


func stop() -> void:
	if _is_running:
		_is_running = false
		_close()
		ProwlPulse.frames().disconnect(_advance)


## Moves the area from the next frame on, or from when the connection is back. Gives null, or why
## the area was refused.
func move_area(area: Dictionary) -> ProwlError:
	if _area.is_empty() and not replica.has_area:
		var problem := "it follows the whole world; start it with an area"
		return ProwlError.new(ProwlError.Code.FAILED_PRECONDITION, problem)
	var encoder := ProwlEncoder.new()
	encoder.encode(ProwlV1.PbArea, area, "area")
	if encoder.failure:
		return encoder.failure
	var before := _area
	_area = area
	var refusal := await _send_area()
	if refusal and is_same(_area, area):
		_area = before
	return refusal


# This is no coroutine, since Godot would never free one that waits when its object is dropped.
func _advance() -> void:
	if _stream:
		_read(_stream)
	if _stream and _stream.is_done:
		var ended := ProwlError.new(ProwlError.Code.UNAVAILABLE, "the server ended the stream")
		_fail(_stream.failure if _stream.failure else ended, _client.key_source.is_valid())
	elif _is_running and not _is_probing and ProwlClock.real_time() >= _due_at:
		if _stream:
			_check_silence(_stream)
		elif _failures > 0:
			_reconnect()
		else:
			_subscribe()


func _subscribe() -> void:
	var request := {"world_id": _world_id, "omit_grid": omit_grid, "resume": replica.resume()}
	if _area:
		request["area"] = _area
	_asked_area = _area
	_stream = _client.subscribe(request)
	_expect_more()


func _reconnect() -> void:
	var failure := (await _probe()).failure
	if not _is_running:
		return
	if failure:
		# The probe has already tried a new key, so if that was refused too, it is for good.
		_fail(failure, false)
	else:
		_subscribe()
		reconnected.emit()


func _fail(failure: ProwlError, may_renew_key: bool) -> void:
	if _may_pass(failure, may_renew_key):
		_close()
		_due_at = ProwlClock.real_time() + ProwlRetry.delay(_failures)
		_failures += 1
		reconnecting.emit(failure)
	else:
		stop()
		failed.emit(failure)


func _close() -> void:
	if _stream:
		_stream.cancel()
	_stream = null
	_subscription_id = ""


func _may_pass(failure: ProwlError, may_renew_key: bool) -> bool:
	match failure.code:
		ProwlError.Code.UNAUTHENTICATED:
			return may_renew_key
		# The server counts a lost stream against the caller's limits until it notices the loss.
		ProwlError.Code.RESOURCE_EXHAUSTED:
			return not replica.epoch.is_empty()
	return failure.is_outage() and _client.has_answered


func _read(stream: ProwlStream) -> void:
	var until := Time.get_ticks_usec() + _BUDGET_USEC
	while Time.get_ticks_usec() < until:
		var response: ProwlV1.PbSubscribeResponse = stream.poll()
		if response == null:
			return
		_expect_more()
		if response.subscription_id:
			_subscription_id = response.subscription_id
			if not is_same(_area, _asked_area):
				_send_area()
		var changes := replica.apply(response.frame) if response.frame else null
		if changes and changes.failure:
			stream.cancel(ProwlError.new(ProwlError.Code.INTERNAL, changes.failure.message))
		elif changes:
			_failures = 0
			ticked.emit(changes)


# A large frame on a slow line looks like silence too, so each failure allows more time.
func _expect_more(is_behind := false) -> void:
	_is_behind = is_behind
	_due_at = ProwlClock.real_time() + longest_silence * (1 + mini(_failures, 10))


# A stream is dead if the world is ahead of it, and it then stays silent for as long again.
func _check_silence(stream: ProwlStream) -> void:
	if _is_behind:
		stream.cancel(ProwlRetry.timed_out(_client))
		return
	var due_at := _due_at
	var world := (await _probe()).world
	if stream == _stream and due_at == _due_at:
		_expect_more(world == null or world.epoch != replica.epoch or world.tick != replica.tick)


func _probe() -> ProwlV1.PbGetWorldResponse:
	# Holding itself lets the probe finish, even if the follower is dropped.
	@warning_ignore("unused_variable")
	var kept := self
	_is_probing = true
	var reply := await _client.call_unary(
		"/prowl.v1.WorldService/GetWorld",
		ProwlV1.PbGetWorldRequest,
		ProwlV1.PbGetWorldResponse,
		{"world_id": _world_id},
		false
	)
	_is_probing = false
	return reply


func _send_area() -> ProwlError:
	if _subscription_id.is_empty():
		return null
	var move := {"subscription_id": _subscription_id, "area": _area}
	var reply := await _client.move_areas({"world_id": _world_id, "moves": [move]})
	var failure := reply.failure
	if reply.rejections:
		failure = ProwlError.from_message(reply.rejections[0].error)
	# Either way the stream is over, and the next one asks for the new area.
	if failure and (failure.is_outage() or failure.code == ProwlError.Code.NOT_FOUND):
		return null
	return failure
