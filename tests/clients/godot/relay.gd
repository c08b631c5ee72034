extends Node
## Passes connections on to the server, on loopback, and breaks them when told to.

var url: String
## The next reply is thrown away, and its connection is cut.
var loses_next_reply := false

var _listener := TCPServer.new()
var _port: int
# Each client's connection, and the one that it has to the server.
var _pairs: Dictionary[StreamPeerTCP, StreamPeerTCP]
var _frozen: Array[Dictionary]


func _init(server_url: String) -> void:
	_port = server_url.get_slice(":", 2).to_int()
	_listener.listen(0, "127.0.0.1")
	url = "http://127.0.0.1:%d" % _listener.get_local_port()


func _process(_delta: float) -> void:
	while _listener.is_connection_available():
		var onward := StreamPeerTCP.new()
		onward.connect_to_host("127.0.0.1", _port)
		_pairs[_listener.take_connection()] = onward
	for client: StreamPeerTCP in _pairs.keys():
		var onward := _pairs[client]
		client.poll()
		onward.poll()
		if onward.get_status() == StreamPeerTCP.STATUS_CONNECTING:
			continue
		if not (_is_open(client) and _is_open(onward)):
			_pairs.erase(client)
		elif loses_next_reply and onward.get_available_bytes() > 0:
			loses_next_reply = false
			_pairs.erase(client)
		else:
			_pass(client, onward)
			# The reply may have come since the check above.
			if not loses_next_reply:
				_pass(onward, client)


func connections() -> int:
	return _pairs.size()


## Closes the connections that are open now.
func cut() -> void:
	_pairs.clear()


## Leaves those open, but passes nothing more on them, as when a phone changes networks.
func freeze() -> void:
	_frozen.append(_pairs.duplicate())
	_pairs.clear()


static func _is_open(peer: StreamPeerTCP) -> bool:
	return peer.get_status() == StreamPeerTCP.STATUS_CONNECTED


static func _pass(from: StreamPeerTCP, to: StreamPeerTCP) -> void:
	if _is_open(from) and from.get_available_bytes() > 0:
		var bytes: PackedByteArray = from.get_data(from.get_available_bytes())[1]
		to.put_data(bytes)
