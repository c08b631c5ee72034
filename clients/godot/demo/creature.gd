extends ProwlEntity
## The look of the hero and of each animal: it faces its way, bobs as it runs, and shows its mood.

const MOODS: Dictionary[String, String] = {
	"chase": "!", "bite": "!", "howl": "Awoo!", "search": "?", "evade": "!"
}

@export var picture: Texture2D

var _stride := 0.0

@onready var _sprite: Sprite2D = $Sprite
@onready var _mood: Label = $Mood


func _ready() -> void:
	_sprite.texture = picture
	decided.connect(func(now_doing: String) -> void: _mood.text = MOODS.get(now_doing, ""))
	left.connect(func() -> void: _mood.text = "")


func _process(delta: float) -> void:
	if absf(facing.x) > 0.3:
		_sprite.flip_h = facing.x < 0.0
	_stride = _stride + delta * 14.0 if is_moving else 0.0
	_sprite.offset.y = -6.0 * absf(sin(_stride))


func _draw() -> void:
	draw_set_transform(Vector2(0, 12), 0.0, Vector2(1.0, 0.35))
	draw_circle(Vector2.ZERO, 14.0, Color(0, 0, 0, 0.25))


func flash(color: Color) -> void:
	_sprite.modulate = color
	create_tween().tween_property(_sprite, "modulate", Color.WHITE, 0.4)
