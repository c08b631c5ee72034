extends SceneTree
## Prints the share of a core that Godot takes to follow 2,000 moving NPCs at 20 Hz, with a node for
## each, at 60 frames a second. It reads Linux's own count of the process's CPU time.

const Server := preload("server.gd")

const NPCS := 2000
const SIDE := 256
const SECONDS := 10.0

var _moves := 0


func _initialize() -> void:
	Engine.max_fps = 60
	var server := Server.new()
	await process_frame
	await _measure("no world", null)
	for continuous: bool in [false, true]:
		var world := ProwlWorld.new()
		world.url = server.url
		world.client.key = server.key
		world.continuous = continuous
		world.cell_size = Vector2i(5, 5)
		root.add_child(world)
		if await world.create(_crowd(), true) == null:
			world.ticked.connect(
				func(changes: ProwlChanges) -> void: _moves += changes.moved.size()
			)
			await _measure("continuous" if continuous else "tiles", world)
		world.free()
	server.stop()
	quit()


func _measure(title: String, world: ProwlWorld) -> void:
	await create_timer(2.0).timeout
	_moves = 0
	var tick := world.replica.tick if world else 0
	var frames := Engine.get_process_frames()
	var began := ProwlClock.real_time()
	var used := _cpu_seconds()
	await create_timer(SECONDS).timeout
	var elapsed := ProwlClock.real_time() - began
	var line := "%-10s %4.1f%% of a core" % [title, (_cpu_seconds() - used) / elapsed * 100.0]
	line += ", %.0f frames/s" % ((Engine.get_process_frames() - frames) / elapsed)
	if world:
		var moving := world.entities().filter(func(it: ProwlEntity) -> bool: return it.is_moving)
		line += ", %.1f ticks/s" % ((world.replica.tick - tick) / elapsed)
		line += ", %.0f moves/s, %d NPCs moving" % [_moves / elapsed, moving.size()]
	print(line)


static func _cpu_seconds() -> float:
	var stat := FileAccess.open("/proc/self/stat", FileAccess.READ).get_line()
	var fields := stat.get_slice(") ", 1).split(" ")
	return (fields[11].to_int() + fields[12].to_int()) / 100.0


# Each NPC runs round a small square of its own, so all of them move all the time.
static func _crowd() -> Dictionary:
	var cells := PackedByteArray()
	cells.resize(SIDE * SIDE)
	var spawns := []
	for index in NPCS:
		var corner := Vector2i(index % 50, floori(index / 50.0)) * 5
		var route: Array[Vector2i] = []
		for offset: Vector2i in [Vector2i(3, 0), Vector2i(3, 3), Vector2i(0, 3), Vector2i(0, 0)]:
			route.append(corner + offset)
		var speed := 4.0 + index % 21 / 10.0
		spawns.append(
			{"id": index + 1, "brain": "a", "cell": corner, "route": route, "speed": speed}
		)
	return {
		"grid": {"bounds": Rect2i(0, 0, SIDE, SIDE), "cells": cells},
		"brains": [{"name": "a.yaml", "text": "{name: a, behavior: patrol}"}],
		"spawns": spawns,
	}
