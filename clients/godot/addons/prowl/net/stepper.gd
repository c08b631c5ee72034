class_name ProwlStepper
extends RefCounted
## Runs a stepped or paused world a tick at a time, and keeps a replica of it.

## A whole tick has been applied to [member replica].
signal ticked(changes: ProwlChanges)

var replica := ProwlReplica.new()

var _client: ProwlClient
var _world_id: String
# Calls that overlap take turns, in order.
var _turns_taken := 0
var _turns_done := 0
var _pulse := ProwlPulse.new()


func _init(client: ProwlClient, world_id: String) -> void:
	_client = client
	_world_id = world_id


## Fetches the world as it stands. Call it once, before the first step. Gives null, or the error.
func open() -> ProwlError:
	return _apply(await _keyframe())


## Applies the inputs, runs so many ticks and updates the replica. If it fails for want of a
## server, the step may have run: repeat the same call.
func step(inputs: Array = [], ticks := 1) -> ProwlV1.PbOutcome:
	var own_inputs := inputs.duplicate(true)
	var turn := _turns_taken
	_turns_taken += 1
	while _turns_done < turn:
		await _pulse.next()
	var outcome := await _step(own_inputs, ticks)
	_turns_done += 1
	return outcome


func _step(inputs: Array, ticks: int) -> ProwlV1.PbOutcome:
	var reply := await _all_parts(inputs, ticks)
	var failure := reply.failure
	if failure == null:
		var frames: Array[ProwlV1.PbFrame] = reply.earlier_frames.duplicate()
		frames.append(reply.frame)
		if reply.frame.epoch != replica.epoch:
			frames = [await _restored(frames)]
		for frame in frames:
			failure = failure if failure else _apply(frame)
	var outcome := ProwlV1.PbOutcome.new() if failure else reply.outcome
	outcome.failure = failure
	return outcome


# The world was restored. A new subscription gets no events, so it takes those of the step.
func _restored(frames: Array[ProwlV1.PbFrame]) -> ProwlV1.PbFrame:
	var keyframe := await _keyframe()
	keyframe.keyframe = ProwlV1.KEYFRAME_NEW_EPOCH
	for frame in frames:
		for event in frame.events:
			event.tick = event.tick if event.tick else frame.tick
			keyframe.events.append(event)
	return keyframe


func _all_parts(inputs: Array, ticks: int) -> ProwlV1.PbStepResponse:
	var request := {"world_id": _world_id, "tick": replica.tick + 1, "inputs": inputs, "part": 0}
	request["ticks"] = ticks
	var whole := await _client.step(request)
	while whole.failure == null and whole.frame.more:
		request["part"] += 1
		var next := await _client.step(request)
		if next.failure:
			return next
		if next.frame.epoch != whole.frame.epoch:
			return await _all_parts(inputs, ticks)
		whole.frame.merge(next.frame)
		whole.frame.more = next.frame.more
	return whole


func _keyframe() -> ProwlV1.PbFrame:
	var retry := ProwlRetry.new(_client)
	var frame := await _first_frame()
	while await retry.again(frame.failure):
		frame = await _first_frame()
	return frame


func _first_frame() -> ProwlV1.PbFrame:
	var stream := _client.subscribe({"world_id": _world_id})
	var whole := ProwlV1.PbFrame.new()
	whole.more = true
	while whole.more and whole.failure == null:
		var response: ProwlV1.PbSubscribeResponse = await stream.next_in_time()
		if response == null:
			var ended := ProwlError.new(ProwlError.Code.UNAVAILABLE, "the server sent no keyframe")
			whole.failure = stream.failure if stream.failure else ended
		elif response.frame:
			whole.merge(response.frame)
			whole.more = response.frame.more
	stream.cancel()
	return whole


func _apply(frame: ProwlV1.PbFrame) -> ProwlError:
	if frame.failure:
		return frame.failure
	var changes := replica.apply(frame)
	if changes.failure == null:
		ticked.emit(changes)
	return changes.failure
