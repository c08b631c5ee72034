extends SceneTree
## Compiles every script of the project. Godot prints what is wrong with them.


func _initialize() -> void:
	_compile("res://")
	quit()


func _compile(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			load(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		_compile(folder.path_join(inner))
