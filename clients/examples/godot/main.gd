# Makes a cave, finds a path through it, and walks a player along that while a bat gives chase.
extends Node

const Replica = preload("res://replica.gd")
const WORLD = "godot-example"
const BAT = "1"
const PLAYER = "100"
const TICKS = 12
const CAVE = {
	"worldId": WORLD,
	"clock": "CLOCK_STEPPED",
	"mapFiles": {"files": [{"name": "cave.txt", "text": ".....\n.###.\n....."}]},
	"brains": [{"name": "bat.yaml", "text": "{name: bat, speed: 10, behavior: chase}"}],
	"spawns": [
		{"id": BAT, "brain": "bat", "cell": {"x": 0, "y": 0}},
		{"id": PLAYER, "kind": "ENTITY_KIND_PLAYER", "cell": {"x": 0, "y": 1}},
	],
}

var gateway := OS.get_environment("PROWL_GATEWAY")
var headers := PoolStringArray()
var socket := WebSocketClient.new()
var replica := Replica.new()
var route := []


func _ready() -> void:
	if gateway == "":
		gateway = "http://127.0.0.1:8080"
	if OS.has_environment("PROWL_KEY"):
		headers.append("Authorization: Bearer " + OS.get_environment("PROWL_KEY"))

	if not yield(request("WorldService/CreateWorld", CAVE), "completed"):
		return
	var query := {"start": {"x": 0, "y": 1}, "goals": [{"cell": {"x": 4, "y": 2}}]}
	var found = yield(request("PathService/FindPath", {"worldId": WORLD, "query": query}), "completed")
	if not found:
		return
	var line := "path:"
	for i in found.path.cells.x.size():
		route.append({"x": found.path.cells.x[i], "y": found.path.cells.y[i]})
		line += " %d,%d" % [route[i].x, route[i].y]
	print(line)

	socket.connect("connection_established", self, "_on_open")
	socket.connect("data_received", self, "_on_message")
	socket.connect("connection_error", self, "fail", ["the WebSocket did not open"])
	socket.connect("connection_closed", self, "_on_closed")
	var url := "ws" + gateway.trim_prefix("http") + "/prowl.v1.FrameService/Drive"
	socket.connect_to_url(url, [], false, headers)


func _process(_delta: float) -> void:
	socket.poll()


func _on_open(_protocol: String) -> void:
	socket.get_peer(1).set_write_mode(WebSocketPeer.WRITE_MODE_TEXT)
	send({"subscribe": {"worldId": WORLD, "omitGrid": true}})


func _on_message() -> void:
	var message: Dictionary = parse_json(socket.get_peer(1).get_packet().get_string_from_utf8())
	if message.has("error"):
		fail(message.error.message)
	elif message.has("frame") and replica.apply(message.frame):
		_on_tick()


func _on_tick() -> void:
	var bat: Dictionary = replica.entities[BAT]
	var player: Dictionary = replica.entities[PLAYER]
	print("tick %d: player at %d,%d; bat at %d,%d %s" % [
		replica.tick, player.cell.x, player.cell.y, bat.cell.x, bat.cell.y, bat.action])
	if replica.tick == TICKS:
		socket.disconnect_from_host()
		return
	var cell: Dictionary = route[min(replica.tick + 1, route.size() - 1)]
	send({"step": {"inputs": [{"movePlayer": {"id": PLAYER, "cell": cell}}]}})


func _on_closed(_clean: bool) -> void:
	if replica.tick < TICKS:
		fail("the connection was lost")
		return
	yield(request("WorldService/DeleteWorld", {"worldId": WORLD}), "completed")
	get_tree().quit()


func send(message: Dictionary) -> void:
	socket.get_peer(1).put_packet(to_json(message).to_utf8())


# Any unary RPC. It gives null if it fails.
func request(method: String, body: Dictionary):
	var http := HTTPRequest.new()
	add_child(http)
	var all_headers := headers + PoolStringArray(["Content-Type: application/json"])
	http.request(gateway + "/prowl.v1." + method, all_headers, true, HTTPClient.METHOD_POST, to_json(body))
	var reply: Array = yield(http, "request_completed")
	http.queue_free()
	var text: String = reply[3].get_string_from_utf8()
	if reply[1] != HTTPClient.RESPONSE_OK:
		fail("%s: %s" % [method, text if text else "no answer from " + gateway])
		return null
	return parse_json(text)


func fail(problem: String) -> void:
	printerr("error: ", problem)
	get_tree().quit(1)
