class_name ProwlPulse
extends RefCounted
## Lets its owner wait for the next frame of the engine, which is when calls advance.
##
## Awaiting the scene tree's own signal would log an error if the owner were freed in that frame.

signal fired


static func frames() -> Signal:
	var tree: SceneTree = Engine.get_main_loop()
	return tree.process_frame


func next() -> Signal:
	if not frames().is_connected(_fire):
		frames().connect(_fire)
	return fired


func _fire() -> void:
	fired.emit()
