class_name ProwlExchange
extends RefCounted
## One HTTP request and its response. It never blocks, and advances when it is polled.

const _PROBLEMS: Dictionary[HTTPClient.Status, String] = {
	HTTPClient.STATUS_CANT_RESOLVE: "cannot resolve the host of %s",
	HTTPClient.STATUS_CANT_CONNECT: "cannot connect to %s; is `prowl serve` running there?",
	HTTPClient.STATUS_TLS_HANDSHAKE_ERROR: "TLS with %s failed; is its certificate trusted?",
}
# What a status means if it does not come with Prowl's own error, as from a proxy.
const _CODES: Dictionary[int, ProwlError.Code] = {
	401: ProwlError.Code.UNAUTHENTICATED,
	403: ProwlError.Code.PERMISSION_DENIED,
	404: ProwlError.Code.UNIMPLEMENTED,
	413: ProwlError.Code.RESOURCE_EXHAUSTED,
}

var http: HTTPClient
## The key that the request carries.
var key: String
## What has come of the response's body. A reader may take bytes from its start.
var body: PackedByteArray
## The response's HTTP status, or 0 until it has come.
var status := 0
var is_done := false
var failure: ProwlError

var _url: String
var _path: String
var _headers: PackedStringArray
var _request: PackedByteArray
var _is_sent := false
var _missing := 0
var _polled_in := -1
var _heard_at := Time.get_ticks_msec()


func _init(connection: HTTPClient, url: String) -> void:
	http = connection
	_url = url


func post(path: String, content_type: String, bearer: String, request: PackedByteArray) -> void:
	_path = path
	_request = request
	key = bearer
	_headers = ["Content-Type: " + content_type]
	if key:
		_headers.append("Authorization: Bearer " + key)


## Says whether anything happened, in which case more may be ready at once.
func poll() -> bool:
	if is_done or not _advance():
		return false
	_heard_at = Time.get_ticks_msec()
	return true


## For how many seconds nothing has happened.
func silence() -> float:
	return (Time.get_ticks_msec() - _heard_at) / 1000.0


func abort(why: ProwlError) -> void:
	if not is_done:
		http.close()
		failure = why
		is_done = true


func _advance() -> bool:
	var before := http.get_status()
	if before == HTTPClient.STATUS_BODY:
		var chunk := http.read_response_body_chunk()
		body.append_array(chunk)
		_missing -= chunk.size()
		return not chunk.is_empty() or http.get_status() != before
	if status != 0:
		_finish()
	elif before == HTTPClient.STATUS_CONNECTED and not _is_sent:
		_is_sent = true
		if http.request_raw(HTTPClient.METHOD_POST, _path, _headers, _request) != OK:
			_lose()
	elif before in [HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING]:
		http.poll()
		return http.get_status() != before
	elif before == HTTPClient.STATUS_REQUESTING:
		# A web export warns of a second poll in one frame.
		if _polled_in != Engine.get_process_frames():
			_polled_in = Engine.get_process_frames()
			http.poll()
		if http.get_status() in [HTTPClient.STATUS_BODY, HTTPClient.STATUS_CONNECTED]:
			status = http.get_response_code()
			_missing = http.get_response_body_length()
		return http.get_status() != before
	else:
		_lose()
	return true


func _finish() -> void:
	var ends: Array[HTTPClient.Status] = [
		HTTPClient.STATUS_CONNECTED, HTTPClient.STATUS_DISCONNECTED
	]
	if _missing > 0 or http.get_status() not in ends:
		_lose()
		return
	is_done = true
	if status == HTTPClient.RESPONSE_OK:
		return
	var json := JSON.new()
	var text := body.get_string_from_utf8()
	if json.parse(text) == OK and json.data is Dictionary and "code" in json.data:
		var error: Dictionary = json.data
		failure = ProwlError.from_json(error)
	else:
		var code: ProwlError.Code = _CODES.get(status, ProwlError.Code.UNAVAILABLE)
		failure = ProwlError.new(code, "%s answered HTTP %d: %s" % [_url, status, text.left(200)])


func _lose() -> void:
	var problem: String = _PROBLEMS.get(http.get_status(), "the connection to %s was lost")
	abort(ProwlError.new(ProwlError.Code.UNAVAILABLE, problem % _url))
