"""Every RPC of the API. proto/prowl/v1 describes them."""

from prowl import v1
from prowl._rpc import Download, Duplex, Service, Style, Unary, Upload


class WorldService(Service[Style]):
    create_world = Unary(v1.CreateWorldRequest, v1.CreateWorldResponse)
    list_worlds = Unary(v1.ListWorldsRequest, v1.ListWorldsResponse)
    get_world = Unary(v1.GetWorldRequest, v1.GetWorldResponse)
    update_world = Unary(v1.UpdateWorldRequest, v1.UpdateWorldResponse)
    delete_world = Unary(v1.DeleteWorldRequest, v1.DeleteWorldResponse)
    get_grid = Download(v1.GetGridRequest, v1.GetGridResponse)
    list_places = Unary(v1.ListPlacesRequest, v1.ListPlacesResponse)
    list_spawners = Unary(v1.ListSpawnersRequest, v1.ListSpawnersResponse)
    edit_grid = Unary(v1.EditGridRequest, v1.EditGridResponse)
    load_brain = Unary(v1.LoadBrainRequest, v1.LoadBrainResponse)
    get_brain = Unary(v1.GetBrainRequest, v1.GetBrainResponse)
    send_inputs = Unary(v1.SendInputsRequest, v1.SendInputsResponse)
    list_entities = Unary(v1.ListEntitiesRequest, v1.ListEntitiesResponse)
    explain_entity = Unary(v1.ExplainEntityRequest, v1.ExplainEntityResponse)


class FrameService(Service[Style]):
    subscribe = Download(v1.SubscribeRequest, v1.SubscribeResponse)
    move_areas = Unary(v1.MoveAreasRequest, v1.MoveAreasResponse)
    step = Unary(v1.StepRequest, v1.StepResponse)
    drive = Duplex(v1.DriveRequest, v1.DriveResponse)


class PathService(Service[Style]):
    find_path = Unary(v1.FindPathRequest, v1.FindPathResponse)
    find_paths = Unary(v1.FindPathsRequest, v1.FindPathsResponse)
    stream_paths = Duplex(v1.StreamPathsRequest, v1.StreamPathsResponse)
    query_grid = Unary(v1.QueryGridRequest, v1.QueryGridResponse)


class ArchiveService(Service[Style]):
    export_world = Download(v1.ExportWorldRequest, v1.ExportWorldResponse)
    import_world = Upload(v1.ImportWorldRequest, v1.ImportWorldResponse)


class DebugService(Service[Style]):
    get_timeline = Unary(v1.GetTimelineRequest, v1.GetTimelineResponse)
    list_moments = Unary(v1.ListMomentsRequest, v1.ListMomentsResponse)
    get_past_frame = Download(v1.GetPastFrameRequest, v1.GetPastFrameResponse)
    set_breakpoints = Unary(v1.SetBreakpointsRequest, v1.SetBreakpointsResponse)
    get_spawn = Unary(v1.GetSpawnRequest, v1.GetSpawnResponse)
