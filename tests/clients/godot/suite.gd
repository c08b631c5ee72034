extends Node
## What every test has: checks, the server, and ways to make worlds. Its children end with the test.

const Server := preload("server.gd")

const PLAYER := 100
const HANG_SECONDS := 90.0
const BITER := """
name: biter
speed: 10
behavior: {reactive_selector: [{if: target.in_reach, act: {name: bite, takes: 100ms}}, chase]}
"""
const SITTER := "{name: sitter, behavior: idle}"

var server: Server
var admin: ProwlClient
var world_id: String
var checks := 0
var problems: PackedStringArray


func check(holds: Variant, problem := "it does not hold") -> void:
	checks += 1
	if not holds:
		var callers := get_stack().filter(
			func(caller: Dictionary) -> bool: return "_test.gd" in caller["source"]
		)
		problems.append("line %s: %s" % [callers[0]["line"] if callers else "?", problem])


func same(actual: Variant, expected: Variant, about := "") -> void:
	var is_same_type := typeof(actual) == typeof(expected)
	check(is_same_type and actual == expected, "%s is not %s %s" % [actual, expected, about])


func near(actual: Vector2, expected: Vector2) -> void:
	check(actual.distance_to(expected) < 0.01, "%s is not %s" % [actual, expected])


func fails(error: ProwlError, code: ProwlError.Code, words := "") -> void:
	var is_right := error and error.code == code and (words.is_empty() or words in error.message)
	check(is_right, "%s is not %s, with '%s'" % [error, ProwlError.Code.find_key(code), words])


func until(condition: Callable) -> void:
	var deadline := ProwlClock.real_time() + HANG_SECONDS
	while not condition.call() and ProwlClock.real_time() < deadline:
		await get_tree().process_frame
	check(ProwlClock.real_time() < deadline, "it never happened")


## Gives a list to which each emission's first argument is added.
func record(emitted: Signal) -> Array:
	var seen := []
	emitted.connect(
		func(first: Variant = null, _second: Variant = null) -> void: seen.append(first)
	)
	return seen


## Creates this test's world from a text map, with the brains above.
func create(rows: Array[String], spawns: Array[Dictionary], options := {}) -> void:
	var request := {
		"world_id": world_id,
		"map_files": {"files": [{"name": "map.txt", "text": "\n".join(rows)}]},
		"brains": [{"name": "a.yaml", "text": BITER}, {"name": "b.yaml", "text": SITTER}],
		"spawns": spawns.map(func(input: Dictionary) -> Dictionary: return input["spawn"]),
	}
	request.merge(options, true)
	same((await admin.create_world(request)).failure, null)


## A node for this test's world, with cells of 10 pixels.
func world_node(key := server.key) -> ProwlWorld:
	var world := ProwlWorld.new()
	world.url = server.url
	world.world_id = world_id
	world.client.key = key
	world.cell_size = Vector2i(10, 10)
	add_child(world)
	return world


## Sends inputs as the game's server would.
func tell(inputs: Array) -> void:
	var reply := await admin.send_inputs({"world_id": world_id, "inputs": inputs})
	check(reply.outcome and reply.outcome.rejections.is_empty(), str(reply))
