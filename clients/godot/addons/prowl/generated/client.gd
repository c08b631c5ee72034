# Generated from proto/ by clients/godot/generate.sh. Do not edit.
class_name ProwlClient
extends ProwlChannel
## Every call of Prowl's API. A request is a Dictionary with the fields of its message.


## Sends an archive of a world as it stands, with every change that has been acknowledged.
func export_world(request: Dictionary) -> ProwlStream:
	return open_stream(
		"/prowl.v1.ArchiveService/ExportWorld",
		ProwlV1.PbExportWorldRequest,
		ProwlV1.PbExportWorldResponse,
		[request],
	)


## Makes a world from an archive, running the ticks in it and checking their hashes. If one differs,
## the call fails with DATA_LOSS and nothing is made.
func import_world(requests: Array) -> ProwlStream:
	return open_stream(
		"/prowl.v1.ArchiveService/ImportWorld",
		ProwlV1.PbImportWorldRequest,
		ProwlV1.PbImportWorldResponse,
		requests,
	)


## Says which ticks are kept, and which breakpoints are set. It is cheap enough to poll.
func get_timeline(request: Dictionary) -> ProwlV1.PbGetTimelineResponse:
	return await call_unary(
		"/prowl.v1.DebugService/GetTimeline",
		ProwlV1.PbGetTimelineRequest,
		ProwlV1.PbGetTimelineResponse,
		request,
	)


## Lists an entity's decisions and events in past ticks.
func list_moments(request: Dictionary) -> ProwlV1.PbListMomentsResponse:
	return await call_unary(
		"/prowl.v1.DebugService/ListMoments",
		ProwlV1.PbListMomentsRequest,
		ProwlV1.PbListMomentsResponse,
		request,
	)


## Sends a keyframe of a past tick, in parts.
func get_past_frame(request: Dictionary) -> ProwlStream:
	return open_stream(
		"/prowl.v1.DebugService/GetPastFrame",
		ProwlV1.PbGetPastFrameRequest,
		ProwlV1.PbGetPastFrameResponse,
		[request],
	)


## Replaces all the breakpoints of a real-time world. They are not stored, so a restart clears them.
func set_breakpoints(request: Dictionary) -> ProwlV1.PbSetBreakpointsResponse:
	return await call_unary(
		"/prowl.v1.DebugService/SetBreakpoints",
		ProwlV1.PbSetBreakpointsRequest,
		ProwlV1.PbSetBreakpointsResponse,
		request,
	)


## Gives the spawn that would make an entity again as it stands, as for undoing its removal.
func get_spawn(request: Dictionary) -> ProwlV1.PbGetSpawnResponse:
	return await call_unary(
		"/prowl.v1.DebugService/GetSpawn",
		ProwlV1.PbGetSpawnRequest,
		ProwlV1.PbGetSpawnResponse,
		request,
	)


## Sends a keyframe, then one delta per tick: in order, whole, and with no silent gap. A reader that
## falls behind gets another keyframe, and never delays the world. Ends with NOT_FOUND when the
## world is deleted, and with UNAVAILABLE when the server stops or the world changes nodes.
func subscribe(request: Dictionary) -> ProwlStream:
	return open_stream(
		"/prowl.v1.FrameService/Subscribe",
		ProwlV1.PbSubscribeRequest,
		ProwlV1.PbSubscribeResponse,
		[request],
	)


## Moves the areas of open subscriptions. It changes nothing in the world, and is safe to repeat.
func move_areas(request: Dictionary) -> ProwlV1.PbMoveAreasResponse:
	return await call_unary(
		"/prowl.v1.FrameService/MoveAreas",
		ProwlV1.PbMoveAreasRequest,
		ProwlV1.PbMoveAreasResponse,
		request,
	)


## Applies inputs to a stepped or paused world, runs one tick or several, and returns their frames.
func step(request: Dictionary) -> ProwlV1.PbStepResponse:
	return await call_unary(
		"/prowl.v1.FrameService/Step",
		ProwlV1.PbStepRequest,
		ProwlV1.PbStepResponse,
		request,
	)


## A subscription that also carries inputs and steps, for a game server. Each batch and each step
## gets one outcome, in order, and after the frame of the outcome's tick.
func drive(requests: Array) -> ProwlStream:
	return open_stream(
		"/prowl.v1.FrameService/Drive",
		ProwlV1.PbDriveRequest,
		ProwlV1.PbDriveResponse,
		requests,
	)


## Answers one query.
func find_path(request: Dictionary) -> ProwlV1.PbFindPathResponse:
	return await call_unary(
		"/prowl.v1.PathService/FindPath",
		ProwlV1.PbFindPathRequest,
		ProwlV1.PbFindPathResponse,
		request,
	)


## Answers a batch in one reply. Answers that no longer fit in 3 MiB fail with RESOURCE_EXHAUSTED.
func find_paths(request: Dictionary) -> ProwlV1.PbFindPathsResponse:
	return await call_unary(
		"/prowl.v1.PathService/FindPaths",
		ProwlV1.PbFindPathsRequest,
		ProwlV1.PbFindPathsResponse,
		request,
	)


## Answers batch after batch, in order, without waiting for the caller to read each before it sends
## the next. A batch's answers may take several messages, so there is no limit on their size.
func stream_paths(requests: Array) -> ProwlStream:
	return open_stream(
		"/prowl.v1.PathService/StreamPaths",
		ProwlV1.PbStreamPathsRequest,
		ProwlV1.PbStreamPathsResponse,
		requests,
	)


## Answers a batch of questions about areas, fields and sight, within the same limits as FindPaths.
func query_grid(request: Dictionary) -> ProwlV1.PbQueryGridResponse:
	return await call_unary(
		"/prowl.v1.PathService/QueryGrid",
		ProwlV1.PbQueryGridRequest,
		ProwlV1.PbQueryGridResponse,
		request,
	)


## Makes a world with its brains and entities. If any of them is refused, nothing is made.
func create_world(request: Dictionary) -> ProwlV1.PbCreateWorldResponse:
	return await call_unary(
		"/prowl.v1.WorldService/CreateWorld",
		ProwlV1.PbCreateWorldRequest,
		ProwlV1.PbCreateWorldResponse,
		request,
	)


## Lists the worlds by id.
func list_worlds(request: Dictionary) -> ProwlV1.PbListWorldsResponse:
	return await call_unary(
		"/prowl.v1.WorldService/ListWorlds",
		ProwlV1.PbListWorldsRequest,
		ProwlV1.PbListWorldsResponse,
		request,
	)


## Describes one world.
func get_world(request: Dictionary) -> ProwlV1.PbGetWorldResponse:
	return await call_unary(
		"/prowl.v1.WorldService/GetWorld",
		ProwlV1.PbGetWorldRequest,
		ProwlV1.PbGetWorldResponse,
		request,
	)


## Pauses or resumes a real-time world, or changes how fast it runs.
func update_world(request: Dictionary) -> ProwlV1.PbUpdateWorldResponse:
	return await call_unary(
		"/prowl.v1.WorldService/UpdateWorld",
		ProwlV1.PbUpdateWorldRequest,
		ProwlV1.PbUpdateWorldResponse,
		request,
	)


## Deletes a world, and ends its subscriptions.
func delete_world(request: Dictionary) -> ProwlV1.PbDeleteWorldResponse:
	return await call_unary(
		"/prowl.v1.WorldService/DeleteWorld",
		ProwlV1.PbDeleteWorldRequest,
		ProwlV1.PbDeleteWorldResponse,
		request,
	)


## Sends the current revision of the grid, in parts.
func get_grid(request: Dictionary) -> ProwlStream:
	return open_stream(
		"/prowl.v1.WorldService/GetGrid",
		ProwlV1.PbGetGridRequest,
		ProwlV1.PbGetGridResponse,
		[request],
	)


## Lists the named places of the map, in its own order.
func list_places(request: Dictionary) -> ProwlV1.PbListPlacesResponse:
	return await call_unary(
		"/prowl.v1.WorldService/ListPlaces",
		ProwlV1.PbListPlacesRequest,
		ProwlV1.PbListPlacesResponse,
		request,
	)


## Lists the spawners by their first ids, with how each is getting on.
func list_spawners(request: Dictionary) -> ProwlV1.PbListSpawnersResponse:
	return await call_unary(
		"/prowl.v1.WorldService/ListSpawners",
		ProwlV1.PbListSpawnersRequest,
		ProwlV1.PbListSpawnersResponse,
		request,
	)


## Changes the grid. A query sent after the reply sees the edit, and NPCs do in the next tick.
func edit_grid(request: Dictionary) -> ProwlV1.PbEditGridResponse:
	return await call_unary(
		"/prowl.v1.WorldService/EditGrid",
		ProwlV1.PbEditGridRequest,
		ProwlV1.PbEditGridResponse,
		request,
	)


## Adds a brain, or replaces the one of the same name in every NPC that has it.
func load_brain(request: Dictionary) -> ProwlV1.PbLoadBrainResponse:
	return await call_unary(
		"/prowl.v1.WorldService/LoadBrain",
		ProwlV1.PbLoadBrainRequest,
		ProwlV1.PbLoadBrainResponse,
		request,
	)


## Gives a brain as it was loaded, and as a graph.
func get_brain(request: Dictionary) -> ProwlV1.PbGetBrainResponse:
	return await call_unary(
		"/prowl.v1.WorldService/GetBrain",
		ProwlV1.PbGetBrainRequest,
		ProwlV1.PbGetBrainResponse,
		request,
	)


## Spawns and removes entities, reports what happens in the game, overrules NPCs and edits the grid.
func send_inputs(request: Dictionary) -> ProwlV1.PbSendInputsResponse:
	return await call_unary(
		"/prowl.v1.WorldService/SendInputs",
		ProwlV1.PbSendInputsRequest,
		ProwlV1.PbSendInputsResponse,
		request,
	)


## Lists the entities by id.
func list_entities(request: Dictionary) -> ProwlV1.PbListEntitiesResponse:
	return await call_unary(
		"/prowl.v1.WorldService/ListEntities",
		ProwlV1.PbListEntitiesRequest,
		ProwlV1.PbListEntitiesResponse,
		request,
	)


## Says why an NPC did what it did in the latest tick, or in a past one. It changes nothing.
func explain_entity(request: Dictionary) -> ProwlV1.PbExplainEntityResponse:
	return await call_unary(
		"/prowl.v1.WorldService/ExplainEntity",
		ProwlV1.PbExplainEntityRequest,
		ProwlV1.PbExplainEntityResponse,
		request,
	)
