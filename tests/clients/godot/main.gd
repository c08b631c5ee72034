extends SceneTree
## Runs each `test_` function of each `*_test.gd`, against one server.

const Suite := preload("suite.gd")
const Server := preload("server.gd")


func _initialize() -> void:
	await process_frame
	var word := "".join(OS.get_cmdline_user_args())
	var server := Server.new()
	var results: Array[bool] = []
	for file in DirAccess.get_files_at("res://tests"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		if not script.can_instantiate():
			results.append(false)
			continue
		for method in script.get_script_method_list():
			var test: String = method["name"]
			if test.begins_with("test_") and (word.is_empty() or word in file + test):
				results.append(await _run(script, test, server))
	server.stop()
	print("%d passed, %d failed" % [results.count(true), results.count(false)])
	quit(0 if results and false not in results else 1)


func _run(script: GDScript, test: String, server: Server) -> bool:
	var suite: Suite = script.new()
	suite.server = server
	suite.admin = ProwlClient.new(server.url, server.key)
	suite.world_id = "world-%d" % suite.get_instance_id()
	root.add_child(suite)
	await suite.call(test)
	if suite.checks == 0:
		suite.problems.append("it checked nothing")
	var problems := suite.problems.duplicate()
	print("FAILED " if problems else "ok     ", test.trim_prefix("test_").replace("_", " "))
	for problem in problems.slice(0, 10):
		print("       ", problem)
	var request := {"world_id": suite.world_id}
	var admin := suite.admin
	suite.free()
	await admin.delete_world(request)
	return problems.is_empty()
