extends SceneTree
## The conformance suite's driver for the Godot addon.

const State := preload("state.gd")


func _initialize() -> void:
	var job: Dictionary = JSON.parse_string(
		FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])
	)
	match job["job"]:
		"replay":
			for case: Dictionary in job["cases"]:
				_replay(case)
		"draw":
			for case: Dictionary in job["cases"]:
				_draw(case)
		"follow":
			_report_error(await _follow(job))
		"step":
			_report_error(await _step(job))
	quit()


func _replay(case: Dictionary) -> void:
	var replica := ProwlReplica.new()
	for step: Dictionary in case["steps"]:
		if "resume" in step:
			_report({"resume": State.of_resume_point(replica.resume())})
			continue
		var changes := replica.apply(_frame_of(step))
		if changes == null:
			_report({"waiting": true})
		elif changes.failure:
			_report_error(changes.failure)
		else:
			_report_state(changes, replica)


func _draw(case: Dictionary) -> void:
	var tick_rate: float = case["tickRate"]
	var player := str(case["player"]).to_int()
	var replica := ProwlReplica.new()
	var playback := ProwlPlayback.new(tick_rate)
	var predictor := ProwlPredictor.new(replica, player, playback.clock)
	for step: Dictionary in case["steps"]:
		var now: float = step["at"] / 1000.0
		if "frame" in step:
			var changes := replica.apply(_frame_of(step))
			playback.take(changes, now)
			predictor.take(changes, now)
		elif "move" in step:
			var to: PackedFloat32Array = step["move"]["to"]
			var seconds: float = step["move"]["ticks"] / tick_rate
			var level := int(to[2]) if to.size() > 2 else 0
			predictor.move(Vector2(to[0], to[1]) + ProwlEntityState.CENTER, seconds, now, level)
		elif "outcome" in step:
			var is_rejected: bool = step["outcome"]["rejected"]
			predictor.settle(str(step["outcome"]["tick"]).to_int(), is_rejected, now)
		else:
			playback.advance(now)
			var drawn := {}
			for id in playback.tracks.ids():
				var at := predictor.point_at(now) if id == player else playback.point_of(id)
				var facing := predictor.facing_at(now) if id == player else playback.facing_of(id)
				var z := predictor.level if id == player else playback.tracks.level_of(id)
				var shown := {"at": [at.x, at.y], "z": z, "facing": [facing.x, facing.y]}
				drawn[String.num_uint64(id)] = shown
			_report({"drawn": drawn})


func _follow(job: Dictionary) -> ProwlError:
	var area := {}
	if job["around"]:
		var radius: int = job["around"]["radius"]
		area = ProwlFollower.around(str(job["around"]["entityId"]).to_int(), radius)
	var follower := ProwlFollower.new(_client_for(job), str(job["world"]), area)
	follower.ticked.connect(_report_state.bind(follower.replica))
	follower.start()
	return await follower.failed


func _step(job: Dictionary) -> ProwlError:
	var stepper := ProwlStepper.new(_client_for(job), str(job["world"]))
	var failure := await stepper.open()
	stepper.ticked.connect(_report_state.bind(stepper.replica))
	var move := ProwlInputs.move_player(str(job["player"]).to_int(), Vector2i(1, 1))
	var ticks: int = job["ticks"]
	while failure == null:
		failure = (await stepper.step([move], ticks)).failure
	return failure


static func _client_for(job: Dictionary) -> ProwlClient:
	return ProwlClient.new(str(job["address"]), str(job["key"]))


static func _frame_of(step: Dictionary) -> ProwlV1.PbFrame:
	var bytes := Marshalls.base64_to_raw(str(step["frame"]["binary"]))
	return ProwlDecoder.decode(ProwlV1.PbFrame, bytes)


func _report_state(changes: ProwlChanges, replica: ProwlReplica) -> void:
	_report(State.of(replica, changes))


func _report_error(error: ProwlError) -> void:
	_report({"error": error.code_name(), "message": error.message})


func _report(report: Dictionary) -> void:
	print("@ ", JSON.stringify(report, "", false, true))
