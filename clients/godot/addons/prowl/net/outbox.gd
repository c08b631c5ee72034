class_name ProwlOutbox
extends RefCounted
## Sends a world's inputs in order, each exactly once. Those that have to wait share a request.

# What a player's token may send in one request, by default.
const _MOST_SHARED := 64

var _client: ProwlClient
var _world_id: String
var _waiting: Array[Batch]
var _is_sending := false


class Batch:
	signal answered(outcome: ProwlV1.PbOutcome)

	var inputs: Array[PackedByteArray]
	var stepper: ProwlStepper
	var ticks: int


func _init(client: ProwlClient, world_id: String) -> void:
	_client = client
	_world_id = world_id


## The outcome lists the inputs that were refused, by their place in [param inputs].
func send(inputs: Array) -> ProwlV1.PbOutcome:
	return await step(null, inputs)


## Has a stepper run so many ticks with these inputs, in its turn among the others.
func step(stepper: ProwlStepper, inputs: Array, ticks := 1) -> ProwlV1.PbOutcome:
	var batch := Batch.new()
	batch.stepper = stepper
	batch.ticks = ticks
	var encoder := ProwlEncoder.new()
	for index in inputs.size():
		batch.inputs.append(encoder.encode(ProwlV1.PbInput, inputs[index], "inputs[%d]" % index))
	if encoder.failure:
		var refused := ProwlV1.PbOutcome.new()
		refused.failure = encoder.failure
		return refused
	_waiting.append(batch)
	if not _is_sending:
		_is_sending = true
		# The argument keeps this object alive until all is sent.
		_send_waiting.call_deferred(self)
	return await batch.answered


func _send_waiting(_kept: ProwlOutbox) -> void:
	while _waiting:
		var batch := _waiting[0]
		if batch.stepper:
			_waiting.pop_front()
			batch.answered.emit(await batch.stepper.step(batch.inputs, batch.ticks))
		else:
			await _send_together()
	_is_sending = false


func _send_together() -> void:
	var batches: Array[Batch] = [_waiting.pop_front()]
	var inputs := batches[0].inputs.duplicate()
	while _waiting and _waiting[0].stepper == null:
		if inputs.size() + _waiting[0].inputs.size() > _MOST_SHARED:
			break
		inputs.append_array(_waiting[0].inputs)
		batches.append(_waiting.pop_front())
	var reply := await _client.send_inputs({"world_id": _world_id, "inputs": inputs})
	var first := 0
	for batch in batches:
		batch.answered.emit(_share(reply, first, batch.inputs.size()))
		first += batch.inputs.size()


static func _share(reply: ProwlV1.PbSendInputsResponse, first: int, size: int) -> ProwlV1.PbOutcome:
	var outcome := ProwlV1.PbOutcome.new()
	outcome.failure = reply.failure
	if reply.failure:
		return outcome
	outcome.merge(reply.outcome)
	outcome.rejections.clear()
	for rejection in reply.outcome.rejections:
		if rejection.index >= first and rejection.index < first + size:
			var own := ProwlV1.PbRejection.new()
			own.merge(rejection)
			own.index -= first
			outcome.rejections.append(own)
	return outcome
