extends "suite.gd"

const Game := preload("res://demo/game.gd")


func test_the_demo_can_be_lost_and_then_won() -> void:
	OS.set_environment("PROWL_GATEWAY", server.url)
	OS.set_environment("PROWL_KEY", server.key)
	var game: Game = preload("res://demo/main.tscn").instantiate()
	add_child(game)
	world_id = game.world.world_id
	await until(func() -> bool: return game.is_playing)
	var start := game.hero.position
	Input.action_press("ui_down")
	await until(func() -> bool: return game.hero.position.y > start.y + 40.0)
	Input.action_release("ui_down")
	await until(func() -> bool: return not game.hero.is_moving)

	game.world.move_player(Vector2i(27, 11))
	await game.world.send([])
	await admin.update_world({"world_id": world_id, "time_scale": 8})
	while game.is_playing:
		# Being hit tells a wolf where the hero is, wherever it has roamed to.
		var hearts := game.hearts
		var wolves := game.world.entities().filter(_is_wolf)
		await tell(wolves.map(_hit_by.bind(game.hero)))
		await until(func() -> bool: return game.hearts < hearts or not game.is_playing)
		if problems:
			return
	same(game.hearts, 0)

	await game.restart()
	near(game.hero.position, start)
	var holds := []
	for creature in game.world.entities():
		if creature != game.hero:
			holds.append(ProwlInputs.order_hold(creature.id))
	await tell(holds)
	game.world.player_speed = 100.0
	for gem: Sprite2D in game.gems.get_children():
		if gem.visible:
			check((await game.world.walk_to(game.world.layout.cell_at(gem.position))).is_found())
			await until(func() -> bool: return not gem.visible)
	same([game.is_playing, game.gems_left], [false, 0])


static func _is_wolf(creature: ProwlEntity) -> bool:
	return creature.brain == "wolf"


static func _hit_by(wolf: ProwlEntity, hero: ProwlEntity) -> Dictionary:
	return ProwlInputs.hit(wolf.id, hero.id)
