class_name ProwlStream
extends RefCounted
## The responses of a streaming call. It reads only when asked, and dropping it cancels the call.

const _HEADER_SIZE := 5
const _END_FLAG := 2
const _LARGEST_MESSAGE := 16 << 20

var is_done := false
## Why it ended, unless it succeeded.
var failure: ProwlError

var _channel: ProwlChannel
var _type: GDScript
var _exchange: ProwlExchange
var _pulse := ProwlPulse.new()


func _init(channel: ProwlChannel, response_type: GDScript) -> void:
	_channel = channel
	_type = response_type


## Waits for the next response. It gives null once the stream has ended.
func next() -> ProwlMessage:
	var message := poll()
	while message == null and not is_done:
		await _pulse.next()
		message = poll()
	return message


## Like [method next], but the stream fails if the server is silent for the client's timeout.
func next_in_time() -> ProwlMessage:
	var message := poll()
	while message == null and not is_done:
		if _exchange and _exchange.silence() > _channel.timeout:
			cancel(ProwlRetry.timed_out(_channel))
		else:
			await _pulse.next()
			message = poll()
	return message


## The next response if it has arrived, or else null.
func poll() -> ProwlMessage:
	while _exchange and not is_done:
		var size := _next_size()
		if size > _LARGEST_MESSAGE:
			cancel(ProwlError.new(ProwlError.Code.INTERNAL, "the reply is not a Connect stream"))
		elif size >= 0 and _exchange.body.size() >= _HEADER_SIZE + size:
			return _take(size)
		elif _exchange.is_done:
			var cut := ProwlError.new(ProwlError.Code.UNAVAILABLE, "the stream was cut off")
			_end(_exchange.failure if _exchange.failure else cut)
		elif not _exchange.poll():
			break
	return null


func cancel(why := ProwlError.new(ProwlError.Code.CANCELED, "the call was cancelled")) -> void:
	if not is_done:
		is_done = true
		failure = why
		_exchange = null


## For [ProwlChannel], which may have to wait for a key first.
func begin(exchange: ProwlExchange) -> void:
	if not is_done:
		_exchange = exchange


func _next_size() -> int:
	var body := _exchange.body
	if _exchange.status != HTTPClient.RESPONSE_OK or body.size() < _HEADER_SIZE:
		return -1
	return body[1] << 24 | body[2] << 16 | body[3] << 8 | body[4]


func _take(size: int) -> ProwlMessage:
	var body := _exchange.body
	var bytes := body.slice(_HEADER_SIZE, _HEADER_SIZE + size)
	_exchange.body = body.slice(_HEADER_SIZE + size)
	if body[0] & _END_FLAG:
		_end(_failure_in(bytes))
		return null
	_channel.has_answered = true
	var message := ProwlDecoder.decode(_type, bytes)
	if message.failure:
		cancel(message.failure)
		return null
	return message


static func _failure_in(trailer: PackedByteArray) -> ProwlError:
	var json := JSON.new()
	if json.parse(trailer.get_string_from_utf8()) != OK or json.data is not Dictionary:
		return ProwlError.new(ProwlError.Code.INTERNAL, "the stream's last message is not JSON")
	if "error" not in json.data:
		return null
	var error: Dictionary = json.data["error"]
	return ProwlError.from_json(error)


func _end(why: ProwlError) -> void:
	# The connection can serve another call only once the end of the body has been read.
	while _exchange.poll():
		pass
	_channel.release(_exchange, why)
	cancel(why)
