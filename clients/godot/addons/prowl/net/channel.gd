class_name ProwlChannel
extends RefCounted
## Makes calls to a gateway, by the Connect protocol with binary protobuf. Use [ProwlClient].

const _URL := r"^(https?)://(?:\[([\da-fA-F:.]+)\]|([\w.-]+))(?::(\d{1,5}))?(/[\w./~%-]*)?\z"
const _MOST_IDLE := 4
# The gateway drops an idle connection after 50 seconds by default.
const _IDLE_MSEC := 15_000

## The gateway, such as [code]https://game.example:8080[/code].
var url: String
## A key or a player's token.
var key: String
## A function that returns a key or a token, and may be a coroutine. It is called when there is no
## [member key], and again whenever the server refuses the one that it gave.
var key_source: Callable
## For an https URL whose certificate the system does not trust.
var tls: TLSOptions
## For how many seconds a call is repeated while the server is out of reach.
var patience := 30.0
## After this many seconds with no answer, a call counts as lost.
var timeout := 30.0
## Until the server has answered once, calls are not repeated, so that a wrong URL fails at once.
var has_answered := false

# The open connections that are free, each with the time since when.
var _idle: Dictionary[HTTPClient, int]
var _is_fetching_key := false
var _pulse := ProwlPulse.new()


func _init(gateway := "http://127.0.0.1:8080", its_key := "") -> void:
	url = gateway
	key = its_key


## Makes a call, and repeats it through an outage. A request that takes a [code]request_id[/code]
## gets one, so that it applies only once.
func call_unary(
	path: String,
	request_type: GDScript,
	response_type: GDScript,
	request: Dictionary,
	may_repeat := true
) -> ProwlMessage:
	# Holding itself lets the call finish, even if its caller drops the client.
	@warning_ignore("unused_variable")
	var kept := self
	var fields := ProwlSchema.of(request_type).by_name
	if "request_id" in fields and not request.get("request_id"):
		request = request.merged({"request_id": _unique_id()}, true)
	var encoder := ProwlEncoder.new()
	var bytes := encoder.encode(request_type, request)
	if encoder.failure:
		return _failed(response_type, encoder.failure)
	# A step that does not name its tick would run twice.
	var is_repeatable: bool = request_type != ProwlV1.PbStepRequest or request.get("tick")
	var retry := ProwlRetry.new(self, may_repeat and is_repeatable)
	var reply := await _attempt(path, bytes, response_type)
	while await retry.again(reply.failure):
		reply = await _attempt(path, bytes, response_type)
	return reply


## Starts a streaming call. All its requests are sent at once.
func open_stream(
	path: String, request_type: GDScript, response_type: GDScript, requests: Array
) -> ProwlStream:
	var encoder := ProwlEncoder.new()
	var body := StreamPeerBuffer.new()
	body.big_endian = true
	for request: Variant in requests:
		var bytes := encoder.encode(request_type, request)
		body.put_u8(0)
		body.put_u32(bytes.size())
		body.put_data(bytes)
	var stream := ProwlStream.new(self, response_type)
	if encoder.failure:
		stream.cancel(encoder.failure)
	else:
		_begin_stream(stream, path, body.data_array)
	return stream


## Notes how an exchange ended, and keeps its connection for the next.
func release(exchange: ProwlExchange, failure: ProwlError) -> void:
	has_answered = has_answered or failure == null or not failure.is_outage()
	var is_refused := failure and failure.code == ProwlError.Code.UNAUTHENTICATED
	if is_refused and key_source.is_valid() and key == exchange.key:
		key = ""
	if failure and failure.is_outage():
		_idle.clear()
	elif exchange.http.get_status() == HTTPClient.STATUS_CONNECTED and _idle.size() < _MOST_IDLE:
		_idle[exchange.http] = Time.get_ticks_msec()


func _attempt(path: String, request: PackedByteArray, response_type: GDScript) -> ProwlMessage:
	var exchange := await _post(path, "application/proto", request)
	while not exchange.is_done:
		if exchange.poll():
			continue
		if exchange.silence() > timeout:
			exchange.abort(ProwlRetry.timed_out(self))
		else:
			await _pulse.next()
	release(exchange, exchange.failure)
	if exchange.failure:
		return _failed(response_type, exchange.failure)
	return ProwlDecoder.decode(response_type, exchange.body)


func _begin_stream(stream: ProwlStream, path: String, body: PackedByteArray) -> void:
	stream.begin(await _post(path, "application/connect+proto", body))


func _post(path: String, content_type: String, body: PackedByteArray) -> ProwlExchange:
	await _fetch_key()
	var parts := RegEx.create_from_string(_URL).search(url)
	var exchange := ProwlExchange.new(_connection(parts) if parts else HTTPClient.new(), url)
	var bearer := key.strip_edges()
	if parts == null:
		exchange.abort(ProwlError.invalid("url: '%s' is not like http://127.0.0.1:8080" % url))
	elif RegEx.create_from_string("[^ -~]").search(bearer):
		exchange.abort(ProwlError.invalid("key: a key or token must be printable ASCII"))
	else:
		exchange.post(parts.get_string(5).trim_suffix("/") + path, content_type, bearer, body)
	return exchange


func _fetch_key() -> void:
	while _is_fetching_key:
		await _pulse.next()
	if key.is_empty() and key_source.is_valid():
		_is_fetching_key = true
		var fetched: Variant = await key_source.call()
		key = fetched if fetched is String else ""
		_is_fetching_key = false


func _connection(parts: RegExMatch) -> HTTPClient:
	for http: HTTPClient in _idle.keys():
		var is_fresh := Time.get_ticks_msec() - _idle[http] < _IDLE_MSEC
		_idle.erase(http)
		if is_fresh and http.get_meta(&"url") == url:
			return http
	var is_secure := parts.get_string(1) == "https"
	var port := parts.get_string(4).to_int() if parts.get_string(4) else 443 if is_secure else 80
	var options := (tls if tls else TLSOptions.client()) if is_secure else null
	var fresh := HTTPClient.new()
	fresh.set_meta(&"url", url)
	fresh.read_chunk_size = 1 << 18
	fresh.connect_to_host(parts.get_string(2) + parts.get_string(3), port, options)
	return fresh


static func _unique_id() -> String:
	return OS.get_entropy(16).hex_encode()


static func _failed(type: GDScript, failure: ProwlError) -> ProwlMessage:
	var reply: ProwlMessage = type.new()
	reply.failure = failure
	return reply
