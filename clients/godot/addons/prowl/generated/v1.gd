# Generated from proto/ by clients/godot/generate.sh. Do not edit.
class_name ProwlV1
## The constants and messages of the package prowl.v1.

@warning_ignore_start("shadowed_global_identifier")

# Formation
## The same as loose, or as offsets if the order has some.
const FORMATION_UNSPECIFIED := 0
## No squad: each carries out the order alone, at its own speed.
const FORMATION_LOOSE := 1
## Ranks, about as many as there are NPCs in each.
const FORMATION_BOX := 2
## One rank, side by side.
const FORMATION_LINE := 3
## One behind the other.
const FORMATION_COLUMN := 4
## A V, with its point ahead.
const FORMATION_WEDGE := 5
## As the order's [code]offsets[/code] say.
const FORMATION_OFFSETS := 6

# Effect
## Refused.
const EFFECT_UNSPECIFIED := 0
## It neither moves nor thinks.
const EFFECT_STUN := 1
## It does not move, but thinks and acts.
const EFFECT_ROOT := 2
## It moves at [code]speed_factor[/code] times its speed.
const EFFECT_SLOW := 3

# EntityKind
## The same as an NPC.
const ENTITY_KIND_UNSPECIFIED := 0
## A brain moves it.
const ENTITY_KIND_NPC := 1
## The game reports where it is, or it walks a scripted route. NPCs chase and evade players.
const ENTITY_KIND_PLAYER := 2
## A thing with no brain, such as a tree or a bed, which NPCs can pick and claim. Only
## [code]MovePlayer[/code] moves it.
const ENTITY_KIND_OBJECT := 3

# Facing
## Never sent. In a request, the same as east.
const FACING_UNSPECIFIED := 0
## Toward greater x.
const FACING_EAST := 1
## Toward greater x and y.
const FACING_SOUTHEAST := 2
## Toward greater y.
const FACING_SOUTH := 3
## Toward lesser x and greater y.
const FACING_SOUTHWEST := 4
## Toward lesser x.
const FACING_WEST := 5
## Toward lesser x and y.
const FACING_NORTHWEST := 6
## Toward lesser y.
const FACING_NORTH := 7
## Toward greater x and lesser y.
const FACING_NORTHEAST := 8

# Keyframe
## Not a keyframe: a delta on the tick before.
const KEYFRAME_UNSPECIFIED := 0
## The start of a subscription.
const KEYFRAME_INITIAL := 1
## The deltas that the subscriber needs are gone: it read too slowly or resumed too late.
const KEYFRAME_BEHIND := 2
## The subscriber resumed from another epoch, so what it holds may not be this world's past. That
## follows a crash or the restoring of a backup, but not a clean restart.
const KEYFRAME_NEW_EPOCH := 3
## The subscriber held the whole world and resumed with an area, or the other way round.
const KEYFRAME_NEW_SCOPE := 4

# EventKind
## Never sent.
const EVENT_KIND_UNSPECIFIED := 0
## It began the act [code]name[/code], at [code]target_id[/code] if that is set. Exactly one of the
## next three follows.
const EVENT_KIND_ACT_STARTED := 1
## The act ran its time, or the game reported its success. This is when a blow lands.
const EVENT_KIND_ACT_SUCCEEDED := 2
## The act failed.
const EVENT_KIND_ACT_FAILED := 3
## The act was cut short.
const EVENT_KIND_ACT_HALTED := 4
## It called for help, against [code]target_id[/code] if that is set.
const EVENT_KIND_CALLED_ALLIES := 5
## It cannot get on.
const EVENT_KIND_STUCK := 6
## It is fleeing, and has nowhere to go.
const EVENT_KIND_CORNERED := 7
## A teleport, a knock-back, a veto or an edit put it at [code]cell[/code].
const EVENT_KIND_DISPLACED := 8
## It has arrived where it was sent, or its order's target is gone.
const EVENT_KIND_ORDER_DONE := 9
## There is no way to where it was sent.
const EVENT_KIND_ORDER_FAILED := 10
## Its brain ran into a limit, which [code]name[/code] states.
const EVENT_KIND_BRAIN_FAULT := 11
## It took the link [code]name[/code] to [code]cell[/code]. A player that the game moves has no such
## event.
const EVENT_KIND_TOOK_LINK := 12

# Topology
## What the map file says, or else square.
const TOPOLOGY_UNSPECIFIED := 0
## Squares.
const TOPOLOGY_SQUARE := 1
## Diamonds that neighbour as squares do; only the drawing differs.
const TOPOLOGY_ISOMETRIC := 2
## Diamonds in lines, every other one shifted by half a cell.
const TOPOLOGY_STAGGERED := 3
## Hexagons in lines, every other one shifted by half a cell.
const TOPOLOGY_HEX := 4

# Stagger
## What the map file says, or else odd rows.
const STAGGER_UNSPECIFIED := 0
## Odd rows are shifted right (Tiled: axis y, index odd).
const STAGGER_ODD_ROWS := 1
## Even rows are shifted right (Tiled: axis y, index even).
const STAGGER_EVEN_ROWS := 2
## Odd columns are shifted down (Tiled: axis x, index odd).
const STAGGER_ODD_COLUMNS := 3
## Even columns are shifted down (Tiled: axis x, index even).
const STAGGER_EVEN_COLUMNS := 4

# DiagonalRule
## The same as strict.
const DIAGONAL_RULE_UNSPECIFIED := 0
## Never: moves are 4-way.
const DIAGONAL_RULE_NEVER := 1
## When both cells beside the step are open.
const DIAGONAL_RULE_STRICT := 2
## When at least one of them is open.
const DIAGONAL_RULE_ONE_WALL := 3
## Even between two blocked cells, though never through walled edges.
const DIAGONAL_RULE_ALWAYS := 4

# EdgeKind
## The same as a wall.
const EDGE_KIND_UNSPECIFIED := 0
## Steps both ways. In an edit, this takes a wall or a one-way edge away.
const EDGE_KIND_OPEN := 1
## Nothing.
const EDGE_KIND_WALL := 2
## Steps from [code]from[/code] to [code]to[/code] only.
const EDGE_KIND_ONE_WAY := 3

# PlaceKind
## Never sent by the server. A place that is added with none is a region if it has an
## [code]area[/code], a route if it has several [code]points[/code], and otherwise a point.
const PLACE_KIND_UNSPECIFIED := 0
## One cell, such as a spawn point.
const PLACE_KIND_POINT := 1
## An area.
const PLACE_KIND_REGION := 2
## Waypoints.
const PLACE_KIND_ROUTE := 3

# Heading
## The same as east.
const HEADING_UNSPECIFIED := 0
## Toward greater x.
const HEADING_EAST := 1
## Toward greater x and y.
const HEADING_SOUTHEAST := 2
## Toward greater y.
const HEADING_SOUTH := 3
## Toward lesser x and greater y.
const HEADING_SOUTHWEST := 4
## Toward lesser x.
const HEADING_WEST := 5
## Toward lesser x and y.
const HEADING_NORTHWEST := 6
## Toward lesser y.
const HEADING_NORTH := 7
## Toward greater x and lesser y.
const HEADING_NORTHEAST := 8

# Algorithm
## The same as auto.
const ALGORITHM_UNSPECIFIED := 0
## The fastest optimal method that suits the grid and the query. Which of two equally cheap routes
## it gives may change once the world's index is ready; with any other choice it never does.
const ALGORITHM_AUTO := 1
## A* with an admissible heuristic. Optimal.
const ALGORITHM_ASTAR := 2
## Dijkstra's algorithm. Optimal.
const ALGORITHM_DIJKSTRA := 3
## Jumps over even ground, and steps from cell to cell elsewhere. Optimal.
const ALGORITHM_JPS := 4
## In an answer: the world's index gave the path, or guided the search. In a query: the same as
## auto.
const ALGORITHM_INDEX := 5
## Textbook A*: steps of 10 and 14, and 10 times the Manhattan distance. May not be optimal.
const ALGORITHM_CLASSIC := 6
## No search: each step moves both axes toward the goal. Ends partial at an obstacle.
const ALGORITHM_DIRECT := 7
## No search: Bresenham's line, or its hex equivalent. Ends partial at an obstacle.
const ALGORITHM_LINE := 8

# PathOutput
## The same as every cell.
const PATH_OUTPUT_UNSPECIFIED := 0
## Every cell.
const PATH_OUTPUT_EVERY_CELL := 1
## The cells where the direction changes.
const PATH_OUTPUT_TURNING_POINTS := 2
## The corners of a line at any angle that clips no wall.
const PATH_OUTPUT_SMOOTHED := 3

# PathStatus
## Never sent.
const PATH_STATUS_UNSPECIFIED := 0
## The path reaches a goal.
const PATH_STATUS_FOUND := 1
## The path stops short; [code]partial_reason[/code] says why.
const PATH_STATUS_PARTIAL := 2
## No path leads to any goal.
const PATH_STATUS_UNREACHABLE := 3
## The start cannot be stood on.
const PATH_STATUS_START_BLOCKED := 4
## No goal can be stood on.
const PATH_STATUS_GOAL_BLOCKED := 5
## The search gave up at one of the query's limits.
const PATH_STATUS_BUDGET_EXCEEDED := 6

# PartialReason
## It does not.
const PARTIAL_REASON_UNSPECIFIED := 0
## [code]direct[/code] or [code]line[/code] ran into something.
const PARTIAL_REASON_OBSTACLE := 1
## No path leads to any goal.
const PARTIAL_REASON_UNREACHABLE := 2
## No goal can be stood on.
const PARTIAL_REASON_GOAL_BLOCKED := 3
## Going on would cost more than [code]max_cost[/code].
const PARTIAL_REASON_COST_LIMIT := 4
## The search ran out of [code]max_expansions[/code].
const PARTIAL_REASON_SEARCH_LIMIT := 5

# Clock
## The same as real time.
const CLOCK_UNSPECIFIED := 0
## A timer, at the tick rate.
const CLOCK_REAL_TIME := 1
## The game, through FrameService.
const CLOCK_STEPPED := 2

# Figure
## Never sent.
const FIGURE_UNSPECIFIED := 0
## It runs other nodes.
const FIGURE_BRANCH := 1
## It tests something, and may guard another node.
const FIGURE_CONDITION := 2
## It does something.
const FIGURE_ACTION := 3
## A state of a machine.
const FIGURE_STATE := 4


## Asks for an archive.
class PbExportWorldRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## Go on with each command and tick as it happens, to make a recording. A reader that falls 64
	## MiB behind is ended with RESOURCE_EXHAUSTED; what it has by then can be replayed.
	var record: bool
	## End a recording after this many ticks. With 0 it goes on until the call is cancelled.
	var ticks: int
	## Begin with the world's past, at or before this tick, or as early as it is kept. See
	## DebugService. Without [code]record[/code], the archive ends at the latest tick, and a world
	## made from it starts paused.
	var from_tick: int:
		set(given):
			from_tick = given
			_given |= 1 << 3

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"record", ProwlField.Type.BOOL),
			ProwlField.new(3, &"ticks", ProwlField.Type.UINT64),
			ProwlField.new(70, &"from_tick", ProwlField.Type.UINT64).as_optional(),
		]


## A part of an archive.
class PbExportWorldResponse:
	extends ProwlMessage
	## Its next bytes.
	var data: PackedByteArray
	## The tick that the archive has reached, if it can end after this part.
	var tick: int:
		set(given):
			tick = given
			_given |= 1 << 1

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"data", ProwlField.Type.BYTES),
			ProwlField.new(2, &"tick", ProwlField.Type.UINT64).as_optional(),
		]


## What to make of an archive.
class PbImportOptions:
	extends ProwlMessage
	## The new world's name, which must not be in use.
	var world_id: String
	## Stop a recording at the end of this tick, and not at its own end.
	var until_tick: int:
		set(given):
			until_tick = given
			_given |= 1 << 1
	## Whether a real-time world starts paused. By default it is as it was.
	var paused: bool:
		set(given):
			paused = given
			_given |= 1 << 2
	## Makes a retry safe, as for CreateWorld.
	var request_id: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"until_tick", ProwlField.Type.UINT64).as_optional(),
			ProwlField.new(3, &"paused", ProwlField.Type.BOOL).as_optional(),
			ProwlField.new(4, &"request_id", ProwlField.Type.STRING),
		]


## A part of an import.
class PbImportWorldRequest:
	extends ProwlMessage
	## In the first request, and only there.
	var options: PbImportOptions
	## The archive's next bytes.
	var data: PackedByteArray

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"options", ProwlField.Type.MESSAGE, PbImportOptions),
			ProwlField.new(2, &"data", ProwlField.Type.BYTES),
		]


## The world that was made.
class PbImportWorldResponse:
	extends ProwlMessage
	## It has an epoch of its own.
	var world: PbWorld
	## The tick at which the archive begins.
	var first_tick: int
	## How many ticks gave the hash that the archive has for them. It is 0 for a recording of
	## another simulation version: its commands are applied, but its frames may differ.
	var checked_ticks: int
	## The hash of the world's latest frame.
	var hash: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world", ProwlField.Type.MESSAGE, PbWorld),
			ProwlField.new(2, &"first_tick", ProwlField.Type.UINT64),
			ProwlField.new(3, &"checked_ticks", ProwlField.Type.UINT64),
			ProwlField.new(4, &"hash", ProwlField.Type.FIXED64),
		]


## A cell, in the coordinates of its level's own map. x grows to the right and y downward.
class PbCell:
	extends ProwlMessage
	## The column.
	var x: int
	## The row.
	var y: int
	## The level, from 0. It is always 0 in a world of one level.
	var z: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"x", ProwlField.Type.SINT32),
			ProwlField.new(2, &"y", ProwlField.Type.SINT32),
			ProwlField.new(3, &"z", ProwlField.Type.SINT32),
		]


## A position finer than a cell. Cell (3,4) spans x from 3 to 4 and y from 4 to 5, so its centre is
## (3.5, 4.5).
class PbPoint:
	extends ProwlMessage
	## To the right.
	var x: float
	## Downward.
	var y: float
	## The level.
	var z: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"x", ProwlField.Type.DOUBLE),
			ProwlField.new(2, &"y", ProwlField.Type.DOUBLE),
			ProwlField.new(3, &"z", ProwlField.Type.SINT32),
		]


## A list of cells as parallel arrays: cell i is (x[lb]i[rb], y[lb]i[rb], z[lb]i[rb]).
class PbCells:
	extends ProwlMessage
	## The columns.
	var x: PackedInt64Array
	## The rows.
	var y: PackedInt64Array
	## The levels. If this is empty, as it is in a world of one level, all are on level 0.
	var z: PackedInt64Array

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"x", ProwlField.Type.SINT32).as_list(),
			ProwlField.new(2, &"y", ProwlField.Type.SINT32).as_list(),
			ProwlField.new(3, &"z", ProwlField.Type.SINT32).as_list(),
		]


## A block of cells on one level.
class PbRect:
	extends ProwlMessage
	## The leftmost column.
	var x: int
	## The top row.
	var y: int
	## The number of columns, at least 1.
	var width: int
	## The number of rows, at least 1.
	var height: int
	## The level.
	var z: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"x", ProwlField.Type.SINT32),
			ProwlField.new(2, &"y", ProwlField.Type.SINT32),
			ProwlField.new(3, &"width", ProwlField.Type.INT32),
			ProwlField.new(4, &"height", ProwlField.Type.INT32),
			ProwlField.new(5, &"z", ProwlField.Type.SINT32),
		]


## An uploaded file. The server never opens a path that a request names.
class PbFile:
	extends ProwlMessage
	## The file's name. Its ending tells the format, and errors begin with it.
	var name: String
	## The content as text, which is handier in JSON.
	var text: String:
		set(given):
			text = given
			_given |= 1 << 1
	## The content as it is on disk.
	var data: PackedByteArray:
		set(given):
			data = given
			_given |= 1 << 2

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"text", ProwlField.Type.STRING).one_of("content"),
			ProwlField.new(3, &"data", ProwlField.Type.BYTES).one_of("content"),
		]


## Why one item of a batch failed. The other items are not affected.
class PbError:
	extends ProwlMessage
	## The canonical gRPC status code, such as 3 for INVALID_ARGUMENT.
	var code: int
	## Names the field, the value, and the limit or remedy.
	var message: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"code", ProwlField.Type.INT32),
			ProwlField.new(2, &"message", ProwlField.Type.STRING),
		]


## A brain drawn for people, as [code]prowl brain graph[/code] does. The wording may change.
class PbBrainGraph:
	extends ProwlMessage
	## The root first.
	var nodes: Array[PbBrainGraphNode]
	## A parent's children are in their order.
	var arrows: Array[PbBrainGraphArrow]
	## Whether items were left out to keep the reply under 3 MiB.
	var truncated: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"nodes", ProwlField.Type.MESSAGE, PbBrainGraphNode).as_list(),
			ProwlField.new(2, &"arrows", ProwlField.Type.MESSAGE, PbBrainGraphArrow).as_list(),
			ProwlField.new(3, &"truncated", ProwlField.Type.BOOL),
		]


## A behaviour or a state.
class PbBrainGraphNode:
	extends ProwlMessage
	## Its number.
	var id: int
	## What it is for.
	var figure: int
	## Such as [code]selector[/code], or [code]if target.visible[/code].
	var text: String
	## Where it is written.
	var line: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT32),
			ProwlField.new(2, &"figure", ProwlField.Type.ENUM),
			ProwlField.new(3, &"text", ProwlField.Type.STRING),
			ProwlField.new(4, &"line", ProwlField.Type.UINT32),
		]


## From a parent to a child, or from one state to another.
class PbBrainGraphArrow:
	extends ProwlMessage
	## A node's number.
	var from: int
	## A node's number.
	var to: int
	## Such as a transition's condition. It may be empty.
	var text: String
	## Whether it is a transition. The other arrows form a tree.
	var transition: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"from", ProwlField.Type.UINT32),
			ProwlField.new(2, &"to", ProwlField.Type.UINT32),
			ProwlField.new(3, &"text", ProwlField.Type.STRING),
			ProwlField.new(4, &"transition", ProwlField.Type.BOOL),
		]


## A slot of a formation, in steps from the goal or the leader. It turns with the squad.
class PbFormationOffset:
	extends ProwlMessage
	## From -128 to 128. A negative number is behind.
	var ahead: int
	## From -128 to 128. A negative number is to the left.
	var right: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"ahead", ProwlField.Type.SINT32),
			ProwlField.new(2, &"right", ProwlField.Type.SINT32),
		]


## Holds until the next order, or a release. It overrides a brain, unless that has the action
## [code]obey[/code]. Events say what comes of it, for each NPC.
class PbOrder:
	extends ProwlMessage
	## The NPC, unless there are [code]ids[/code].
	var id: int
	## Go to this cell.
	var move_to: PbCell
	## Keep near this entity.
	var follow_id: int:
		set(given):
			follow_id = given
			_given |= 1 << 2
	## Attack this entity.
	var attack_id: int:
		set(given):
			attack_id = given
			_given |= 1 << 3
	## Stand still.
	var hold: PbOrderHold
	## End its order.
	var release: PbOrderRelease
	## How many steps away is near enough. The default is 0 to move, 2 to follow and 1 to attack. A
	## squad that moves takes none. One that follows keeps its first rank this far behind its
	## leader.
	var range: int:
		set(given):
			range = given
			_given |= 1 << 6
	## Up to 1,000 NPCs, in place of [code]id[/code]. If one of them is refused, none gets the
	## order.
	var ids: PackedInt64Array
	## With [code]move_to[/code] or [code]follow_id[/code]: makes the NPCs a squad, which keeps to
	## the speed of its slowest.
	var formation: int
	## For FORMATION_OFFSETS: the slot of each of [code]ids[/code].
	var offsets: Array[PbFormationOffset]
	## From 1 to 32: the steps from one slot to the next. The default is the width of the largest
	## body.
	var spacing: int:
		set(given):
			spacing = given
			_given |= 1 << 10
	## The way that a squad's formation points once it has arrived. The default is the way that it
	## came.
	var facing: int:
		set(given):
			facing = given
			_given |= 1 << 11
	## Start when the NPC's earlier orders are over, and not in their place. Up to 64 orders can
	## wait.
	var queue: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"move_to", ProwlField.Type.MESSAGE, PbCell).one_of("kind"),
			ProwlField.new(3, &"follow_id", ProwlField.Type.UINT64).one_of("kind"),
			ProwlField.new(4, &"attack_id", ProwlField.Type.UINT64).one_of("kind"),
			ProwlField.new(5, &"hold", ProwlField.Type.MESSAGE, PbOrderHold).one_of("kind"),
			ProwlField.new(6, &"release", ProwlField.Type.MESSAGE, PbOrderRelease).one_of("kind"),
			ProwlField.new(7, &"range", ProwlField.Type.UINT32).as_optional(),
			ProwlField.new(50, &"ids", ProwlField.Type.UINT64).as_list(),
			ProwlField.new(51, &"formation", ProwlField.Type.ENUM),
			ProwlField.new(52, &"offsets", ProwlField.Type.MESSAGE, PbFormationOffset).as_list(),
			ProwlField.new(53, &"spacing", ProwlField.Type.UINT32).as_optional(),
			ProwlField.new(54, &"facing", ProwlField.Type.ENUM).as_optional(),
			ProwlField.new(55, &"queue", ProwlField.Type.BOOL),
		]


## Stand still.
class PbOrderHold:
	extends ProwlMessage

	func _describe() -> Array[ProwlField]:
		return [
		]


## Give the NPC back to its brain.
class PbOrderRelease:
	extends ProwlMessage

	func _describe() -> Array[ProwlField]:
		return [
		]


## Puts an NPC somewhere at once.
class PbTeleport:
	extends ProwlMessage
	## The NPC.
	var id: int
	## As a cell.
	var cell: PbCell
	## As an exact position. A world of tiles takes the cell that holds it.
	var position: PbPoint

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"cell", ProwlField.Type.MESSAGE, PbCell).one_of("to"),
			ProwlField.new(3, &"position", ProwlField.Type.MESSAGE, PbPoint).one_of("to"),
		]


## Shoves an NPC straight away from a cell, as far as walls and others let it go.
class PbKnockBack:
	extends ProwlMessage
	## The NPC.
	var id: int
	## Where the blow comes from.
	var from: PbCell
	## In cells. The default is 1.
	var distance: float:
		set(given):
			distance = given
			_given |= 1 << 2
	## For how many ticks it is then stunned.
	var stun_ticks: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"from", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(3, &"distance", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(4, &"stun_ticks", ProwlField.Type.UINT32),
		]


## Puts an effect on an NPC, in place of any of the same kind.
class PbAfflict:
	extends ProwlMessage
	## The NPC.
	var id: int
	## The effect.
	var effect: int
	## For how many ticks from now. 0 lifts it.
	var ticks: int
	## Required to slow an NPC, such as 0.5.
	var speed_factor: float:
		set(given):
			speed_factor = given
			_given |= 1 << 3

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"effect", ProwlField.Type.ENUM),
			ProwlField.new(3, &"ticks", ProwlField.Type.UINT32),
			ProwlField.new(4, &"speed_factor", ProwlField.Type.DOUBLE).as_optional(),
		]


## Takes back an NPC's latest move.
class PbVeto:
	extends ProwlMessage
	## The NPC.
	var id: int
	## The tick of the frame that had the move. If the NPC has moved again, the veto is refused.
	var tick: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"tick", ProwlField.Type.UINT64),
		]


## Flies straight on until it meets a wall or its time is up.
class PbProjectile:
	extends ProwlMessage
	## Where it is now.
	var from: PbPoint
	## Through this point, and on.
	var toward: PbPoint
	## Through where this entity is now. It does not home in.
	var aimed_at_id: int:
		set(given):
			aimed_at_id = given
			_given |= 1 << 2
	## Cells per second. The default is 10.
	var speed: float:
		set(given):
			speed = given
			_given |= 1 << 3
	## In cells.
	var radius: float

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"from", ProwlField.Type.MESSAGE, PbPoint),
			ProwlField.new(2, &"toward", ProwlField.Type.MESSAGE, PbPoint).one_of("aim"),
			ProwlField.new(3, &"aimed_at_id", ProwlField.Type.UINT64).one_of("aim"),
			ProwlField.new(4, &"speed", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(5, &"radius", ProwlField.Type.DOUBLE),
		]


## A round area.
class PbCircle:
	extends ProwlMessage
	## Its centre.
	var center: PbPoint
	## In cells. The default is 1.
	var radius: float:
		set(given):
			radius = given
			_given |= 1 << 1

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"center", ProwlField.Type.MESSAGE, PbPoint),
			ProwlField.new(2, &"radius", ProwlField.Type.DOUBLE).as_optional(),
		]


## Something that NPCs can [code]dodge[/code]. Prowl never says that it hit anyone: the game decides
## that.
class PbHazard:
	extends ProwlMessage
	## Any number. It replaces the hazard of the same id. These are apart from entities' ids.
	var id: int
	## For how many ticks from now. 0 removes the hazard, and needs no shape.
	var ticks: int
	## In the way of this.
	var projectile: PbProjectile
	## In this circle.
	var circle: PbCircle
	## In these cells.
	var rect: PbRect

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"ticks", ProwlField.Type.UINT32),
			ProwlField.new(3, &"projectile", ProwlField.Type.MESSAGE, PbProjectile).one_of("shape"),
			ProwlField.new(4, &"circle", ProwlField.Type.MESSAGE, PbCircle).one_of("shape"),
			ProwlField.new(5, &"rect", ProwlField.Type.MESSAGE, PbRect).one_of("shape"),
		]


## Changes what an NPC holds against its attackers. [code]Hit[/code] adds threat too, and raises the
## event [code]hit[/code].
class PbChangeThreat:
	extends ProwlMessage
	## The NPC.
	var id: int
	## Whom it is about. Only [code]clear[/code] may leave it out.
	var attacker_id: int:
		set(given):
			attacker_id = given
			_given |= 1 << 1
	## Add this much, such as for a heal. It may be negative, and the sum never falls below 0.
	var add: float:
		set(given):
			add = given
			_given |= 1 << 2
	## Make it this much.
	var set_: float:
		set(given):
			set_ = given
			_given |= 1 << 3
	## Forget the attacker, or all of them.
	var clear: PbChangeThreatForget
	## For this many ticks, the NPC takes the attacker as its target whatever its brain would
	## choose. The attacker also gets as much threat as the highest. 0 ends its taunt.
	var taunt_ticks: int:
		set(given):
			taunt_ticks = given
			_given |= 1 << 5

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"attacker_id", ProwlField.Type.UINT64).as_optional(),
			ProwlField.new(3, &"add", ProwlField.Type.DOUBLE).one_of("change"),
			ProwlField.new(4, &"set_", ProwlField.Type.DOUBLE).one_of("change"),
			ProwlField.new(
				5,
				&"clear",
				ProwlField.Type.MESSAGE,
				PbChangeThreatForget,
			).one_of("change"),
			ProwlField.new(6, &"taunt_ticks", ProwlField.Type.UINT32).one_of("change"),
		]


## Forget the attacker, or all of them.
class PbChangeThreatForget:
	extends ProwlMessage

	func _describe() -> Array[ProwlField]:
		return [
		]


## Pauses a world at the end of the tick in which something begins.
class PbBreakpoint:
	extends ProwlMessage
	## Only for this entity. Without one, it is for all.
	var entity_id: int:
		set(given):
			entity_id = given
			_given |= 1 << 0
	## Only for NPCs with this brain. It is required for a [code]node[/code] or a
	## [code]state[/code].
	var brain: String
	## A node starts to run, or a condition comes to hold. Its number is as in GetBrain's graph.
	## Reloading the brain removes the breakpoint, since that numbers the nodes anew.
	var node: int:
		set(given):
			node = given
			_given |= 1 << 2
	## A state of this name is entered.
	var state: String:
		set(given):
			state = given
			_given |= 1 << 3
	## An act of this name starts, or any act if the name is empty.
	var act: String:
		set(given):
			act = given
			_given |= 1 << 4
	## An entity gets stuck. It must be true.
	var stuck: bool:
		set(given):
			stuck = given
			_given |= 1 << 5

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"entity_id", ProwlField.Type.UINT64).as_optional(),
			ProwlField.new(2, &"brain", ProwlField.Type.STRING),
			ProwlField.new(3, &"node", ProwlField.Type.UINT32).one_of("on"),
			ProwlField.new(4, &"state", ProwlField.Type.STRING).one_of("on"),
			ProwlField.new(5, &"act", ProwlField.Type.STRING).one_of("on"),
			ProwlField.new(6, &"stuck", ProwlField.Type.BOOL).one_of("on"),
		]


## A breakpoint paused its world.
class PbBreakpointHit:
	extends ProwlMessage
	## The first of the world's breakpoints that applied.
	var breakpoint_: PbBreakpoint
	## The entity that it applied to.
	var entity_id: int
	## The tick in which it did.
	var tick: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"breakpoint_", ProwlField.Type.MESSAGE, PbBreakpoint),
			ProwlField.new(2, &"entity_id", ProwlField.Type.UINT64),
			ProwlField.new(3, &"tick", ProwlField.Type.UINT64),
		]


## Asks about a world's past.
class PbGetTimelineRequest:
	extends ProwlMessage
	## The world.
	var world_id: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
		]


## The ticks that can be looked into.
class PbGetTimelineResponse:
	extends ProwlMessage
	## From a minute ago to the latest. It starts later if the world is younger, has come back from
	## storage since, or was short of memory. Absent if no past is kept.
	var ticks: PbTickRange
	## If [code]ticks[/code] is absent, why.
	var reason: String
	## As they were set.
	var breakpoints: Array[PbBreakpoint]
	## Set if a breakpoint applied in the latest tick.
	var hit: PbBreakpointHit
	## About how much memory the past takes.
	var bytes: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"ticks", ProwlField.Type.MESSAGE, PbTickRange),
			ProwlField.new(2, &"reason", ProwlField.Type.STRING),
			ProwlField.new(3, &"breakpoints", ProwlField.Type.MESSAGE, PbBreakpoint).as_list(),
			ProwlField.new(4, &"hit", ProwlField.Type.MESSAGE, PbBreakpointHit),
			ProwlField.new(5, &"bytes", ProwlField.Type.UINT64),
		]


## Something that an entity decided, or that happened to it.
class PbMoment:
	extends ProwlMessage
	## When.
	var tick: int
	## What it was doing at the end of that tick, and why. Absent if it had left the world.
	var decision: PbDecision
	## If set, the moment is this event, and not a new decision.
	var event: PbEvent

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(2, &"decision", ProwlField.Type.MESSAGE, PbDecision),
			ProwlField.new(3, &"event", ProwlField.Type.MESSAGE, PbEvent),
		]


## Asks for an entity's moments.
class PbListMomentsRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## An NPC or a player, which may have left since.
	var entity_id: int
	## The first tick to list. One that is no longer kept counts as the first that is.
	var from_tick: int
	## The last tick to list. The default, and the most, is the latest.
	var to_tick: int:
		set(given):
			to_tick = given
			_given |= 1 << 3

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"entity_id", ProwlField.Type.UINT64),
			ProwlField.new(3, &"from_tick", ProwlField.Type.UINT64),
			ProwlField.new(4, &"to_tick", ProwlField.Type.UINT64).as_optional(),
		]


## Some moments. A reply stops early after 2,000 of them, after half a second of replaying, or to
## let a call for a past tick go first.
class PbListMomentsResponse:
	extends ProwlMessage
	## Oldest first. If the entity is in the world in the first tick, the list begins with its
	## decision then, whether or not that is new.
	var moments: Array[PbMoment]
	## The ticks that the list covers.
	var ticks: PbTickRange
	## Whether it stopped early. Ask again from the tick after [code]ticks[/code].
	var more: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"moments", ProwlField.Type.MESSAGE, PbMoment).as_list(),
			ProwlField.new(2, &"ticks", ProwlField.Type.MESSAGE, PbTickRange),
			ProwlField.new(3, &"more", ProwlField.Type.BOOL),
		]


## Asks for a past tick.
class PbGetPastFrameRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## The tick.
	var tick: int
	## Only the entities whose [code]cell[/code] is here. Without it, all.
	var area: PbRect
	## Leave the grid out if it has this revision, which the caller has already.
	var known_revision: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(3, &"area", ProwlField.Type.MESSAGE, PbRect),
			ProwlField.new(4, &"known_revision", ProwlField.Type.UINT64),
		]


## A part of a past tick.
class PbGetPastFrameResponse:
	extends ProwlMessage
	## A keyframe, or a part of one. It lists no events and no acts.
	var frame: PbFrame

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"frame", ProwlField.Type.MESSAGE, PbFrame),
		]


## Sets breakpoints.
class PbSetBreakpointsRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## At most 64, in place of those that it has. If any is refused, nothing changes.
	var breakpoints: Array[PbBreakpoint]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"breakpoints", ProwlField.Type.MESSAGE, PbBreakpoint).as_list(),
		]


## The breakpoints hold from the next tick on.
class PbSetBreakpointsResponse:
	extends ProwlMessage

	func _describe() -> Array[ProwlField]:
		return [
		]


## Asks how an entity could be spawned again.
class PbGetSpawnRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## The entity.
	var entity_id: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"entity_id", ProwlField.Type.UINT64),
		]


## An entity as a spawn.
class PbGetSpawnResponse:
	extends ProwlMessage
	## With where it is now and all that the game has given it, but for its brain's variables, which
	## ExplainEntity lists, and for any order.
	var spawn: PbSpawn
	## Where it was spawned, which an NPC's brain calls [code]home[/code].
	var home: PbCell

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"spawn", ProwlField.Type.MESSAGE, PbSpawn),
			ProwlField.new(2, &"home", ProwlField.Type.MESSAGE, PbCell),
		]


## What an entity is doing, and why.
class PbDecision:
	extends ProwlMessage
	## [code]chase[/code], [code]evade[/code], [code]wander[/code], [code]patrol[/code],
	## [code]idle[/code], or the name that the brain gave it.
	var action: String
	## Whom it is about, if anyone.
	var target_id: int:
		set(given):
			target_id = given
			_given |= 1 << 1
	## Why, in words for people. The wording may change. A player's token gets none by default.
	var reason: String
	## The brain that decided. Empty for a player, and by default for the holder of a player's
	## token.
	var brain: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"action", ProwlField.Type.STRING),
			ProwlField.new(2, &"target_id", ProwlField.Type.UINT64).as_optional(),
			ProwlField.new(3, &"reason", ProwlField.Type.STRING),
			ProwlField.new(4, &"brain", ProwlField.Type.STRING),
		]


## A step to an entity's [code]cell[/code] that has begun, and has not ended by the frame's tick.
class PbMoveUnderWay:
	extends ProwlMessage
	## Where it began.
	var from: PbCell
	## How many ticks the whole of it takes.
	var ticks: int
	## How many of those are still to come. At least 1.
	var ticks_left: int
	## Where exactly it began, within [code]from[/code]. Only in a continuous world.
	var from_position: PbPoint

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"from", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(2, &"ticks", ProwlField.Type.UINT32),
			ProwlField.new(3, &"ticks_left", ProwlField.Type.UINT32),
			ProwlField.new(4, &"from_position", ProwlField.Type.MESSAGE, PbPoint),
		]


## An NPC, a player or an object, as it stands.
class PbEntity:
	extends ProwlMessage
	## Chosen by the game.
	var id: int
	## Who moves it.
	var kind: int
	## The cell that it holds. During a step, that is the destination.
	var cell: PbCell
	## Its latest decision.
	var decision: PbDecision
	## As in its Mover: 1 for a body of one cell.
	var size: int
	## Where exactly it is, within [code]cell[/code]. Only in a continuous world.
	var position: PbPoint
	## The nearest of the eight ways to that in which it looks.
	var facing: int
	## Whatever the game gave it for clients, such as the name of a sprite.
	var look: String
	## Its side. A player's token gets none, unless it sees all.
	var faction: String
	## In alphabetical order. A player's token gets none, unless it sees all.
	var tags: PackedStringArray
	## Whether it is hidden. A player's token gets no hidden entity but its own.
	var hidden: bool
	## Its step, if it is in the middle of one.
	var move: PbMoveUnderWay

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"kind", ProwlField.Type.ENUM),
			ProwlField.new(3, &"cell", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(4, &"decision", ProwlField.Type.MESSAGE, PbDecision),
			ProwlField.new(5, &"size", ProwlField.Type.UINT32),
			ProwlField.new(6, &"position", ProwlField.Type.MESSAGE, PbPoint),
			ProwlField.new(7, &"facing", ProwlField.Type.ENUM),
			ProwlField.new(8, &"look", ProwlField.Type.STRING),
			ProwlField.new(9, &"faction", ProwlField.Type.STRING),
			ProwlField.new(10, &"tags", ProwlField.Type.STRING).as_list(),
			ProwlField.new(11, &"hidden", ProwlField.Type.BOOL),
			ProwlField.new(12, &"move", ProwlField.Type.MESSAGE, PbMoveUnderWay),
		]


## The value of a variable, a parameter, or a term of a condition.
class PbValue:
	extends ProwlMessage
	## True or false.
	var flag: bool:
		set(given):
			flag = given
			_given |= 1 << 0
	## A number.
	var number: float:
		set(given):
			number = given
			_given |= 1 << 1
	## Read as the type of whatever it is given to, so it also carries durations, such as
	## [code]3s[/code], and entities: an id in decimal, or [code]none[/code]. An id up to 2^53 may
	## also be a [code]number[/code].
	var text: String:
		set(given):
			text = given
			_given |= 1 << 2
	## A cell.
	var cell: PbCell

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"flag", ProwlField.Type.BOOL).one_of("kind"),
			ProwlField.new(2, &"number", ProwlField.Type.DOUBLE).one_of("kind"),
			ProwlField.new(3, &"text", ProwlField.Type.STRING).one_of("kind"),
			ProwlField.new(4, &"cell", ProwlField.Type.MESSAGE, PbCell).one_of("kind"),
		]


## Why an NPC did what it did in one tick. It is for people and their tools: the wording may change.
## Nodes have the numbers that [code]prowl brain graph[/code] gives them, and lines are of the
## brain's file.
class PbExplanation:
	extends ProwlMessage
	## The tick that this is about.
	var tick: int
	## The NPC as it stands.
	var entity: PbEntity
	## What overrides or troubles it: an order, a stun, a fault.
	var notes: PackedStringArray
	## Parents first.
	var active: Array[PbExplanationActiveNode]
	## With their values.
	var conditions: Array[PbExplanationCondition]
	## Of the active utility nodes.
	var scores: Array[PbExplanationScore]
	## Of the active planners, by priority.
	var plans: Array[PbExplanationPlan]
	## Its variables and parameters.
	var variables: Array[PbExplanationTerm]
	## The target first, if it has one. At most 64.
	var candidates: Array[PbExplanationCandidate]
	## Where it last knew its target to be.
	var last_known: PbCell
	## The way ahead, next cell first. At most 1,000 cells.
	var path: PbCells
	## Its latest decisions, oldest first. At most 16.
	var changes: Array[PbExplanationChange]
	## Whether items were left out to keep the reply under 3 MiB.
	var truncated: bool
	## If asked for: the cells in which it would now notice an enemy, row by row, up to 128 steps
	## away. Absent for a brain with no [code]sight[/code], which knows where every enemy is.
	var sight: PbCells
	## All that the world keeps of the NPC and its body, apart from its brain's memory. The names
	## are the server's own, and may change.
	var state: Array[PbExplanationTerm]
	## Those that it took in this tick, in order.
	var transitions: Array[PbExplanationTransition]
	## The [code]version[/code] of the brain whose nodes these are, as GetBrain gives it.
	var brain_version: int
	## Of the picks that bear on what it does. At most 8.
	var picks: Array[PbExplanationPick]
	## What it has claimed.
	var claims: Array[PbExplanationClaim]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(2, &"entity", ProwlField.Type.MESSAGE, PbEntity),
			ProwlField.new(3, &"notes", ProwlField.Type.STRING).as_list(),
			ProwlField.new(
				4,
				&"active",
				ProwlField.Type.MESSAGE,
				PbExplanationActiveNode,
			).as_list(),
			ProwlField.new(
				5,
				&"conditions",
				ProwlField.Type.MESSAGE,
				PbExplanationCondition,
			).as_list(),
			ProwlField.new(6, &"scores", ProwlField.Type.MESSAGE, PbExplanationScore).as_list(),
			ProwlField.new(7, &"plans", ProwlField.Type.MESSAGE, PbExplanationPlan).as_list(),
			ProwlField.new(8, &"variables", ProwlField.Type.MESSAGE, PbExplanationTerm).as_list(),
			ProwlField.new(
				9,
				&"candidates",
				ProwlField.Type.MESSAGE,
				PbExplanationCandidate,
			).as_list(),
			ProwlField.new(10, &"last_known", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(11, &"path", ProwlField.Type.MESSAGE, PbCells),
			ProwlField.new(12, &"changes", ProwlField.Type.MESSAGE, PbExplanationChange).as_list(),
			ProwlField.new(13, &"truncated", ProwlField.Type.BOOL),
			ProwlField.new(14, &"sight", ProwlField.Type.MESSAGE, PbCells),
			ProwlField.new(15, &"state", ProwlField.Type.MESSAGE, PbExplanationTerm).as_list(),
			ProwlField.new(
				70,
				&"transitions",
				ProwlField.Type.MESSAGE,
				PbExplanationTransition,
			).as_list(),
			ProwlField.new(71, &"brain_version", ProwlField.Type.FIXED64),
			ProwlField.new(40, &"picks", ProwlField.Type.MESSAGE, PbExplanationPick).as_list(),
			ProwlField.new(41, &"claims", ProwlField.Type.MESSAGE, PbExplanationClaim).as_list(),
		]


## A name, and what it stands for now.
class PbExplanationTerm:
	extends ProwlMessage
	## As the brain writes it.
	var name: String
	## Its value.
	var value: PbValue

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"value", ProwlField.Type.MESSAGE, PbValue),
		]


## A state or a node that is running.
class PbExplanationActiveNode:
	extends ProwlMessage
	## Its number.
	var node: int
	## How many active nodes it is inside.
	var depth: int
	## Such as [code]selector[/code], [code]state[/code] or [code]chase[/code].
	var kind: String
	## Such as a state's name or a guard's text. It may be empty.
	var detail: String
	## Where it is written.
	var line: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"node", ProwlField.Type.UINT32),
			ProwlField.new(2, &"depth", ProwlField.Type.UINT32),
			ProwlField.new(3, &"kind", ProwlField.Type.STRING),
			ProwlField.new(4, &"detail", ProwlField.Type.STRING),
			ProwlField.new(5, &"line", ProwlField.Type.UINT32),
		]


## A condition that bears on what the NPC does.
class PbExplanationCondition:
	extends ProwlMessage
	## The node that has it.
	var node: int
	## As it is written.
	var text: String
	## Where it is written.
	var line: int
	## Whether it is true.
	var holds: bool
	## The names in it.
	var terms: Array[PbExplanationTerm]
	## Whether the brain tested it in this tick. If so, [code]holds[/code] and [code]terms[/code]
	## are what it found at that moment, and the condition is listed again for each other result. If
	## not, they are what it would have found at the end of its run.
	var tested: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"node", ProwlField.Type.UINT32),
			ProwlField.new(2, &"text", ProwlField.Type.STRING),
			ProwlField.new(3, &"line", ProwlField.Type.UINT32),
			ProwlField.new(4, &"holds", ProwlField.Type.BOOL),
			ProwlField.new(5, &"terms", ProwlField.Type.MESSAGE, PbExplanationTerm).as_list(),
			ProwlField.new(70, &"tested", ProwlField.Type.BOOL),
		]


## A machine went from one state to another.
class PbExplanationTransition:
	extends ProwlMessage
	## The node of the state that has the transition.
	var from: int
	## The node of the state that it leads to.
	var to: int
	## Both states, and its event, delay or condition, such as [code]hunt to rest: after 3s[/code].
	var text: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"from", ProwlField.Type.UINT32),
			ProwlField.new(2, &"to", ProwlField.Type.UINT32),
			ProwlField.new(3, &"text", ProwlField.Type.STRING),
		]


## One option of a utility node.
class PbExplanationScore:
	extends ProwlMessage
	## The utility node.
	var node: int
	## The option's name.
	var option: String
	## What it scores.
	var score: float
	## Whether its [code]if[/code] holds.
	var allowed: bool
	## Whether it is the one that runs.
	var chosen: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"node", ProwlField.Type.UINT32),
			ProwlField.new(2, &"option", ProwlField.Type.STRING),
			ProwlField.new(3, &"score", ProwlField.Type.DOUBLE),
			ProwlField.new(4, &"allowed", ProwlField.Type.BOOL),
			ProwlField.new(5, &"chosen", ProwlField.Type.BOOL),
		]


## One goal of a planner.
class PbExplanationPlan:
	extends ProwlMessage
	## The planner.
	var node: int
	## The goal's name.
	var goal: String
	## Whether it is the one that the NPC works toward.
	var pursued: bool
	## Such as [code]already met[/code], or why there is no plan.
	var verdict: String
	## The plan's actions, in order.
	var actions: PackedStringArray
	## Their cost.
	var cost: float

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"node", ProwlField.Type.UINT32),
			ProwlField.new(2, &"goal", ProwlField.Type.STRING),
			ProwlField.new(3, &"pursued", ProwlField.Type.BOOL),
			ProwlField.new(4, &"verdict", ProwlField.Type.STRING),
			ProwlField.new(5, &"actions", ProwlField.Type.STRING).as_list(),
			ProwlField.new(6, &"cost", ProwlField.Type.DOUBLE),
		]


## Someone who could have been the target.
class PbExplanationCandidate:
	extends ProwlMessage
	## The entity.
	var id: int
	## In steps, as if there were no walls. It is more than 131,072 for one on another level.
	var distance: int
	## Whether it is the target.
	var chosen: bool
	## Why or why not, such as [code]behind a wall[/code].
	var verdict: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"distance", ProwlField.Type.UINT32),
			ProwlField.new(3, &"chosen", ProwlField.Type.BOOL),
			ProwlField.new(4, &"verdict", ProwlField.Type.STRING),
		]


## What a [code]pick[/code] would choose now.
class PbExplanationPick:
	extends ProwlMessage
	## The node.
	var node: int
	## Such as [code]job among objects[/code].
	var text: String
	## Where it is written.
	var line: int
	## The best first, and then the nearest that were refused. At most 16.
	var options: Array[PbExplanationPickOption]
	## How many it weighs in all.
	var count: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"node", ProwlField.Type.UINT32),
			ProwlField.new(2, &"text", ProwlField.Type.STRING),
			ProwlField.new(3, &"line", ProwlField.Type.UINT32),
			ProwlField.new(
				4,
				&"options",
				ProwlField.Type.MESSAGE,
				PbExplanationPickOption,
			).as_list(),
			ProwlField.new(5, &"count", ProwlField.Type.UINT32),
		]


## One thing that it weighs.
class PbExplanationPickOption:
	extends ProwlMessage
	## The entity, if it picks among entities.
	var id: int:
		set(given):
			id = given
			_given |= 1 << 0
	## The place's name, if it picks among places.
	var place: String
	## Where it is.
	var cell: PbCell
	## The value of [code]least[/code] or [code]most[/code], or else its distance. Absent if it was
	## refused.
	var score: float:
		set(given):
			score = given
			_given |= 1 << 3
	## Whether it is the best.
	var chosen: bool
	## Why or why not, such as [code]its 1 slot is claimed[/code].
	var verdict: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64).as_optional(),
			ProwlField.new(2, &"place", ProwlField.Type.STRING),
			ProwlField.new(3, &"cell", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(4, &"score", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(5, &"chosen", ProwlField.Type.BOOL),
			ProwlField.new(6, &"verdict", ProwlField.Type.STRING),
		]


## A slot that the NPC holds.
class PbExplanationClaim:
	extends ProwlMessage
	## The variable that holds it.
	var variable: String
	## Such as [code]entity 7[/code], [code]place inn[/code] or [code]cell (3,4)[/code].
	var what: String
	## How many claims there are on that, with this one.
	var taken: int
	## How many there can be.
	var slots: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"variable", ProwlField.Type.STRING),
			ProwlField.new(2, &"what", ProwlField.Type.STRING),
			ProwlField.new(3, &"taken", ProwlField.Type.UINT32),
			ProwlField.new(4, &"slots", ProwlField.Type.UINT32),
		]


## A decision that the NPC came to.
class PbExplanationChange:
	extends ProwlMessage
	## When.
	var tick: int
	## What.
	var decision: PbDecision

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(2, &"decision", ProwlField.Type.MESSAGE, PbDecision),
		]


## The steps that start in a tick, as parallel arrays.
class PbMoves:
	extends ProwlMessage
	## Who moves.
	var id: PackedInt64Array
	## The destination's column.
	var x: PackedInt64Array
	## The destination's row.
	var y: PackedInt64Array
	## How many ticks the move takes. 0 means that the entity was put there, or came by a far link.
	var ticks: PackedInt64Array
	## Where in the destination, from 0 up to 1, so that the position is x + offset_x. This and
	## [code]offset_y[/code] are empty unless the world is continuous.
	var offset_x: PackedFloat32Array
	## Likewise for y.
	var offset_y: PackedFloat32Array
	## The destination's level. Empty in a world of one level.
	var z: PackedInt64Array
	## The way that it looks from now on.
	var facing: PackedInt64Array

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64).as_list(),
			ProwlField.new(2, &"x", ProwlField.Type.SINT32).as_list(),
			ProwlField.new(3, &"y", ProwlField.Type.SINT32).as_list(),
			ProwlField.new(4, &"ticks", ProwlField.Type.UINT32).as_list(),
			ProwlField.new(5, &"offset_x", ProwlField.Type.FLOAT).as_list(),
			ProwlField.new(6, &"offset_y", ProwlField.Type.FLOAT).as_list(),
			ProwlField.new(7, &"z", ProwlField.Type.SINT32).as_list(),
			ProwlField.new(8, &"facing", ProwlField.Type.ENUM).as_list(),
		]


## The words of a Decision, which many entities share.
class PbLabel:
	extends ProwlMessage
	## As in Decision.
	var action: String
	## As in Decision.
	var reason: String
	## As in Decision.
	var brain: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"action", ProwlField.Type.STRING),
			ProwlField.new(2, &"reason", ProwlField.Type.STRING),
			ProwlField.new(3, &"brain", ProwlField.Type.STRING),
		]


## An entity changed its mind.
class PbDecisionChange:
	extends ProwlMessage
	## The entity.
	var id: int
	## What it does now and why, as a key of this frame's [code]labels[/code].
	var label: int
	## Whom that is about, if anyone.
	var target_id: int:
		set(given):
			target_id = given
			_given |= 1 << 2

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"label", ProwlField.Type.UINT32),
			ProwlField.new(3, &"target_id", ProwlField.Type.UINT64).as_optional(),
		]


## Something that happened to an entity, which may have left since.
class PbEvent:
	extends ProwlMessage
	## The entity.
	var id: int
	## What happened.
	var kind: int
	## Where the entity was.
	var cell: PbCell
	## The act's name, the link's, or what the fault was.
	var name: String
	## For an act that starts or succeeds: whom it began on, if that entity is still there. For a
	## call: the caller's target.
	var target_id: int:
		set(given):
			target_id = given
			_given |= 1 << 4
	## The tick in which it happened, or 0 for the tick of the frame that holds it.
	var tick: int
	## Never set by the server. After events were lost, a client library makes up an ACT_HALTED for
	## each act that is no longer under way, and an ACT_STARTED for each that is new to it.
	var inferred: bool
	## The cell that an act with [code]at[/code] is aimed at, when it starts or succeeds. A player's
	## token gets none by default.
	var at: PbCell

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"kind", ProwlField.Type.ENUM),
			ProwlField.new(3, &"cell", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(4, &"name", ProwlField.Type.STRING),
			ProwlField.new(5, &"target_id", ProwlField.Type.UINT64).as_optional(),
			ProwlField.new(6, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(7, &"inferred", ProwlField.Type.BOOL),
			ProwlField.new(40, &"at", ProwlField.Type.MESSAGE, PbCell),
		]


## Some ticks in a row.
class PbTickRange:
	extends ProwlMessage
	## The first of them.
	var first: int
	## The last of them, which may be the first.
	var last: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"first", ProwlField.Type.UINT64),
			ProwlField.new(2, &"last", ProwlField.Type.UINT64),
		]


## When the timer ran a tick, in microseconds since 1970 by the server's clock. The simulation never
## sees these, and the hash leaves them out.
class PbTiming:
	extends ProwlMessage
	## When it should have begun.
	var due_us: int
	## When it began.
	var started_us: int
	## When its frame was ready for subscribers.
	var published_us: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"due_us", ProwlField.Type.INT64),
			ProwlField.new(2, &"started_us", ProwlField.Type.INT64),
			ProwlField.new(3, &"published_us", ProwlField.Type.INT64),
		]


## An edit, and the revision that it made.
class PbAppliedEdit:
	extends ProwlMessage
	## Skip the edit if your copy of the grid already has this revision.
	var revision: int
	## The changes.
	var edit: PbGridEdit

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"revision", ProwlField.Type.UINT64),
			ProwlField.new(2, &"edit", ProwlField.Type.MESSAGE, PbGridEdit),
		]


## One tick of a world, or of the part of it in a subscriber's area. Apply the fields in their order
## here. A keyframe may also hold inputs that arrived since its tick, and the next delta repeats
## them. So ignore an id in [code]left[/code] that you do not have, and let [code]entered[/code]
## replace one that you do. A frame past about 1 MiB comes in parts. Each repeats the fields up to
## [code]more[/code] and continues the lists. Apply the frame once its last part is in.
class PbFrame:
	extends ProwlMessage
	## Names one unbroken history of the world. It is opaque, and never repeats.
	var epoch: String
	## The tick, from 1. A keyframe of a world that has not ticked has 0.
	var tick: int
	## If set, drop all that you hold: [code]grid[/code] and [code]entered[/code] are all that there
	## is.
	var keyframe: int
	## Of the whole simulation's state at the end of the tick. Equal seeds and inputs give equal
	## hashes.
	var hash: int
	## The grid's revision once this frame is applied.
	var revision: int
	## How many of the world's inputs this frame includes. If an Outcome has more, then this frame
	## was made before that batch applied, and its moves may be stale.
	var accepted_inputs: int
	## For a subscriber with an area: the cells that this frame covers, cut to their level. If it
	## covers none, the width and height are 0.
	var area: PbRect
	## In a delta that the timer ran.
	var timing: PbTiming
	## In a keyframe: the ticks whose events this subscriber has not had, and cannot have any more.
	var lost_events: PbTickRange
	## A digest of the world's places, or 0 if it has none. When it is not the [code]version[/code]
	## that ListPlaces gave you, they have been edited: list them again.
	var places_version: int
	## Whether another part of this frame follows.
	var more: bool
	## In a keyframe, the whole grid.
	var grid: PbGrid
	## In a delta, the edits since the tick before, anywhere on the grid.
	var edits: Array[PbAppliedEdit]
	## The entities that are gone from the world.
	var left: PackedInt64Array
	## The entities that are still in the world, but no longer in the area.
	var out_of_area: PackedInt64Array
	## The entities that are new to the world or to the area, as they stand at the end of the tick.
	var entered: Array[PbEntity]
	## The other entities' moves, at most one each.
	var moves: PbMoves
	## The words of [code]decisions[/code], each sent once. A key holds for this frame alone, in all
	## its parts.
	var labels: Dictionary[int, PbLabel]
	## The other entities' changed decisions.
	var decisions: Array[PbDecisionChange]
	## The other entities whose size, facing, look, faction, tags or [code]hidden[/code] an input
	## has changed, or that have turned to an act's aim, as they stand at the end of the tick. Take
	## those six fields. Their moves and decisions are above.
	var updated: Array[PbEntity]
	## The entities whose move ended in this tick, with no other begun.
	var stopped: PackedInt64Array
	## What happened, in order for each entity. A keyframe has the events of all the ticks that the
	## subscriber skipped, oldest first, but for those in [code]lost_events[/code].
	var events: Array[PbEvent]
	## In a keyframe: the ACT_STARTED event of each act that is under way at the end of its tick.
	var acts: Array[PbEvent]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"epoch", ProwlField.Type.STRING),
			ProwlField.new(2, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(3, &"keyframe", ProwlField.Type.ENUM),
			ProwlField.new(4, &"hash", ProwlField.Type.FIXED64),
			ProwlField.new(5, &"revision", ProwlField.Type.UINT64),
			ProwlField.new(16, &"accepted_inputs", ProwlField.Type.UINT64),
			ProwlField.new(17, &"area", ProwlField.Type.MESSAGE, PbRect),
			ProwlField.new(18, &"timing", ProwlField.Type.MESSAGE, PbTiming),
			ProwlField.new(20, &"lost_events", ProwlField.Type.MESSAGE, PbTickRange),
			ProwlField.new(60, &"places_version", ProwlField.Type.FIXED64),
			ProwlField.new(6, &"more", ProwlField.Type.BOOL),
			ProwlField.new(7, &"grid", ProwlField.Type.MESSAGE, PbGrid),
			ProwlField.new(8, &"edits", ProwlField.Type.MESSAGE, PbAppliedEdit).as_list(),
			ProwlField.new(9, &"left", ProwlField.Type.UINT64).as_list(),
			ProwlField.new(19, &"out_of_area", ProwlField.Type.UINT64).as_list(),
			ProwlField.new(10, &"entered", ProwlField.Type.MESSAGE, PbEntity).as_list(),
			ProwlField.new(11, &"moves", ProwlField.Type.MESSAGE, PbMoves),
			ProwlField.new(13, &"labels", ProwlField.Type.MESSAGE, PbFrameLabelsEntry).as_map(),
			ProwlField.new(12, &"decisions", ProwlField.Type.MESSAGE, PbDecisionChange).as_list(),
			ProwlField.new(50, &"updated", ProwlField.Type.MESSAGE, PbEntity).as_list(),
			ProwlField.new(14, &"stopped", ProwlField.Type.UINT64).as_list(),
			ProwlField.new(15, &"events", ProwlField.Type.MESSAGE, PbEvent).as_list(),
			ProwlField.new(21, &"acts", ProwlField.Type.MESSAGE, PbEvent).as_list(),
		]


class PbFrameLabelsEntry:
	extends ProwlMessage
	var key: int
	var value: PbLabel

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"key", ProwlField.Type.UINT32),
			ProwlField.new(2, &"value", ProwlField.Type.MESSAGE, PbLabel),
		]


## An area that goes where an entity goes.
class PbAround:
	extends ProwlMessage
	## While this entity is not in the world, the area stays where it last was, or is empty if it
	## has not been anywhere. It follows again when the entity is back.
	var entity_id: int
	## The area is the rectangle round all cells within this many steps: on square cells, a square
	## of side 2 * radius + 1. At most 131,072.
	var radius: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"entity_id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"radius", ProwlField.Type.UINT32),
		]


## The part of a world that a subscriber follows. An entity is in it if its [code]cell[/code] is.
class PbArea:
	extends ProwlMessage
	## These cells. They may run off their level.
	var rect: PbRect
	## Those near an entity, on whichever level it is.
	var around: PbAround

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"rect", ProwlField.Type.MESSAGE, PbRect).one_of("shape"),
			ProwlField.new(2, &"around", ProwlField.Type.MESSAGE, PbAround).one_of("shape"),
		]


## The last frame that a subscriber applied.
class PbResumePoint:
	extends ProwlMessage
	## That frame's epoch.
	var epoch: String
	## That frame's tick.
	var tick: int
	## That frame's area, if it had one.
	var area: PbRect

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"epoch", ProwlField.Type.STRING),
			ProwlField.new(2, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(3, &"area", ProwlField.Type.MESSAGE, PbRect),
		]


## Starts a subscription.
class PbSubscribeRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## Go on with the delta after this one. If that cannot be done, a keyframe says why.
	var resume: PbResumePoint
	## Leave the grid and its edits out of the frames.
	var omit_grid: bool
	## Follow only the entities here. Without one, it is the whole world, and cannot be changed.
	var area: PbArea

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"resume", ProwlField.Type.MESSAGE, PbResumePoint),
			ProwlField.new(3, &"omit_grid", ProwlField.Type.BOOL),
			ProwlField.new(4, &"area", ProwlField.Type.MESSAGE, PbArea),
		]


## One message of a subscription.
class PbSubscribeResponse:
	extends ProwlMessage
	## A frame, or a part of one.
	var frame: PbFrame
	## The first message of a subscription with an area: its name for MoveAreas, until the stream
	## ends. It cannot be guessed, and whoever has it can move the area.
	var subscription_id: String:
		set(given):
			subscription_id = given
			_given |= 1 << 1

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"frame", ProwlField.Type.MESSAGE, PbFrame).one_of("kind"),
			ProwlField.new(2, &"subscription_id", ProwlField.Type.STRING).one_of("kind"),
		]


## A new area for one subscription.
class PbAreaMove:
	extends ProwlMessage
	## From the subscription's first message.
	var subscription_id: String
	## In place of the one that it has.
	var area: PbArea

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"subscription_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"area", ProwlField.Type.MESSAGE, PbArea),
		]


## Moves areas. Each holds from the next frame that is made for its subscriber, which is a delta
## like any other; so in a world that is not ticking, nothing is sent yet.
class PbMoveAreasRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## At most 100,000. A bad one fails alone.
	var moves: Array[PbAreaMove]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"moves", ProwlField.Type.MESSAGE, PbAreaMove).as_list(),
		]


## The areas were moved.
class PbMoveAreasResponse:
	extends ProwlMessage
	## The moves that were refused.
	var rejections: Array[PbRejection]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"rejections", ProwlField.Type.MESSAGE, PbRejection).as_list(),
		]


## Runs one tick, or several.
class PbStepRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## The first tick to run: the world's plus one, or 0 for whichever is next. Repeating the latest
	## step, by its tick, returns the same reply and runs nothing; with other inputs it is refused.
	var tick: int
	## Applied before the first tick. At most 100,000.
	var inputs: Array[PbInput]
	## If the frame has [code]more[/code], repeat the step, by its tick, for part 1, 2 and so on.
	var part: int
	## How many ticks to run. 0 is the same as 1. At most 1,000; and if it is more than 1, this
	## times the number of the world's entities is at most 10,000,000.
	var ticks: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(3, &"inputs", ProwlField.Type.MESSAGE, PbInput).as_list(),
			ProwlField.new(4, &"part", ProwlField.Type.UINT32),
			ProwlField.new(50, &"ticks", ProwlField.Type.UINT32),
		]


## The ticks that were run.
class PbStepResponse:
	extends ProwlMessage
	## What came of the inputs.
	var outcome: PbOutcome
	## The delta of the last tick, or a part of it. If the deltas before it are too large for a
	## reply, or a restart has lost them, it is a KEYFRAME_BEHIND with the events of all the step's
	## ticks.
	var frame: PbFrame
	## In part 0 of a step of several ticks: the deltas before [code]frame[/code], oldest first.
	## Apply them first.
	var earlier_frames: Array[PbFrame]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"outcome", ProwlField.Type.MESSAGE, PbOutcome),
			ProwlField.new(2, &"frame", ProwlField.Type.MESSAGE, PbFrame),
			ProwlField.new(50, &"earlier_frames", ProwlField.Type.MESSAGE, PbFrame).as_list(),
		]


## Inputs on a Drive stream.
class PbInputBatch:
	extends ProwlMessage
	## At most 100,000.
	var inputs: Array[PbInput]
	## As in SendInputsRequest.
	var request_id: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"inputs", ProwlField.Type.MESSAGE, PbInput).as_list(),
			ProwlField.new(2, &"request_id", ProwlField.Type.STRING),
		]


## A step on a Drive stream.
class PbStepBatch:
	extends ProwlMessage
	## As in StepRequest.
	var tick: int
	## Applied before the first tick. At most 100,000.
	var inputs: Array[PbInput]
	## As in StepRequest. The step gets one outcome, after the frame of its last tick.
	var ticks: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(2, &"inputs", ProwlField.Type.MESSAGE, PbInput).as_list(),
			ProwlField.new(50, &"ticks", ProwlField.Type.UINT32),
		]


## What a game server sends. A request that fails as a whole ends the stream with its status, and
## none after it applies. Closing this side ends the stream once every outcome is sent.
class PbDriveRequest:
	extends ProwlMessage
	## The first request, and only the first.
	var subscribe: PbSubscribeRequest
	## Apply inputs now.
	var inputs: PbInputBatch
	## Apply inputs and run a tick.
	var step: PbStepBatch
	## Move the area that [code]subscribe[/code] gave, as MoveAreas does. It gets no outcome.
	var move_area: PbArea

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(
				1,
				&"subscribe",
				ProwlField.Type.MESSAGE,
				PbSubscribeRequest,
			).one_of("kind"),
			ProwlField.new(2, &"inputs", ProwlField.Type.MESSAGE, PbInputBatch).one_of("kind"),
			ProwlField.new(3, &"step", ProwlField.Type.MESSAGE, PbStepBatch).one_of("kind"),
			ProwlField.new(4, &"move_area", ProwlField.Type.MESSAGE, PbArea).one_of("kind"),
		]


## What a game server receives.
class PbDriveResponse:
	extends ProwlMessage
	## A frame, or a part of one.
	var frame: PbFrame
	## The answer to the oldest batch or step that has none yet.
	var outcome: PbOutcome

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"frame", ProwlField.Type.MESSAGE, PbFrame).one_of("kind"),
			ProwlField.new(2, &"outcome", ProwlField.Type.MESSAGE, PbOutcome).one_of("kind"),
		]


## How a grid's cells connect. It is fixed for the life of a world.
class PbGeometry:
	extends ProwlMessage
	## The shape of the cells.
	var topology: int
	## For staggered and hex topologies only.
	var stagger: int
	## When a diagonal step is legal.
	var diagonal: int
	## The length of a diagonal step, from 1 to 2. The default is the square root of 2.
	var diagonal_cost: float:
		set(given):
			diagonal_cost = given
			_given |= 1 << 3

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"topology", ProwlField.Type.ENUM),
			ProwlField.new(2, &"stagger", ProwlField.Type.ENUM),
			ProwlField.new(3, &"diagonal", ProwlField.Type.ENUM),
			ProwlField.new(4, &"diagonal_cost", ProwlField.Type.DOUBLE).as_optional(),
		]


## A kind of ground.
class PbTerrain:
	extends ProwlMessage
	## Unique in its grid.
	var name: String
	## A step costs its length times this, for the cell entered. From 0.01 to 255; the default is 1.
	var cost: float:
		set(given):
			cost = given
			_given |= 1 << 1
	## Whether it stops feet.
	var blocks_movement: bool
	## Whether it stops sight.
	var blocks_sight: bool
	## The name of the terrain that this is a variant of, as [code]mud[/code] is for
	## [code]mud4[/code]. A mover's [code]terrains[/code] and a brain's [code]on()[/code] then match
	## it by that name too. Map readers set it.
	var variant_of: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"cost", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(3, &"blocks_movement", ProwlField.Type.BOOL),
			ProwlField.new(4, &"blocks_sight", ProwlField.Type.BOOL),
			ProwlField.new(5, &"variant_of", ProwlField.Type.STRING),
		]


## The edge between two neighbouring cells.
class PbEdge:
	extends ProwlMessage
	## The cell on one side.
	var from: PbCell
	## The cell on the other side.
	var to: PbCell
	## What it lets through.
	var kind: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"from", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(2, &"to", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(3, &"kind", ProwlField.Type.ENUM),
		]


## A door, a stair or a teleporter: one step between any two cells, for whoever can stand on both.
class PbLink:
	extends ProwlMessage
	## Unique in its grid.
	var name: String
	## One end.
	var from: PbCell
	## The other end.
	var to: PbCell
	## Of the whole step, whatever the terrain. From 0.01 to 10,000; the default is 1.
	var cost: float:
		set(given):
			cost = given
			_given |= 1 << 3
	## Whether it leads only from [code]from[/code] to [code]to[/code].
	var one_way: bool
	## Whether it can be taken. The default is true.
	var enabled: bool:
		set(given):
			enabled = given
			_given |= 1 << 5
	## If it has any of these or of [code]factions[/code], it is only for those with one of the
	## tags, or of one of the factions. At most 16 of both together.
	var tags: PackedStringArray
	## See [code]tags[/code].
	var factions: PackedStringArray

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"from", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(3, &"to", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(4, &"cost", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(5, &"one_way", ProwlField.Type.BOOL),
			ProwlField.new(6, &"enabled", ProwlField.Type.BOOL).as_optional(),
			ProwlField.new(50, &"tags", ProwlField.Type.STRING).as_list(),
			ProwlField.new(51, &"factions", ProwlField.Type.STRING).as_list(),
		]


## Opens or shuts a link.
class PbLinkSwitch:
	extends ProwlMessage
	## The link's name.
	var name: String
	## Whether it can be taken.
	var enabled: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"enabled", ProwlField.Type.BOOL),
		]


## A custom property of a place, as the map editor has it.
class PbPlaceProperty:
	extends ProwlMessage
	## A member of a class is named after its property, as in [code]item.price[/code].
	var name: String
	## As text, whatever its type in the editor. The items of a list have commas between them.
	var value: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"value", ProwlField.Type.STRING),
		]


## Something that the map's author named. Spawns, goals and brains can refer to it by that name.
class PbPlace:
	extends ProwlMessage
	## Several places may share one; [code]gate#2[/code] then means the second, and
	## [code]cellar/gate[/code] those on the level [code]cellar[/code].
	var name: String
	## Its class in the map editor, if any.
	var type: String
	## What it was drawn as.
	var kind: int
	## A point's cell, a route's waypoints, or a region's most central cell. A region that is added
	## may leave it out.
	var points: PbCells
	## The cells that it covers, without overlap. A point or a route that is added may leave it out.
	var area: Array[PbRect]
	## At most 64, each with its own name. A player's token gets none, unless it sees all.
	var properties: Array[PbPlaceProperty]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"type", ProwlField.Type.STRING),
			ProwlField.new(3, &"kind", ProwlField.Type.ENUM),
			ProwlField.new(4, &"points", ProwlField.Type.MESSAGE, PbCells),
			ProwlField.new(5, &"area", ProwlField.Type.MESSAGE, PbRect).as_list(),
			ProwlField.new(6, &"properties", ProwlField.Type.MESSAGE, PbPlaceProperty).as_list(),
		]


## Changes a world's places: all or none, in the order of these fields. It is refused if a loaded
## brain names a place that would be gone, or that would no longer be the only one of its name.
class PbPlacesEdit:
	extends ProwlMessage
	## Names of places to take away. Each stands for all that have it, as in a goal.
	var remove: PackedStringArray
	## Places to add at the end of the list. To move a place, remove and add it in one edit.
	var add: Array[PbPlace]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"remove", ProwlField.Type.STRING).as_list(),
			ProwlField.new(2, &"add", ProwlField.Type.MESSAGE, PbPlace).as_list(),
		]


## One of the maps of a world that has several, such as a floor of a house. Links join levels.
## Sight, sound, ranges and areas of interest stay on one.
class PbLevel:
	extends ProwlMessage
	## Unique in its world.
	var name: String
	## Its cells, in its own coordinates. [code]bounds.z[/code] is its number, which is its place in
	## the list; a request may leave that out.
	var bounds: PbRect

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"bounds", ProwlField.Type.MESSAGE, PbRect),
		]


## A map as raw cells. A large one is sent in parts: [code]cells[/code] and the lists then continue
## from part to part, and the other fields are in the first.
class PbGrid:
	extends ProwlMessage
	## The cells that exist: at most 16,777,216, and 65,536 on a side. With [code]levels[/code], the
	## server sends those of level 0, and a request may leave this out.
	var bounds: PbRect
	## How they connect.
	var geometry: PbGeometry
	## At most 256. If there are none: 0 floor, 1 wall, 2 water, and 3 to 10 floor2 to floor9.
	var terrains: Array[PbTerrain]
	## One byte per cell, row by row: an index into [code]terrains[/code]. With [code]levels[/code],
	## the cells of each in turn.
	var cells: PackedByteArray
	## The edges that are not open.
	var edges: Array[PbEdge]
	## At most 10,000.
	var links: Array[PbLink]
	## Empty for a world of one level. At most 1,024. They share the geometry, and at most 255
	## terrains.
	var levels: Array[PbLevel]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"bounds", ProwlField.Type.MESSAGE, PbRect),
			ProwlField.new(2, &"geometry", ProwlField.Type.MESSAGE, PbGeometry),
			ProwlField.new(3, &"terrains", ProwlField.Type.MESSAGE, PbTerrain).as_list(),
			ProwlField.new(4, &"cells", ProwlField.Type.BYTES),
			ProwlField.new(5, &"edges", ProwlField.Type.MESSAGE, PbEdge).as_list(),
			ProwlField.new(6, &"links", ProwlField.Type.MESSAGE, PbLink).as_list(),
			ProwlField.new(60, &"levels", ProwlField.Type.MESSAGE, PbLevel).as_list(),
		]


## Names the map that is one level of a world.
class PbLevelFile:
	extends ProwlMessage
	## The level's name, by which warps lead to it. The default is the file's, without folder or
	## ending.
	var name: String
	## The name of one of the request's [code]files[/code]. If that has several levels and
	## [code]level[/code] chooses none, all are taken, with their own names.
	var file: String
	## As in MapFiles, and in place of those there.
	var collision: PackedStringArray
	## As in MapFiles.
	var level: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"file", ProwlField.Type.STRING),
			ProwlField.new(3, &"collision", ProwlField.Type.STRING).as_list(),
			ProwlField.new(4, &"level", ProwlField.Type.STRING),
		]


## A map as the files that a game already has.
class PbMapFiles:
	extends ProwlMessage
	## The map, then any files that it refers to. With [code]levels[/code], the files of all of them
	## in any order.
	var files: Array[PbFile]
	## Each field that is set overrides the file.
	var geometry: PbGeometry
	## What blocks, in terms such as [code]layer:Walls[/code]. With none, the server finds out from
	## the map.
	var collision: PackedStringArray
	## Links to add to the map.
	var links: Array[PbLink]
	## For a file with several levels, such as an LDtk project: the name of the only one to load.
	## With none, the world has them all.
	var level: String
	## Which properties make an object a warp, as in [code]map=to,x=tx,y=ty[/code]. With none, the
	## usual names do.
	var warp: String
	## For a world that is made of several maps: level 0, level 1, and so on.
	var levels: Array[PbLevelFile]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"files", ProwlField.Type.MESSAGE, PbFile).as_list(),
			ProwlField.new(2, &"geometry", ProwlField.Type.MESSAGE, PbGeometry),
			ProwlField.new(3, &"collision", ProwlField.Type.STRING).as_list(),
			ProwlField.new(4, &"links", ProwlField.Type.MESSAGE, PbLink).as_list(),
			ProwlField.new(5, &"level", ProwlField.Type.STRING),
			ProwlField.new(6, &"warp", ProwlField.Type.STRING),
			ProwlField.new(60, &"levels", ProwlField.Type.MESSAGE, PbLevelFile).as_list(),
		]


## Sets a block of cells to one terrain.
class PbPaint:
	extends ProwlMessage
	## The cells, all on the map.
	var area: PbRect
	## The terrain's name.
	var terrain: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"area", ProwlField.Type.MESSAGE, PbRect),
			ProwlField.new(2, &"terrain", ProwlField.Type.STRING),
		]


## Changes that make one new revision of a grid: all or none, in the order of these fields, and at
## most 10,000 together. An NPC whose cell becomes blocked is put on the nearest free one.
class PbGridEdit:
	extends ProwlMessage
	## Each replaces the terrain of its name, or is added.
	var terrains: Array[PbTerrain]
	## Later paints cover earlier ones.
	var paints: Array[PbPaint]
	## Each replaces what was between its two cells.
	var edges: Array[PbEdge]
	## Each replaces the link of its name, or is added.
	var links: Array[PbLink]
	## The names of links to take away.
	var remove_links: PackedStringArray
	## Links to open or shut.
	var switch_links: Array[PbLinkSwitch]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"terrains", ProwlField.Type.MESSAGE, PbTerrain).as_list(),
			ProwlField.new(2, &"paints", ProwlField.Type.MESSAGE, PbPaint).as_list(),
			ProwlField.new(3, &"edges", ProwlField.Type.MESSAGE, PbEdge).as_list(),
			ProwlField.new(4, &"links", ProwlField.Type.MESSAGE, PbLink).as_list(),
			ProwlField.new(5, &"remove_links", ProwlField.Type.STRING).as_list(),
			ProwlField.new(6, &"switch_links", ProwlField.Type.MESSAGE, PbLinkSwitch).as_list(),
		]


## What a terrain is to one mover, in place of what the grid says.
class PbMoverTerrain:
	extends ProwlMessage
	## The terrain's name. It also covers those of its variants that have no entry of their own.
	var name: String
	## From 0.01 to 255; the default is 1.
	var cost: float:
		set(given):
			cost = given
			_given |= 1 << 1
	## Whether it stops this mover. A terrain that is listed without this is open, water included.
	var blocks_movement: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"cost", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(3, &"blocks_movement", ProwlField.Type.BOOL),
		]


## Who is going: by default, one cell of feet.
class PbMover:
	extends ProwlMessage
	## Its own view of some terrains.
	var terrains: Array[PbMoverTerrain]
	## From 1 to 16: N by N cells anchored top left, or on hexagons all cells within N-1 steps.
	var size: int:
		set(given):
			size = given
			_given |= 1 << 1
	## In a query: the tags by which it may take limited links. At most 64. An entity goes by its
	## own tags and faction, so its mover has neither.
	var tags: PackedStringArray
	## In a query: the faction by which it may take limited links.
	var faction: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"terrains", ProwlField.Type.MESSAGE, PbMoverTerrain).as_list(),
			ProwlField.new(2, &"size", ProwlField.Type.UINT32).as_optional(),
			ProwlField.new(50, &"tags", ProwlField.Type.STRING).as_list(),
			ProwlField.new(51, &"faction", ProwlField.Type.STRING),
		]


## Where a mover can get to.
class PbReachQuery:
	extends ProwlMessage
	## Where it stands. From a blocked cell it reaches nothing, unless [code]escape[/code] is set.
	var start: PbCell
	## The most that it may spend.
	var max_cost: float:
		set(given):
			max_cost = given
			_given |= 1 << 1
	## Who is going.
	var mover: PbMover
	## As for a path.
	var avoid: Array[PbAvoid]
	## Step out of a blocked start.
	var escape: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"start", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(2, &"max_cost", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(3, &"mover", ProwlField.Type.MESSAGE, PbMover),
			ProwlField.new(4, &"avoid", ProwlField.Type.MESSAGE, PbAvoid).as_list(),
			ProwlField.new(5, &"escape", ProwlField.Type.BOOL),
		]


## One cell that a mover can get to, each with the same chance.
class PbRandomCellQuery:
	extends ProwlMessage
	## The cells to draw from, however many.
	var within: PbReachQuery
	## The same seed draws the same cell.
	var seed: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"within", ProwlField.Type.MESSAGE, PbReachQuery),
			ProwlField.new(2, &"seed", ProwlField.Type.UINT64),
		]


## The way to the cheapest goal from every cell of a window: a distance field and a flow field.
class PbFieldQuery:
	extends ProwlMessage
	## As for a path.
	var goals: Array[PbGoal]
	## At most 160,000 cells; the default is the whole map, or the level of the first goal. The ways
	## may leave it.
	var window: PbRect
	## Dearer ways count as none.
	var max_cost: float:
		set(given):
			max_cost = given
			_given |= 1 << 2
	## Who is going.
	var mover: PbMover
	## As for a path.
	var avoid: Array[PbAvoid]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"goals", ProwlField.Type.MESSAGE, PbGoal).as_list(),
			ProwlField.new(2, &"window", ProwlField.Type.MESSAGE, PbRect),
			ProwlField.new(3, &"max_cost", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(4, &"mover", ProwlField.Type.MESSAGE, PbMover),
			ProwlField.new(5, &"avoid", ProwlField.Type.MESSAGE, PbAvoid).as_list(),
		]


## The nearest cell where a mover can stand, in a straight line and through any wall.
class PbNearestOpenQuery:
	extends ProwlMessage
	## The cell to be near.
	var cell: PbCell
	## Who is to stand there.
	var mover: PbMover
	## As for a path.
	var avoid: Array[PbAvoid]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"cell", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(2, &"mover", ProwlField.Type.MESSAGE, PbMover),
			ProwlField.new(3, &"avoid", ProwlField.Type.MESSAGE, PbAvoid).as_list(),
		]


## Whether two cells see each other. A sees B exactly when B sees A.
class PbLineOfSightQuery:
	extends ProwlMessage
	## One cell.
	var from: PbCell
	## The other.
	var to: PbCell

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"from", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(2, &"to", ProwlField.Type.MESSAGE, PbCell),
		]


## The cells to which one has a line of sight.
class PbFieldOfViewQuery:
	extends ProwlMessage
	## Where the viewer stands.
	var from: PbCell
	## How far it sees, in steps, up to 128.
	var range: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"from", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(2, &"range", ProwlField.Type.UINT32),
		]


## A question about the grid whose answer is not a path.
class PbGridQuery:
	extends ProwlMessage
	## The area within a cost.
	var reachable: PbReachQuery
	## A random reachable cell.
	var random_cell: PbRandomCellQuery
	## A distance and flow field.
	var field: PbFieldQuery
	## The nearest open cell.
	var nearest_open: PbNearestOpenQuery
	## A line of sight.
	var line_of_sight: PbLineOfSightQuery
	## A field of view.
	var field_of_view: PbFieldOfViewQuery

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"reachable", ProwlField.Type.MESSAGE, PbReachQuery).one_of("kind"),
			ProwlField.new(
				2,
				&"random_cell",
				ProwlField.Type.MESSAGE,
				PbRandomCellQuery,
			).one_of("kind"),
			ProwlField.new(3, &"field", ProwlField.Type.MESSAGE, PbFieldQuery).one_of("kind"),
			ProwlField.new(
				4,
				&"nearest_open",
				ProwlField.Type.MESSAGE,
				PbNearestOpenQuery,
			).one_of("kind"),
			ProwlField.new(
				5,
				&"line_of_sight",
				ProwlField.Type.MESSAGE,
				PbLineOfSightQuery,
			).one_of("kind"),
			ProwlField.new(
				6,
				&"field_of_view",
				ProwlField.Type.MESSAGE,
				PbFieldOfViewQuery,
			).one_of("kind"),
		]


## The cells that can be reached.
class PbReachableArea:
	extends ProwlMessage
	## Cheapest first.
	var cells: PbCells
	## The cost of reaching each.
	var costs: PackedFloat64Array
	## Whether there are more than these 100,000.
	var truncated: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"cells", ProwlField.Type.MESSAGE, PbCells),
			ProwlField.new(2, &"costs", ProwlField.Type.DOUBLE).as_list(),
			ProwlField.new(3, &"truncated", ProwlField.Type.BOOL),
		]


## A cell that was looked for.
class PbFoundCell:
	extends ProwlMessage
	## Absent if there is none.
	var cell: PbCell
	## For a random cell, the cost of reaching it.
	var cost: float

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"cell", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(2, &"cost", ProwlField.Type.DOUBLE),
		]


## A value for each cell of a window, row by row.
class PbField:
	extends ProwlMessage
	## The cells that it covers.
	var window: PbRect
	## The cost to the cheapest goal, or infinity if there is no way.
	var costs: PackedFloat64Array
	## The first step of that way. At a goal, or with no way, it is the cell itself.
	var next: PbCells

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"window", ProwlField.Type.MESSAGE, PbRect),
			ProwlField.new(2, &"costs", ProwlField.Type.DOUBLE).as_list(),
			ProwlField.new(3, &"next", ProwlField.Type.MESSAGE, PbCells),
		]


## The answer to one query of a batch.
class PbGridResult:
	extends ProwlMessage
	## The area within the cost.
	var reachable: PbReachableArea
	## The cell that was drawn.
	var random_cell: PbFoundCell
	## The field.
	var field: PbField
	## The nearest open cell.
	var nearest_open: PbFoundCell
	## Whether the cells see each other.
	var line_of_sight: bool:
		set(given):
			line_of_sight = given
			_given |= 1 << 4
	## The cells that are seen, row by row.
	var field_of_view: PbCells
	## The query was malformed or past a limit.
	var error: PbError

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(
				1,
				&"reachable",
				ProwlField.Type.MESSAGE,
				PbReachableArea,
			).one_of("result"),
			ProwlField.new(
				2,
				&"random_cell",
				ProwlField.Type.MESSAGE,
				PbFoundCell,
			).one_of("result"),
			ProwlField.new(3, &"field", ProwlField.Type.MESSAGE, PbField).one_of("result"),
			ProwlField.new(
				4,
				&"nearest_open",
				ProwlField.Type.MESSAGE,
				PbFoundCell,
			).one_of("result"),
			ProwlField.new(5, &"line_of_sight", ProwlField.Type.BOOL).one_of("result"),
			ProwlField.new(6, &"field_of_view", ProwlField.Type.MESSAGE, PbCells).one_of("result"),
			ProwlField.new(7, &"error", ProwlField.Type.MESSAGE, PbError).one_of("result"),
		]


## Adds an entity.
class PbSpawn:
	extends ProwlMessage
	## Any number that the world is not using.
	var id: int
	## Who moves it.
	var kind: int
	## An open cell. For an NPC it must also be free.
	var cell: PbCell
	## A place of the map, by name. An NPC takes the nearest free cell if that one is taken.
	var place: String:
		set(given):
			place = given
			_given |= 1 << 3
	## An exact position. A world of tiles takes the cell that holds it.
	var position: PbPoint
	## Any free cell of these, at random. It is refused if there is none.
	var within: PbRect
	## Any free cell of the places of this name, at random.
	var within_place: String:
		set(given):
			within_place = given
			_given |= 1 << 6
	## The name of a brain that the world has. Required for an NPC; a player or an object has none.
	var brain: String
	## Cells per second on terrain of cost 1. The default is the brain's, or else 5. However fast,
	## an entity takes at most one step in a tick.
	var speed: float:
		set(given):
			speed = given
			_given |= 1 << 8
	## Waypoints. A player walks them in a loop; an NPC does when its brain says
	## [code]patrol[/code].
	var route: Array[PbCell]
	## A route of the map, by name, in place of [code]route[/code].
	var route_place: String
	## Values for its brain's parameters, and first values for its variables, by name.
	var parameters: Dictionary[String, PbValue]
	## Its side. The default is its brain's, or else [code]players[/code].
	var faction: String
	## On the game's own scale. The default is 1.
	var health: float:
		set(given):
			health = given
			_given |= 1 << 13
	## The way that it looks until it first moves.
	var facing: int
	## Its size, and its own view of terrains.
	var mover: PbMover
	## In a continuous world: the radius of its body, in cells.
	var radius: float:
		set(given):
			radius = given
			_given |= 1 << 16
	## In a continuous world: how fast it can turn, in degrees per second.
	var turn_rate: float:
		set(given):
			turn_rate = given
			_given |= 1 << 17
	## What brains test with [code]has(TAG)[/code], in any case. At most 32.
	var tags: PackedStringArray
	## Numbers that brains read by name, as in [code]it.wood[/code]. At most 32.
	var facts: Dictionary[String, float]
	## For clients alone, such as the name of a sprite. At most 128 bytes of printable text.
	var look: String
	## Whether it is unseen by players' tokens, and by NPCs that lack [code]sees_hidden[/code].
	var hidden: bool
	## How many NPCs can claim it at once, up to 65,535. The default is 1.
	var slots: int:
		set(given):
			slots = given
			_given |= 1 << 22
	## Of an object: whether it keeps NPCs out of its cells, as a player does. An object may also
	## stand on a blocked cell.
	var solid: bool
	## If [code]cell[/code] or [code]position[/code] is blocked or taken, take the nearest free cell
	## of that level.
	var nearest: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"kind", ProwlField.Type.ENUM),
			ProwlField.new(3, &"cell", ProwlField.Type.MESSAGE, PbCell).one_of("at"),
			ProwlField.new(7, &"place", ProwlField.Type.STRING).one_of("at"),
			ProwlField.new(9, &"position", ProwlField.Type.MESSAGE, PbPoint).one_of("at"),
			ProwlField.new(60, &"within", ProwlField.Type.MESSAGE, PbRect).one_of("at"),
			ProwlField.new(61, &"within_place", ProwlField.Type.STRING).one_of("at"),
			ProwlField.new(4, &"brain", ProwlField.Type.STRING),
			ProwlField.new(5, &"speed", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(6, &"route", ProwlField.Type.MESSAGE, PbCell).as_list(),
			ProwlField.new(8, &"route_place", ProwlField.Type.STRING),
			ProwlField.new(
				10,
				&"parameters",
				ProwlField.Type.MESSAGE,
				PbSpawnParametersEntry,
			).as_map(),
			ProwlField.new(11, &"faction", ProwlField.Type.STRING),
			ProwlField.new(12, &"health", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(13, &"facing", ProwlField.Type.ENUM),
			ProwlField.new(14, &"mover", ProwlField.Type.MESSAGE, PbMover),
			ProwlField.new(15, &"radius", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(16, &"turn_rate", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(40, &"tags", ProwlField.Type.STRING).as_list(),
			ProwlField.new(41, &"facts", ProwlField.Type.MESSAGE, PbSpawnFactsEntry).as_map(),
			ProwlField.new(42, &"look", ProwlField.Type.STRING),
			ProwlField.new(43, &"hidden", ProwlField.Type.BOOL),
			ProwlField.new(44, &"slots", ProwlField.Type.UINT32).as_optional(),
			ProwlField.new(45, &"solid", ProwlField.Type.BOOL),
			ProwlField.new(62, &"nearest", ProwlField.Type.BOOL),
		]


class PbSpawnParametersEntry:
	extends ProwlMessage
	var key: String
	var value: PbValue

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"key", ProwlField.Type.STRING),
			ProwlField.new(2, &"value", ProwlField.Type.MESSAGE, PbValue),
		]


class PbSpawnFactsEntry:
	extends ProwlMessage
	var key: String
	var value: float

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"key", ProwlField.Type.STRING),
			ProwlField.new(2, &"value", ProwlField.Type.DOUBLE),
		]


## Takes an entity out of the world.
class PbRemove:
	extends ProwlMessage
	## The entity.
	var id: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
		]


## Keeps a number of NPCs alive, or of objects, to which all that is said of its NPCs applies too.
## They come in the next tick, and each comes back some time after the game removes it. One that
## finds no free cell tries again every second, and counts among its world's
## [code]overdue_spawns[/code]. A world has at most 10,000 spawners.
class PbSpawner:
	extends ProwlMessage
	## It replaces the spawner of this name. The NPCs that it has made stay.
	var name: String
	## What each NPC is and where it starts, usually [code]within[/code] an area. Leave its
	## [code]id[/code] out.
	var spawn: PbSpawn
	## How many, from 1 to 100,000. The default is 1.
	var count: int:
		set(given):
			count = given
			_given |= 1 << 2
	## How many ticks one stays away. With 0 it is back in the next tick.
	var respawn_ticks: int
	## Its NPCs have the ids from this on, which no other spawner may have. Any entity with one of
	## those ids counts as alive.
	var first_id: int
	## If set, this stands for one spawner at each place of this [code]type[/code], named
	## [code]NAME#1[/code], [code]NAME#2[/code] and so on, with one run of ids. [code]spawn[/code]
	## then needs no cell or area. A place's own properties, such as [code]brain[/code],
	## [code]count[/code], [code]respawn[/code] and [code]tags[/code], come before the values here.
	var each: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"spawn", ProwlField.Type.MESSAGE, PbSpawn),
			ProwlField.new(3, &"count", ProwlField.Type.UINT32).as_optional(),
			ProwlField.new(4, &"respawn_ticks", ProwlField.Type.UINT32),
			ProwlField.new(5, &"first_id", ProwlField.Type.UINT64),
			ProwlField.new(6, &"each", ProwlField.Type.STRING),
		]


## Takes a spawner away, or all that one with [code]each[/code] made.
class PbRemoveSpawner:
	extends ProwlMessage
	## Its name.
	var name: String
	## Take its NPCs or objects out of the world too.
	var with_npcs: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"with_npcs", ProwlField.Type.BOOL),
		]


## Reports where a player is. Only a blocked cell, or one off the map, is refused.
class PbMovePlayer:
	extends ProwlMessage
	## The player, or an object.
	var id: int
	## As a cell.
	var cell: PbCell
	## As an exact position. A world of tiles takes the cell that holds it.
	var position: PbPoint
	## How many ticks clients should take to show the move.
	var ticks: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"cell", ProwlField.Type.MESSAGE, PbCell).one_of("to"),
			ProwlField.new(4, &"position", ProwlField.Type.MESSAGE, PbPoint).one_of("to"),
			ProwlField.new(3, &"ticks", ProwlField.Type.UINT32),
		]


## Gives an NPC another brain, from the next tick on.
class PbSetBrain:
	extends ProwlMessage
	## The NPC.
	var id: int
	## The name of a brain that the world has.
	var brain: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"brain", ProwlField.Type.STRING),
		]


## Sets variables or parameters of an NPC: all of these, or none.
class PbSetVariables:
	extends ProwlMessage
	## The NPC.
	var id: int
	## By the names that its brain declares.
	var values: Dictionary[String, PbValue]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(
				2,
				&"values",
				ProwlField.Type.MESSAGE,
				PbSetVariablesValuesEntry,
			).as_map(),
		]


class PbSetVariablesValuesEntry:
	extends ProwlMessage
	var key: String
	var value: PbValue

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"key", ProwlField.Type.STRING),
			ProwlField.new(2, &"value", ProwlField.Type.MESSAGE, PbValue),
		]


## Changes what an entity is: all of these, or none. A field that is left out stays as it is.
class PbSetTraits:
	extends ProwlMessage
	## An NPC, a player or an object.
	var id: int
	## Tags to give it. It can have 32.
	var add_tags: PackedStringArray
	## Tags to take away first. It need not have them.
	var remove_tags: PackedStringArray
	## Facts to add or replace. It can have 32.
	var facts: Dictionary[String, float]
	## Facts to take away first. Brains read a missing one as 0.
	var remove_facts: PackedStringArray
	## Its side. Empty gives it the one that it had before. An NPC forgets its target and its
	## threat. If it joins one of its brain's [code]enemies[/code], it spares them, and hunts the
	## side that it left.
	var faction: String:
		set(given):
			faction = given
			_given |= 1 << 5
	## Cells per second on terrain of cost 1. 0 gives it the speed that it was spawned with.
	var speed: float:
		set(given):
			speed = given
			_given |= 1 << 6
	## Its size, and its own view of terrains. If an NPC no longer fits, it is put on the nearest
	## free cell where it does.
	var mover: PbMover
	## The way that it looks until it next moves.
	var facing: int:
		set(given):
			facing = given
			_given |= 1 << 8
	## For clients alone. At most 128 bytes of printable text.
	var look: String:
		set(given):
			look = given
			_given |= 1 << 9
	## Whether it is unseen by players' tokens, and by NPCs that lack [code]sees_hidden[/code].
	var hidden: bool:
		set(given):
			hidden = given
			_given |= 1 << 10
	## How many NPCs can claim it at once, up to 65,535. Those that hold a claim keep it.
	var slots: int:
		set(given):
			slots = given
			_given |= 1 << 11

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"add_tags", ProwlField.Type.STRING).as_list(),
			ProwlField.new(3, &"remove_tags", ProwlField.Type.STRING).as_list(),
			ProwlField.new(4, &"facts", ProwlField.Type.MESSAGE, PbSetTraitsFactsEntry).as_map(),
			ProwlField.new(5, &"remove_facts", ProwlField.Type.STRING).as_list(),
			ProwlField.new(6, &"faction", ProwlField.Type.STRING).as_optional(),
			ProwlField.new(7, &"speed", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(8, &"mover", ProwlField.Type.MESSAGE, PbMover),
			ProwlField.new(9, &"facing", ProwlField.Type.ENUM).as_optional(),
			ProwlField.new(10, &"look", ProwlField.Type.STRING).as_optional(),
			ProwlField.new(11, &"hidden", ProwlField.Type.BOOL).as_optional(),
			ProwlField.new(12, &"slots", ProwlField.Type.UINT32).as_optional(),
		]


class PbSetTraitsFactsEntry:
	extends ProwlMessage
	var key: String
	var value: float

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"key", ProwlField.Type.STRING),
			ProwlField.new(2, &"value", ProwlField.Type.DOUBLE),
		]


## Sets variables that every brain can read, such as the time of day: all of these, or none. A brain
## declares those that it reads under [code]world[/code], and a value must suit every brain that
## declares it.
class PbSetWorldVariables:
	extends ProwlMessage
	## By name, in any case. A world keeps at most 256.
	var values: Dictionary[String, PbValue]
	## Names to unset first. Each brain then reads its own default.
	var unset: PackedStringArray

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(
				1,
				&"values",
				ProwlField.Type.MESSAGE,
				PbSetWorldVariablesValuesEntry,
			).as_map(),
			ProwlField.new(2, &"unset", ProwlField.Type.STRING).as_list(),
		]


class PbSetWorldVariablesValuesEntry:
	extends ProwlMessage
	var key: String
	var value: PbValue

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"key", ProwlField.Type.STRING),
			ProwlField.new(2, &"value", ProwlField.Type.MESSAGE, PbValue),
		]


## Reports health. Prowl only compares it, and nobody dies of it: remove the dead.
class PbSetHealth:
	extends ProwlMessage
	## An NPC, a player or an object.
	var id: int
	## On the game's own scale.
	var health: float

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"health", ProwlField.Type.DOUBLE),
		]


## Reports that an entity was hit. An NPC learns where the attacker is, and any brain can read it as
## the entity's [code]attacker[/code] for 10 seconds. Its health does not change.
class PbHit:
	extends ProwlMessage
	## An NPC, a player or an object.
	var id: int
	## Who hit it, if anyone.
	var attacker_id: int:
		set(given):
			attacker_id = given
			_given |= 1 << 1
	## How much more the NPC holds against the attacker. The default is 1.
	var threat: float:
		set(given):
			threat = given
			_given |= 1 << 2

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"attacker_id", ProwlField.Type.UINT64).as_optional(),
			ProwlField.new(3, &"threat", ProwlField.Type.DOUBLE).as_optional(),
		]


## Reports a noise.
class PbNoise:
	extends ProwlMessage
	## Where it is made.
	var cell: PbCell
	## The NPCs within this many steps hear it, through walls.
	var radius: int
	## Who made it, if anyone. Its own faction ignores the noise.
	var source_id: int:
		set(given):
			source_id = given
			_given |= 1 << 2

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"cell", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(2, &"radius", ProwlField.Type.UINT32),
			ProwlField.new(3, &"source_id", ProwlField.Type.UINT64).as_optional(),
		]


## Raises an event in an NPC's brain.
class PbSignal:
	extends ProwlMessage
	## The NPC.
	var id: int
	## One of the [code]events[/code] that its brain declares.
	var event: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"event", ProwlField.Type.STRING),
		]


## Reports the outcome of an [code]act[/code] that an NPC is running, and so ends it.
class PbFinishAct:
	extends ProwlMessage
	## The NPC.
	var id: int
	## The act's name, as in the event that started it.
	var act: String
	## Whether it failed.
	var failed: bool
	## The tick of the frame in which it started, so that a late report cannot end a later act of
	## the same name. 0 is for whichever is running.
	var started_tick: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.UINT64),
			ProwlField.new(2, &"act", ProwlField.Type.STRING),
			ProwlField.new(3, &"failed", ProwlField.Type.BOOL),
			ProwlField.new(4, &"started_tick", ProwlField.Type.UINT64),
		]


## One thing that a game tells a world. Inputs apply on arrival, in order, between ticks.
class PbInput:
	extends ProwlMessage
	## Add an entity.
	var spawn: PbSpawn
	## Take one out.
	var remove: PbRemove
	## Report a player's position.
	var move_player: PbMovePlayer
	## Switch an NPC's brain.
	var set_brain: PbSetBrain
	## Change the grid.
	var edit_grid: PbGridEdit
	## Set variables of an NPC.
	var set_variables: PbSetVariables
	## Report health.
	var set_health: PbSetHealth
	## Report a hit.
	var hit: PbHit
	## Report a noise.
	var noise: PbNoise
	## Raise an event in a brain.
	var signal_: PbSignal
	## Report the outcome of an act.
	var finish_act: PbFinishAct
	## Override a brain, or release it.
	var order: PbOrder
	## Put an NPC somewhere.
	var teleport: PbTeleport
	## Shove an NPC.
	var knock_back: PbKnockBack
	## Stun, root or slow an NPC.
	var afflict: PbAfflict
	## Take back a move.
	var veto: PbVeto
	## Report something to dodge.
	var hazard: PbHazard
	## Change an entity's tags, facts, faction, speed, mover, facing, look or slots, or hide it.
	var set_traits: PbSetTraits
	## Add, set or clear threat, or taunt.
	var change_threat: PbChangeThreat
	## Set variables that every brain reads.
	var set_world_variables: PbSetWorldVariables
	## Add and remove places.
	var edit_places: PbPlacesEdit
	## Add or replace a spawner.
	var spawner: PbSpawner
	## Take one away.
	var remove_spawner: PbRemoveSpawner

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"spawn", ProwlField.Type.MESSAGE, PbSpawn).one_of("kind"),
			ProwlField.new(2, &"remove", ProwlField.Type.MESSAGE, PbRemove).one_of("kind"),
			ProwlField.new(3, &"move_player", ProwlField.Type.MESSAGE, PbMovePlayer).one_of("kind"),
			ProwlField.new(4, &"set_brain", ProwlField.Type.MESSAGE, PbSetBrain).one_of("kind"),
			ProwlField.new(5, &"edit_grid", ProwlField.Type.MESSAGE, PbGridEdit).one_of("kind"),
			ProwlField.new(
				6,
				&"set_variables",
				ProwlField.Type.MESSAGE,
				PbSetVariables,
			).one_of("kind"),
			ProwlField.new(7, &"set_health", ProwlField.Type.MESSAGE, PbSetHealth).one_of("kind"),
			ProwlField.new(8, &"hit", ProwlField.Type.MESSAGE, PbHit).one_of("kind"),
			ProwlField.new(9, &"noise", ProwlField.Type.MESSAGE, PbNoise).one_of("kind"),
			ProwlField.new(10, &"signal_", ProwlField.Type.MESSAGE, PbSignal).one_of("kind"),
			ProwlField.new(11, &"finish_act", ProwlField.Type.MESSAGE, PbFinishAct).one_of("kind"),
			ProwlField.new(12, &"order", ProwlField.Type.MESSAGE, PbOrder).one_of("kind"),
			ProwlField.new(13, &"teleport", ProwlField.Type.MESSAGE, PbTeleport).one_of("kind"),
			ProwlField.new(14, &"knock_back", ProwlField.Type.MESSAGE, PbKnockBack).one_of("kind"),
			ProwlField.new(15, &"afflict", ProwlField.Type.MESSAGE, PbAfflict).one_of("kind"),
			ProwlField.new(16, &"veto", ProwlField.Type.MESSAGE, PbVeto).one_of("kind"),
			ProwlField.new(17, &"hazard", ProwlField.Type.MESSAGE, PbHazard).one_of("kind"),
			ProwlField.new(30, &"set_traits", ProwlField.Type.MESSAGE, PbSetTraits).one_of("kind"),
			ProwlField.new(
				31,
				&"change_threat",
				ProwlField.Type.MESSAGE,
				PbChangeThreat,
			).one_of("kind"),
			ProwlField.new(
				32,
				&"set_world_variables",
				ProwlField.Type.MESSAGE,
				PbSetWorldVariables,
			).one_of("kind"),
			ProwlField.new(
				50,
				&"edit_places",
				ProwlField.Type.MESSAGE,
				PbPlacesEdit,
			).one_of("kind"),
			ProwlField.new(51, &"spawner", ProwlField.Type.MESSAGE, PbSpawner).one_of("kind"),
			ProwlField.new(
				52,
				&"remove_spawner",
				ProwlField.Type.MESSAGE,
				PbRemoveSpawner,
			).one_of("kind"),
		]


## An input that a world gives itself, in place of a game. If it is refused, it is skipped.
class PbCue:
	extends ProwlMessage
	## It applies just before this tick. The default is 1.
	var tick: int:
		set(given):
			tick = given
			_given |= 1 << 0
	## If not 0, it applies again after each so many ticks.
	var every_ticks: int
	## What to do.
	var input: PbInput

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"tick", ProwlField.Type.UINT64).as_optional(),
			ProwlField.new(2, &"every_ticks", ProwlField.Type.UINT64),
			ProwlField.new(3, &"input", ProwlField.Type.MESSAGE, PbInput),
		]


## An item of a batch that was refused, and changed nothing.
class PbRejection:
	extends ProwlMessage
	## Its place in the batch, from 0.
	var index: int
	## Why. Past the first 100 rejections of a batch, there is only the code.
	var error: PbError

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"index", ProwlField.Type.UINT32),
			ProwlField.new(2, &"error", ProwlField.Type.MESSAGE, PbError),
		]


## What came of a batch of inputs.
class PbOutcome:
	extends ProwlMessage
	## The world's tick once the call was done.
	var tick: int
	## The grid's revision then.
	var revision: int
	## The inputs that were refused. All the others applied.
	var rejections: Array[PbRejection]
	## How many inputs the world had accepted by then, from all callers. A frame includes this batch
	## if its own [code]accepted_inputs[/code] is at least this.
	var accepted_inputs: int
	## About inputs that applied, but look like a mistake, such as a speed that the tick rate cannot
	## give.
	var warnings: PackedStringArray

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(2, &"revision", ProwlField.Type.UINT64),
			ProwlField.new(3, &"rejections", ProwlField.Type.MESSAGE, PbRejection).as_list(),
			ProwlField.new(4, &"accepted_inputs", ProwlField.Type.UINT64),
			ProwlField.new(5, &"warnings", ProwlField.Type.STRING).as_list(),
		]


## Where a path may end.
class PbGoal:
	extends ProwlMessage
	## One cell.
	var cell: PbCell
	## Any cell of a rectangle.
	var rect: PbRect
	## Any cell of the map's places of this name.
	var place: String:
		set(given):
			place = given
			_given |= 1 << 2
	## The cell of an entity, when the query arrives.
	var entity_id: int:
		set(given):
			entity_id = given
			_given |= 1 << 3
	## Near enough, in steps as if there were no walls. With a range, the target itself may be
	## solid.
	var range: int
	## The path must end where it sees a cell of the target that is within range.
	var line_of_sight: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"cell", ProwlField.Type.MESSAGE, PbCell).one_of("target"),
			ProwlField.new(2, &"rect", ProwlField.Type.MESSAGE, PbRect).one_of("target"),
			ProwlField.new(3, &"place", ProwlField.Type.STRING).one_of("target"),
			ProwlField.new(4, &"entity_id", ProwlField.Type.UINT64).one_of("target"),
			ProwlField.new(5, &"range", ProwlField.Type.UINT32),
			ProwlField.new(6, &"line_of_sight", ProwlField.Type.BOOL),
		]


## Cells to keep out of, for one query.
class PbAvoid:
	extends ProwlMessage
	## The cells.
	var area: PbRect
	## Added to each step into the area, from 0 to 10,000. Without one, the area is as good as a
	## wall.
	var penalty: float:
		set(given):
			penalty = given
			_given |= 1 << 1

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"area", ProwlField.Type.MESSAGE, PbRect),
			ProwlField.new(2, &"penalty", ProwlField.Type.DOUBLE).as_optional(),
		]


## What to run from.
class PbFlee:
	extends ProwlMessage
	## Threats at these cells.
	var cells: Array[PbCell]
	## Threats at these entities' cells. There may be 1,000 threats in all.
	var entity_ids: PackedInt64Array
	## A cell is safe if no threat has a path to it that costs less than this.
	var distance: float
	## How the threats move.
	var mover: PbMover

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"cells", ProwlField.Type.MESSAGE, PbCell).as_list(),
			ProwlField.new(2, &"entity_ids", ProwlField.Type.UINT64).as_list(),
			ProwlField.new(3, &"distance", ProwlField.Type.DOUBLE),
			ProwlField.new(4, &"mover", ProwlField.Type.MESSAGE, PbMover),
		]


## A question about a path.
class PbPathQuery:
	extends ProwlMessage
	## Where it begins.
	var start: PbCell
	## From 1 to 1,000 alternatives, unless it flees. The path ends at the cheapest.
	var goals: Array[PbGoal]
	## How to look.
	var algorithm: int
	## Which cells to list.
	var output: int
	## Also say what the search did.
	var trace: bool
	## In place of goals: the path ends at the cheapest safe cell.
	var flee: PbFlee
	## Who is going.
	var mover: PbMover
	## At most 10,000.
	var avoid: Array[PbAvoid]
	## If no goal is reached, go to the reachable cell nearest to one.
	var partial: bool
	## Step out of a blocked start.
	var escape: bool
	## Among the cheapest paths, take one that changes direction least.
	var fewest_turns: bool
	## Allow no dearer path.
	var max_cost: float:
		set(given):
			max_cost = given
			_given |= 1 << 11
	## Close no more cells than this.
	var max_expansions: int:
		set(given):
			max_expansions = given
			_given |= 1 << 12

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"start", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(2, &"goals", ProwlField.Type.MESSAGE, PbGoal).as_list(),
			ProwlField.new(3, &"algorithm", ProwlField.Type.ENUM),
			ProwlField.new(4, &"output", ProwlField.Type.ENUM),
			ProwlField.new(5, &"trace", ProwlField.Type.BOOL),
			ProwlField.new(6, &"flee", ProwlField.Type.MESSAGE, PbFlee),
			ProwlField.new(7, &"mover", ProwlField.Type.MESSAGE, PbMover),
			ProwlField.new(8, &"avoid", ProwlField.Type.MESSAGE, PbAvoid).as_list(),
			ProwlField.new(9, &"partial", ProwlField.Type.BOOL),
			ProwlField.new(10, &"escape", ProwlField.Type.BOOL),
			ProwlField.new(11, &"fewest_turns", ProwlField.Type.BOOL),
			ProwlField.new(12, &"max_cost", ProwlField.Type.DOUBLE).as_optional(),
			ProwlField.new(13, &"max_expansions", ProwlField.Type.UINT64).as_optional(),
		]


## The search opened a cell, found a cheaper way to an open one, or closed one.
class PbTraceEvent:
	extends ProwlMessage
	## The cell.
	var cell: PbCell
	## The cell that it was reached from. The start is its own parent.
	var parent: PbCell
	## g + h.
	var f: float
	## The cost from the start.
	var g: float
	## The estimate of the rest.
	var h: float
	## Whether it was closed, not opened.
	var closed: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"cell", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(2, &"parent", ProwlField.Type.MESSAGE, PbCell),
			ProwlField.new(3, &"f", ProwlField.Type.DOUBLE),
			ProwlField.new(4, &"g", ProwlField.Type.DOUBLE),
			ProwlField.new(5, &"h", ProwlField.Type.DOUBLE),
			ProwlField.new(6, &"closed", ProwlField.Type.BOOL),
		]


## What a search did. The last event of a cell says how it ended up.
class PbTrace:
	extends ProwlMessage
	## The first 40,000, in order. Those of [code]classic[/code] are in its own units, 10 to a
	## straight step.
	var events: Array[PbTraceEvent]
	## Whether there were more.
	var truncated: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"events", ProwlField.Type.MESSAGE, PbTraceEvent).as_list(),
			ProwlField.new(2, &"truncated", ProwlField.Type.BOOL),
		]


## A link on a path.
class PbLinkTaken:
	extends ProwlMessage
	## It leads from this cell of the path, counted from 0, to the next.
	var step: int
	## The link's name.
	var name: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"step", ProwlField.Type.UINT32),
			ProwlField.new(2, &"name", ProwlField.Type.STRING),
		]


## The answer to a query.
class PbPath:
	extends ProwlMessage
	## Its kind.
	var status: int
	## Why a partial path stops short.
	var partial_reason: int
	## In straight steps over terrain of cost 1, at the mover's costs and with penalties, whichever
	## algorithm ran.
	var cost: float
	## Start first. Empty unless found or partial.
	var cells: PbCells
	## If found, the place of the goal that was reached among the query's goals.
	var goal_index: int
	## The algorithm that ran.
	var algorithm: int
	## Whether it is certain that no path is cheaper.
	var optimal: bool
	## How many cells the search closed.
	var expansions: int
	## If asked for.
	var trace: PbTrace
	## The links that it takes, in order.
	var links: Array[PbLinkTaken]
	## Whether [code]cells[/code] holds only the first 200,000. The status and the cost are of the
	## whole path.
	var truncated: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"status", ProwlField.Type.ENUM),
			ProwlField.new(2, &"partial_reason", ProwlField.Type.ENUM),
			ProwlField.new(3, &"cost", ProwlField.Type.DOUBLE),
			ProwlField.new(4, &"cells", ProwlField.Type.MESSAGE, PbCells),
			ProwlField.new(5, &"goal_index", ProwlField.Type.UINT32),
			ProwlField.new(6, &"algorithm", ProwlField.Type.ENUM),
			ProwlField.new(7, &"optimal", ProwlField.Type.BOOL),
			ProwlField.new(8, &"expansions", ProwlField.Type.UINT64),
			ProwlField.new(9, &"trace", ProwlField.Type.MESSAGE, PbTrace),
			ProwlField.new(10, &"links", ProwlField.Type.MESSAGE, PbLinkTaken).as_list(),
			ProwlField.new(11, &"truncated", ProwlField.Type.BOOL),
		]


## The answer to one query of a batch.
class PbPathResult:
	extends ProwlMessage
	## The query was answered, with or without a route.
	var path: PbPath
	## The query was malformed or past a limit.
	var error: PbError

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"path", ProwlField.Type.MESSAGE, PbPath).one_of("result"),
			ProwlField.new(2, &"error", ProwlField.Type.MESSAGE, PbError).one_of("result"),
		]


## One query.
class PbFindPathRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## The question.
	var query: PbPathQuery

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"query", ProwlField.Type.MESSAGE, PbPathQuery),
		]


## One answer.
class PbFindPathResponse:
	extends ProwlMessage
	## The revision of the grid that it holds for.
	var revision: int
	## The answer.
	var path: PbPath

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"revision", ProwlField.Type.UINT64),
			ProwlField.new(2, &"path", ProwlField.Type.MESSAGE, PbPath),
		]


## A batch of queries.
class PbFindPathsRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## At most 10,000.
	var queries: Array[PbPathQuery]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"queries", ProwlField.Type.MESSAGE, PbPathQuery).as_list(),
		]


## A batch of answers.
class PbFindPathsResponse:
	extends ProwlMessage
	## The revision of the grid that they all hold for.
	var revision: int
	## One per query, in order.
	var results: Array[PbPathResult]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"revision", ProwlField.Type.UINT64),
			ProwlField.new(2, &"results", ProwlField.Type.MESSAGE, PbPathResult).as_list(),
		]


## A batch on a stream. An unknown world or too many queries end the stream with that status.
class PbStreamPathsRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## From 1 to 10,000.
	var queries: Array[PbPathQuery]
	## Any number; the answers repeat it.
	var tag: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"queries", ProwlField.Type.MESSAGE, PbPathQuery).as_list(),
			ProwlField.new(3, &"tag", ProwlField.Type.UINT64),
		]


## The next answers on a stream, all from one batch.
class PbStreamPathsResponse:
	extends ProwlMessage
	## The revision of the grid that they hold for.
	var revision: int
	## One per query, in order.
	var results: Array[PbPathResult]
	## The batch's tag.
	var tag: int
	## The place in the batch of the first of these.
	var first_index: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"revision", ProwlField.Type.UINT64),
			ProwlField.new(2, &"results", ProwlField.Type.MESSAGE, PbPathResult).as_list(),
			ProwlField.new(3, &"tag", ProwlField.Type.UINT64),
			ProwlField.new(4, &"first_index", ProwlField.Type.UINT32),
		]


## A batch of questions about a grid, of any kinds.
class PbQueryGridRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## At most 10,000.
	var queries: Array[PbGridQuery]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"queries", ProwlField.Type.MESSAGE, PbGridQuery).as_list(),
		]


## A batch of answers.
class PbQueryGridResponse:
	extends ProwlMessage
	## The revision of the grid that they all hold for.
	var revision: int
	## One per query, in order.
	var results: Array[PbGridResult]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"revision", ProwlField.Type.UINT64),
			ProwlField.new(2, &"results", ProwlField.Type.MESSAGE, PbGridResult).as_list(),
		]


## A world's settings and counts.
class PbWorld:
	extends ProwlMessage
	## Chosen by its creator.
	var id: String
	## As in its frames.
	var epoch: String
	## The latest tick that has run.
	var tick: int
	## What makes it tick.
	var clock: int
	## Ticks per second of game time.
	var tick_rate: int
	## Whether its timer is stopped.
	var paused: bool
	## The seed of all its random choices.
	var seed: int
	## How many ticks began a whole period or more after they were due.
	var late_ticks: int
	## The cells that exist. With [code]levels[/code], those of level 0.
	var bounds: PbRect
	## How they connect.
	var geometry: PbGeometry
	## The grid's revision: 1, plus one per edit.
	var revision: int
	## How many cells stop feet.
	var blocked_cells: int
	## How many connected areas the other cells form.
	var regions: int
	## How many NPCs it has.
	var npcs: int
	## How many players it has.
	var players: int
	## How many objects it has.
	var objects: int
	## The names of its brains, sorted. ListWorlds leaves them out.
	var brains: PackedStringArray
	## How many named places its map has.
	var places: int
	## Whether its entities have positions finer than a cell.
	var continuous: bool
	## How many NPCs may share a cell.
	var stacking: int
	## How much work its NPCs' searches and far fields may do in a tick.
	var path_budget: int
	## How many cues its script has.
	var cues: int
	## Set while it cannot be stored. It then ticks and answers queries, but takes no change, until
	## the disk takes writes again. If it could not be restored, only [code]id[/code] is set beside
	## this, and it can only be deleted. ListWorlds gives the same form to a world that is between
	## two nodes.
	var fault: PbError
	## How many seconds of game time its timer runs in a second.
	var time_scale: float
	## Empty for a world of one level. ListWorlds leaves them out.
	var levels: Array[PbLevel]
	## How many spawners it has.
	var spawners: int
	## How many of their NPCs are due, and could not be spawned.
	var overdue_spawns: int
	## While there are any: which spawner is held up first by name, and why.
	var spawner_problem: String
	## How many levels it has, from 1. ListWorlds gives this too.
	var level_count: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"id", ProwlField.Type.STRING),
			ProwlField.new(2, &"epoch", ProwlField.Type.STRING),
			ProwlField.new(3, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(4, &"clock", ProwlField.Type.ENUM),
			ProwlField.new(5, &"tick_rate", ProwlField.Type.UINT32),
			ProwlField.new(6, &"paused", ProwlField.Type.BOOL),
			ProwlField.new(7, &"seed", ProwlField.Type.UINT64),
			ProwlField.new(8, &"late_ticks", ProwlField.Type.UINT64),
			ProwlField.new(9, &"bounds", ProwlField.Type.MESSAGE, PbRect),
			ProwlField.new(10, &"geometry", ProwlField.Type.MESSAGE, PbGeometry),
			ProwlField.new(11, &"revision", ProwlField.Type.UINT64),
			ProwlField.new(12, &"blocked_cells", ProwlField.Type.UINT64),
			ProwlField.new(13, &"regions", ProwlField.Type.UINT32),
			ProwlField.new(14, &"npcs", ProwlField.Type.UINT32),
			ProwlField.new(15, &"players", ProwlField.Type.UINT32),
			ProwlField.new(24, &"objects", ProwlField.Type.UINT32),
			ProwlField.new(16, &"brains", ProwlField.Type.STRING).as_list(),
			ProwlField.new(17, &"places", ProwlField.Type.UINT32),
			ProwlField.new(18, &"continuous", ProwlField.Type.BOOL),
			ProwlField.new(19, &"stacking", ProwlField.Type.UINT32),
			ProwlField.new(20, &"path_budget", ProwlField.Type.UINT64),
			ProwlField.new(21, &"cues", ProwlField.Type.UINT32),
			ProwlField.new(22, &"fault", ProwlField.Type.MESSAGE, PbError),
			ProwlField.new(23, &"time_scale", ProwlField.Type.DOUBLE),
			ProwlField.new(60, &"levels", ProwlField.Type.MESSAGE, PbLevel).as_list(),
			ProwlField.new(61, &"spawners", ProwlField.Type.UINT32),
			ProwlField.new(62, &"overdue_spawns", ProwlField.Type.UINT32),
			ProwlField.new(63, &"spawner_problem", ProwlField.Type.STRING),
			ProwlField.new(64, &"level_count", ProwlField.Type.UINT32),
		]


## Makes a world.
class PbCreateWorldRequest:
	extends ProwlMessage
	## Printable text of up to 128 bytes, not in use.
	var world_id: String
	## As files.
	var map_files: PbMapFiles
	## As raw cells.
	var grid: PbGrid
	## What makes it tick.
	var clock: int
	## Ticks per second of game time, from 1 to 1,000. The default is 20.
	var tick_rate: int:
		set(given):
			tick_rate = given
			_given |= 1 << 4
	## The seed of all its random choices.
	var seed: int
	## Start a real-time world paused.
	var paused: bool
	## Brains, as YAML or JSON.
	var brains: Array[PbFile]
	## The entities that it starts with.
	var spawns: Array[PbSpawn]
	## Makes a retry safe.
	var request_id: String
	## Give entities positions finer than a cell, and let them move at any angle.
	var continuous: bool
	## How many NPCs may share a cell. The default is 1.
	var stacking: int:
		set(given):
			stacking = given
			_given |= 1 << 11
	## How much work the NPCs' searches and far fields may do in a tick, in all. A unit is about
	## four expansions of a search. The default is 20,000.
	var path_budget: int:
		set(given):
			path_budget = given
			_given |= 1 << 12
	## Inputs that the world gives itself, as for a demo or a test. At most 1,000.
	var script_: Array[PbCue]
	## Places to add to those of its map. Its brains may name them.
	var places: Array[PbPlace]
	## Spawners, besides those that its map's objects make.
	var spawners: Array[PbSpawner]

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"map_files", ProwlField.Type.MESSAGE, PbMapFiles).one_of("map"),
			ProwlField.new(3, &"grid", ProwlField.Type.MESSAGE, PbGrid).one_of("map"),
			ProwlField.new(4, &"clock", ProwlField.Type.ENUM),
			ProwlField.new(5, &"tick_rate", ProwlField.Type.UINT32).as_optional(),
			ProwlField.new(6, &"seed", ProwlField.Type.UINT64),
			ProwlField.new(7, &"paused", ProwlField.Type.BOOL),
			ProwlField.new(8, &"brains", ProwlField.Type.MESSAGE, PbFile).as_list(),
			ProwlField.new(9, &"spawns", ProwlField.Type.MESSAGE, PbSpawn).as_list(),
			ProwlField.new(10, &"request_id", ProwlField.Type.STRING),
			ProwlField.new(11, &"continuous", ProwlField.Type.BOOL),
			ProwlField.new(12, &"stacking", ProwlField.Type.UINT32).as_optional(),
			ProwlField.new(13, &"path_budget", ProwlField.Type.UINT64).as_optional(),
			ProwlField.new(14, &"script_", ProwlField.Type.MESSAGE, PbCue).as_list(),
			ProwlField.new(60, &"places", ProwlField.Type.MESSAGE, PbPlace).as_list(),
			ProwlField.new(61, &"spawners", ProwlField.Type.MESSAGE, PbSpawner).as_list(),
		]


## The world that was made.
class PbCreateWorldResponse:
	extends ProwlMessage
	## As it was before its first tick.
	var world: PbWorld
	## For map files: what was taken to block, in words.
	var collision_rule: String
	## What may not be as the author meant, in the map files and the brains.
	var warnings: PackedStringArray

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world", ProwlField.Type.MESSAGE, PbWorld),
			ProwlField.new(2, &"collision_rule", ProwlField.Type.STRING),
			ProwlField.new(3, &"warnings", ProwlField.Type.STRING).as_list(),
		]


## Asks for a page of worlds.
class PbListWorldsRequest:
	extends ProwlMessage
	## At most this many. The default, and the most that is sent, is 1,000.
	var page_size: int
	## From the page before, or empty for the first.
	var page_token: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"page_size", ProwlField.Type.UINT32),
			ProwlField.new(2, &"page_token", ProwlField.Type.STRING),
		]


## A page of worlds.
class PbListWorldsResponse:
	extends ProwlMessage
	## By id.
	var worlds: Array[PbWorld]
	## Empty on the last page.
	var next_page_token: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"worlds", ProwlField.Type.MESSAGE, PbWorld).as_list(),
			ProwlField.new(2, &"next_page_token", ProwlField.Type.STRING),
		]


## Asks about a world.
class PbGetWorldRequest:
	extends ProwlMessage
	## The world.
	var world_id: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
		]


## A world.
class PbGetWorldResponse:
	extends ProwlMessage
	## As it is now.
	var world: PbWorld

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world", ProwlField.Type.MESSAGE, PbWorld),
		]


## Changes the settings that are set here.
class PbUpdateWorldRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## Stop or start its timer. A paused world still takes inputs, answers queries, and can be
	## stepped.
	var paused: bool:
		set(given):
			paused = given
			_given |= 1 << 1
	## Makes a retry safe.
	var request_id: String
	## Run its timer this many times as fast, from 0.01 to 100, and at most 1,000 ticks a second.
	## What happens in each tick stays the same.
	var time_scale: float:
		set(given):
			time_scale = given
			_given |= 1 << 3

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"paused", ProwlField.Type.BOOL).as_optional(),
			ProwlField.new(3, &"request_id", ProwlField.Type.STRING),
			ProwlField.new(4, &"time_scale", ProwlField.Type.DOUBLE).as_optional(),
		]


## The world that was changed.
class PbUpdateWorldResponse:
	extends ProwlMessage
	## As it is now.
	var world: PbWorld

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world", ProwlField.Type.MESSAGE, PbWorld),
		]


## Deletes a world.
class PbDeleteWorldRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## Makes a retry safe.
	var request_id: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"request_id", ProwlField.Type.STRING),
		]


## The world is gone.
class PbDeleteWorldResponse:
	extends ProwlMessage

	func _describe() -> Array[ProwlField]:
		return [
		]


## Asks for a grid.
class PbGetGridRequest:
	extends ProwlMessage
	## The world.
	var world_id: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
		]


## A part of a grid.
class PbGetGridResponse:
	extends ProwlMessage
	## The same in every part.
	var revision: int
	## The part.
	var grid: PbGrid

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"revision", ProwlField.Type.UINT64),
			ProwlField.new(2, &"grid", ProwlField.Type.MESSAGE, PbGrid),
		]


## Asks for a page of places.
class PbListPlacesRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## At most this many. The default, and the most that is sent, is 1,000; large places make it
	## fewer.
	var page_size: int
	## From the page before, or empty for the first.
	var page_token: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"page_size", ProwlField.Type.UINT32),
			ProwlField.new(3, &"page_token", ProwlField.Type.STRING),
		]


## A page of places.
class PbListPlacesResponse:
	extends ProwlMessage
	## In the map's order.
	var places: Array[PbPlace]
	## Empty on the last page.
	var next_page_token: String
	## As [code]places_version[/code] in a frame. If two pages differ in it, the places were edited
	## between them.
	var version: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"places", ProwlField.Type.MESSAGE, PbPlace).as_list(),
			ProwlField.new(2, &"next_page_token", ProwlField.Type.STRING),
			ProwlField.new(60, &"version", ProwlField.Type.FIXED64),
		]


## Asks for a page of spawners.
class PbListSpawnersRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## At most this many. The default, and the most that is sent, is 1,000; large spawners make it
	## fewer.
	var page_size: int
	## From the page before, or empty for the first.
	var page_token: String
	## List them as they were in this past tick. See DebugService.
	var tick: int:
		set(given):
			tick = given
			_given |= 1 << 3

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"page_size", ProwlField.Type.UINT32),
			ProwlField.new(3, &"page_token", ProwlField.Type.STRING),
			ProwlField.new(4, &"tick", ProwlField.Type.UINT64).as_optional(),
		]


## A spawner, and how it is getting on. One that was stated with [code]each[/code] is listed once
## for each place.
class PbSpawnerState:
	extends ProwlMessage
	## Its settings, under the name that RemoveSpawner takes, such as [code]monsters#2[/code]. As an
	## input this makes it again, unless [code]made_by[/code] is set and [code]area[/code] has
	## several rectangles.
	var spawner: PbSpawner
	## The name of the spawner with [code]each[/code] that it is a part of, if any. That of the
	## map's own is [code]map[/code].
	var made_by: String
	## Where its NPCs start: any free cell of its area, or the nearest to its one cell. It is empty
	## if the place that it names is gone, and has at most the first 20,000 rectangles.
	var area: Array[PbRect]
	## How many of its NPCs are in the world.
	var alive: int
	## The tick in which it next tries to spawn one, or 0 if none is away.
	var next_spawn_tick: int
	## How many are due, and could not be spawned.
	var overdue: int
	## While there are any: why.
	var problem: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"spawner", ProwlField.Type.MESSAGE, PbSpawner),
			ProwlField.new(2, &"made_by", ProwlField.Type.STRING),
			ProwlField.new(3, &"area", ProwlField.Type.MESSAGE, PbRect).as_list(),
			ProwlField.new(4, &"alive", ProwlField.Type.UINT32),
			ProwlField.new(5, &"next_spawn_tick", ProwlField.Type.UINT64),
			ProwlField.new(6, &"overdue", ProwlField.Type.UINT32),
			ProwlField.new(7, &"problem", ProwlField.Type.STRING),
		]


## A page of spawners.
class PbListSpawnersResponse:
	extends ProwlMessage
	## The world's tick when this page was read.
	var tick: int
	## By their first ids.
	var spawners: Array[PbSpawnerState]
	## Empty on the last page.
	var next_page_token: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(2, &"spawners", ProwlField.Type.MESSAGE, PbSpawnerState).as_list(),
			ProwlField.new(3, &"next_page_token", ProwlField.Type.STRING),
		]


## Changes a grid.
class PbEditGridRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## The changes.
	var edit: PbGridEdit
	## Makes a retry safe.
	var request_id: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"edit", ProwlField.Type.MESSAGE, PbGridEdit),
			ProwlField.new(3, &"request_id", ProwlField.Type.STRING),
		]


## The edit was made.
class PbEditGridResponse:
	extends ProwlMessage
	## The revision that it made.
	var revision: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"revision", ProwlField.Type.UINT64),
		]


## Uploads a brain.
class PbLoadBrainRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## YAML or JSON, of up to 256 KiB.
	var brain: PbFile
	## Makes a retry safe.
	var request_id: String
	## Load it only if the world's brain of its name has this [code]version[/code], or with 0, only
	## if the world has no such brain. Otherwise the call fails with FAILED_PRECONDITION.
	var expected_version: int:
		set(given):
			expected_version = given
			_given |= 1 << 3
	## Give the errors and warnings that loading it would, and change nothing.
	var check_only: bool

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"brain", ProwlField.Type.MESSAGE, PbFile),
			ProwlField.new(3, &"request_id", ProwlField.Type.STRING),
			ProwlField.new(70, &"expected_version", ProwlField.Type.FIXED64).as_optional(),
			ProwlField.new(71, &"check_only", ProwlField.Type.BOOL),
		]


## The brain was loaded.
class PbLoadBrainResponse:
	extends ProwlMessage
	## The name that it gave itself, by which NPCs get it.
	var name: String
	## What may not be as its author meant.
	var warnings: PackedStringArray
	## A digest of its text, which is never 0.
	var version: int
	## With [code]check_only[/code]: the version that loading it would replace, or 0 if its name is
	## new.
	var current_version: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"name", ProwlField.Type.STRING),
			ProwlField.new(2, &"warnings", ProwlField.Type.STRING).as_list(),
			ProwlField.new(70, &"version", ProwlField.Type.FIXED64),
			ProwlField.new(71, &"current_version", ProwlField.Type.FIXED64),
		]


## Asks for a brain.
class PbGetBrainRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## One of its [code]brains[/code].
	var name: String
	## Give it as it was in this past tick. See DebugService.
	var tick: int:
		set(given):
			tick = given
			_given |= 1 << 2

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"name", ProwlField.Type.STRING),
			ProwlField.new(70, &"tick", ProwlField.Type.UINT64).as_optional(),
		]


## A brain.
class PbGetBrainResponse:
	extends ProwlMessage
	## The file that it was loaded from.
	var brain: PbFile
	## Its nodes, numbered as in an explanation.
	var graph: PbBrainGraph
	## A digest of its text, which is never 0.
	var version: int

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"brain", ProwlField.Type.MESSAGE, PbFile),
			ProwlField.new(2, &"graph", ProwlField.Type.MESSAGE, PbBrainGraph),
			ProwlField.new(70, &"version", ProwlField.Type.FIXED64),
		]


## A batch of inputs.
class PbSendInputsRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## At most 100,000, applied in order between the same two ticks. A bad one fails alone.
	var inputs: Array[PbInput]
	## Makes a retry safe.
	var request_id: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"inputs", ProwlField.Type.MESSAGE, PbInput).as_list(),
			ProwlField.new(3, &"request_id", ProwlField.Type.STRING),
		]


## The batch was applied. Its effects are in the frame after the outcome's tick.
class PbSendInputsResponse:
	extends ProwlMessage
	## What came of it.
	var outcome: PbOutcome

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"outcome", ProwlField.Type.MESSAGE, PbOutcome),
		]


## Asks for a page of entities.
class PbListEntitiesRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## At most this many. The default, and the most that is sent, is 5,000.
	var page_size: int
	## From the page before, or empty for the first.
	var page_token: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"page_size", ProwlField.Type.UINT32),
			ProwlField.new(3, &"page_token", ProwlField.Type.STRING),
		]


## A page of entities. Pages of a running world may be of different ticks; a keyframe is of one.
class PbListEntitiesResponse:
	extends ProwlMessage
	## The world's tick when this page was read.
	var tick: int
	## By id.
	var entities: Array[PbEntity]
	## Empty on the last page.
	var next_page_token: String

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"tick", ProwlField.Type.UINT64),
			ProwlField.new(2, &"entities", ProwlField.Type.MESSAGE, PbEntity).as_list(),
			ProwlField.new(3, &"next_page_token", ProwlField.Type.STRING),
		]


## Asks about an NPC.
class PbExplainEntityRequest:
	extends ProwlMessage
	## The world.
	var world_id: String
	## The NPC.
	var entity_id: int
	## Also list the cells that it sees.
	var with_sight: bool
	## Explain this past tick, exactly as it would have been explained when it had just run. See
	## DebugService. The server replays the world up to it, which can take seconds in a large one.
	var tick: int:
		set(given):
			tick = given
			_given |= 1 << 3

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"world_id", ProwlField.Type.STRING),
			ProwlField.new(2, &"entity_id", ProwlField.Type.UINT64),
			ProwlField.new(3, &"with_sight", ProwlField.Type.BOOL),
			ProwlField.new(70, &"tick", ProwlField.Type.UINT64).as_optional(),
		]


## Why it did what it did.
class PbExplainEntityResponse:
	extends ProwlMessage
	## As of the tick that was asked for, or else of the latest, with the inputs since.
	var explanation: PbExplanation

	func _describe() -> Array[ProwlField]:
		return [
			ProwlField.new(1, &"explanation", ProwlField.Type.MESSAGE, PbExplanation),
		]
