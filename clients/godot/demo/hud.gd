extends CanvasLayer
## The score, and a banner for news.

@onready var _hearts: TextureRect = $Bar/Hearts
@onready var _gems: Label = $Bar/Gems
@onready var _banner: PanelContainer = $Center/Banner
@onready var _news: Label = $Center/Banner/News


func show_score(hearts: int, gems: int, all_gems: int) -> void:
	_hearts.visible = hearts > 0
	_hearts.size.x = hearts * _hearts.texture.get_width()
	_gems.text = "%d / %d" % [gems, all_gems]


## An empty text hides the banner.
func announce(text: String) -> void:
	_news.text = text
	_banner.visible = not text.is_empty()
