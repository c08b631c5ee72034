class_name ProwlChanges
extends RefCounted
## What one tick did to a replica.

## Set if the frame could not be applied. The other fields are then empty.
var failure: ProwlError
## The whole frame, with its parts joined.
var frame: ProwlV1.PbFrame
## Whether the grid and every entity were replaced. [code]frame.keyframe[/code] says why.
var is_keyframe := false
var edits: Array[ProwlV1.PbGridEdit]
## Gone from the world, as they last were.
var left: Array[ProwlEntityState]
## Still in the world, but no longer in the area.
var out_of_area: Array[ProwlEntityState]
## New to the world or the area. A keyframe has all, and the next tick may replace some again.
var entered: Array[ProwlEntityState]
## The ids of those that began a move, or jumped.
var moved: PackedInt64Array
## The ids of those with a new action, target or reason.
var decided: PackedInt64Array
## Those with a new size, facing, look, faction, tags or [code]hidden[/code], which an input gave.
var updated: Array[ProwlEntityState]
## The ids of those whose move ended, with no other begun.
var stopped: PackedInt64Array
## What happened since the frame before, also if ticks were skipped. Each has its tick.
var events: Array[ProwlV1.PbEvent]
## The ticks whose events are missing from those, or null.
var lost_events: ProwlV1.PbTickRange
