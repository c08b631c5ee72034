extends RefCounted
## The real executable, on loopback.

var url: String
var key := Crypto.new().generate_random_bytes(24).hex_encode()

var _secret := Crypto.new().generate_random_bytes(24).hex_encode()
var _pid: int


func _init(flags := PackedStringArray()) -> void:
	var log_path := ProjectSettings.globalize_path("res://server-%d.log" % get_instance_id())
	FileAccess.open(log_path, FileAccess.WRITE).close()
	OS.set_environment("PROWL_ADMIN_KEY", key)
	OS.set_environment("PROWL_TOKEN_SECRET", _secret)
	# The server ends with Godot, however that ends.
	var words: PackedStringArray = ["-c", 'exec setpriv --pdeathsig KILL "$@" 2>"$0"', log_path]
	words.append(OS.get_environment("PROWL_EXECUTABLE"))
	words.append_array("serve --data off --listen 127.0.0.1:0 --http 127.0.0.1:0".split(" "))
	# A busy machine may hold the server's ticks back, so a player's pace is not what is tested.
	words.append_array(["--workers", "2", "--player-move-slack", "10s", "--max-player-time", "1s"])
	_pid = OS.create_process("sh", words + flags)
	var ready := RegEx.create_from_string(r"gateway are at (https?://[\d.:]+)\D")
	while url.is_empty() and OS.is_process_running(_pid):
		OS.delay_msec(10)
		var said := FileAccess.get_file_as_string(log_path)
		if "listening on" in said and ready.search(said):
			url = ready.search(said).get_string(1)
	assert(url, FileAccess.get_file_as_string(log_path))


func stop() -> void:
	OS.kill(_pid)


func token(world_id: String, player_id: int, seconds := 600) -> String:
	var expiry := int(Time.get_unix_time_from_system()) + seconds
	var claims := {"world": world_id, "sub": str(player_id), "exp": expiry}
	var parts: Array[String] = []
	for part: Dictionary in [{"alg": "HS256"}, claims]:
		parts.append(_base64_url(JSON.stringify(part).to_utf8_buffer()))
	var signed := ".".join(parts)
	var digest := Crypto.new().hmac_digest(
		HashingContext.HASH_SHA256, _secret.to_utf8_buffer(), signed.to_utf8_buffer()
	)
	return signed + "." + _base64_url(digest)


static func _base64_url(bytes: PackedByteArray) -> String:
	return Marshalls.raw_to_base64(bytes).replace("+", "-").replace("/", "_").rstrip("=")
