extends Node2D
## Gather the gems, and keep away from the wolves.
##
## Prowl has the map, and moves the animals. This script has the rules: gems, hearts and the shout.

const Creature := preload("creature.gd")
const Hud := preload("hud.gd")

const HEARTS := 5
const SAFE_TICKS := 25
const SHOUT_RADIUS := 3.0
const SHOUT_SECONDS := 3.0

var hearts := HEARTS
var gems_left := 0
var is_playing := false

var _starts: Dictionary[ProwlEntity, Vector2]
var _shout_age := SHOUT_SECONDS
var _safe_until := 0
var _is_starting := false

@onready var world: ProwlWorld = $World
@onready var hero: Creature = $World/Hero
@onready var gems: Node2D = $Gems
@onready var _hud: Hud = $Hud
@onready var _ring: Sprite2D = $World/Hero/Ring


func _ready() -> void:
	if OS.has_environment("PROWL_GATEWAY"):
		world.url = OS.get_environment("PROWL_GATEWAY")
	world.client.key = OS.get_environment("PROWL_KEY")
	world.event_happened.connect(_on_event)
	world.failed.connect(_on_failed)
	world.reconnecting.connect(func(_why: ProwlError) -> void: _hud.announce("Reconnecting…"))
	world.reconnected.connect(_hud.announce.bind(""))
	for creature: ProwlEntity in world.get_children():
		_starts[creature] = creature.position
	get_tree().auto_accept_quit = false
	restart()


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		# A world stays on the server until it is deleted.
		world.leave()
		world.client.patience = 0.0
		world.client.timeout = 2.0
		await world.client.delete_world({"world_id": world.world_id})
		get_tree().quit()


func _process(delta: float) -> void:
	var way := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	world.steer(way if is_playing else Vector2.ZERO)
	_shout_age += delta
	_ring.scale = Vector2.ONE * minf(_shout_age * 4.0, 1.0)
	_ring.modulate.a = maxf(1.0 - _shout_age * 2.0, 0.0)
	if is_playing:
		_gather()
	_hud.show_score(hearts, gems.get_child_count() - gems_left, gems.get_child_count())


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	var key := event as InputEventKey
	if key and key.pressed and not key.echo and key.keycode == KEY_R:
		restart()
	elif is_playing and event.is_action_pressed("ui_accept"):
		_shout()
	elif is_playing and click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		world.walk_to(world.layout.cell_at(world.get_local_mouse_position()))


func restart() -> void:
	if _is_starting:
		return
	_is_starting = true
	is_playing = false
	_hud.announce("Connecting…")
	for creature in _starts:
		creature.position = _starts[creature]
	for gem: Sprite2D in gems.get_children():
		gem.show()
	gems_left = gems.get_child_count()
	hearts = HEARTS
	_safe_until = 0
	if await world.create({"seed": randi()}, true) == null:
		is_playing = true
		_hud.announce("")
	_is_starting = false


func _gather() -> void:
	for gem: Sprite2D in gems.get_children():
		if gem.visible and gem.position.distance_to(hero.position) < 20.0:
			gem.hide()
			gems_left -= 1
			hero.flash(Color(1.6, 2.0, 2.0))
	if gems_left == 0:
		_end("You have all the gems!")


func _shout() -> void:
	if _shout_age < SHOUT_SECONDS:
		return
	_shout_age = 0.0
	var here := hero.state.cell
	var inputs := [ProwlInputs.noise(here, 12, {"source_id": hero.id})]
	for creature in world.entities():
		if creature != hero and creature.state.cell.distance_to(here) <= SHOUT_RADIUS:
			var blow := {"distance": 3, "stun_ticks": 30}
			inputs.append(ProwlInputs.knock_back(creature.id, here, blow))
	world.send(inputs)


func _on_event(event: ProwlV1.PbEvent) -> void:
	var is_bite := event.kind == ProwlV1.EVENT_KIND_ACT_SUCCEEDED and event.name == "bite"
	if is_playing and is_bite and event.target_id == hero.id and event.tick >= _safe_until:
		_safe_until = event.tick + SAFE_TICKS
		hero.flash(Color(2.0, 0.3, 0.3))
		hearts -= 1
		if hearts == 0:
			_end("The wolves got you.")


func _on_failed(error: ProwlError) -> void:
	is_playing = false
	_hud.announce("Prowl: %s\nPress R to try again" % error.message)


func _end(verdict: String) -> void:
	is_playing = false
	_hud.announce(verdict + "\nPress R to play again")
	world.client.update_world({"world_id": world.world_id, "paused": true})
