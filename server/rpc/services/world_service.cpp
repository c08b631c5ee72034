#include <spdlog/spdlog.h>

#include "base/text.h"
#include "brain/explain/explain.h"
#include "prowl/v1/world_service.pb.h"
#include "rpc/access/player_view.h"
#include "rpc/calls/gated_service.h"
#include "rpc/codec/wire_explanation.h"
#include "rpc/codec/wire_grid.h"
#include "rpc/codec/wire_inputs.h"
#include "rpc/codec/wire_worlds.h"
#include "rpc/services/on_worker.h"
#include "rpc/services/pages.h"
#include "rpc/services/reading.h"
#include "rpc/services/request_key.h"
#include "rpc/services/services.h"
#include "rpc/streams/stream.h"
#include "runtime/interest/player_lists.h"
#include "sim/warnings.h"

namespace prowl {
namespace {

using Unary = grpc::ServerUnaryReactor;

class GridStream final
    : public Stream<grpc::ServerWriteReactor<v1::GetGridResponse>, v1::GetGridResponse> {
 public:
  using Stream::Stream;

  Status begin(const Runtime& runtime, const v1::GetGridRequest& request) {
    const auto grid = PROWL_TRY(runtime.find(request.world_id()))->view()->grid();
    PROWL_TRY(pass().meter_grid(grid->bounds()));
    revision_ = grid->revision();
    parts_.emplace(grid);
    end({});
    return {};
  }

 private:
  bool fill(v1::GetGridResponse& response) override {
    if (!parts_ || parts_->done()) return false;
    response.set_revision(revision_);
    parts_->next(*response.mutable_grid());
    return true;
  }

  Revision revision_ = 0;
  std::optional<GridParts> parts_;
};

class WorldService final : public GatedService {
 public:
  explicit WorldService(const ServiceParts& parts)
      : GatedService("prowl.v1.WorldService", parts),
        runtime_(parts.runtime),
        streams_(parts.streams) {
    serve("CreateWorld", &WorldService::create_world);
    serve("ListWorlds", &WorldService::list_worlds);
    serve("GetWorld", &WorldService::get_world);
    serve("UpdateWorld", &WorldService::update_world);
    serve("DeleteWorld", &WorldService::delete_world);
    serve("GetGrid", &WorldService::get_grid);
    serve("ListPlaces", &WorldService::list_places);
    serve("ListSpawners", &WorldService::list_spawners);
    serve("EditGrid", &WorldService::edit_grid);
    serve("LoadBrain", &WorldService::load_brain);
    serve("GetBrain", &WorldService::get_brain);
    serve("SendInputs", &WorldService::send_inputs);
    serve("ListEntities", &WorldService::list_entities);
    serve("ExplainEntity", &WorldService::explain_entity);
  }

  Unary* create_world(const Call& call, const v1::CreateWorldRequest* request,
                      v1::CreateWorldResponse* response) {
    return call.start([&]() -> Status {
      return finish_on_worker(runtime_, call, [=, this] {
        Status status = make_world(call, *request, *response);
        if (!status) {
          spdlog::debug("did not create world {}: {}", request->world_id().substr(0, kMaxNameBytes),
                        status.error().message);
        }
        return status;
      });
    });
  }

  Unary* list_worlds(const Call& call, const v1::ListWorldsRequest* request,
                     v1::ListWorldsResponse* response) {
    const auto list = [&]() -> Status {
      const std::size_t size = page_size(request->page_size(), kWorldsPerPage);
      const auto may_use = [&](const std::string& id) { return call.caller().may_use(id); };
      std::vector<WorldInfo> page = runtime_.list(request->page_token(), size + 1, may_use);
      if (page.size() > size) {
        page.pop_back();
        response->set_next_page_token(page.back().id);
      }
      for (WorldInfo& info : page) {
        if (!call.may_open(info.id)) continue;
        info.brains = nullptr;
        v1::World& listed = *response->add_worlds();
        encode(info_for(call.caller(), std::move(info)), listed);
        listed.clear_levels();
      }
      return {};
    };
    return call.run([&] { return call.pass().metered(list); });
  }

  Unary* get_world(const Call& call, const v1::GetWorldRequest* request,
                   v1::GetWorldResponse* response) {
    return call.run([&]() -> Status {
      WorldInfo info = PROWL_TRY(runtime_.describe(request->world_id()));
      encode(info_for(call.caller(), std::move(info)), *response->mutable_world());
      return {};
    });
  }

  Unary* update_world(const Call& call, const v1::UpdateWorldRequest* request,
                      v1::UpdateWorldResponse* response) {
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      const SetTimer timer{if_set(request->has_paused(), request->paused()),
                           if_set(request->has_time_scale(), request->time_scale())};
      if (!timer.paused && !timer.time_scale)
        return invalid("no setting is given; set `paused` or `time_scale`");
      world->submit(timer, key_of(*request), call.then([=](const Outcome&) -> Status {
        encode(world->info(), *response->mutable_world());
        return {};
      }));
      return {};
    });
  }

  Unary* delete_world(const Call& call, const v1::DeleteWorldRequest* request,
                      v1::DeleteWorldResponse* /*response*/) {
    // It takes no place in the queue, since it is the remedy for a full server.
    return call.start([&]() -> Status {
      runtime_.queries().post([=, this] {
        const Status status = runtime_.delete_world(request->world_id(), key_of(*request));
        if (status) spdlog::info("deleted world {}", quote(request->world_id()));
        call.finish(status);
      });
      return {};
    });
  }

  grpc::ServerWriteReactor<v1::GetGridResponse>* get_grid(const AdmissionPtr& admission,
                                                          const v1::GetGridRequest& request) {
    return GridStream::open<GridStream>(admission, streams_, runtime_, request);
  }

  Unary* list_places(const Call& call, const v1::ListPlacesRequest* request,
                     v1::ListPlacesResponse* response) {
    return call.run([&]() -> Status {
      const auto view = PROWL_TRY(runtime_.find(request->world_id()))->view();
      const std::uint64_t first = PROWL_TRY(page_start(request->page_token()));
      const auto& sight = call.caller().sight;
      return call.pass().metered([&]() -> Status {
        fill_page(*view, first, page_size(request->page_size(), kPlacesPerPage),
                  !sight || sight->sees_all, *response);
        return {};
      });
    });
  }

  Unary* list_spawners(const Call& call, const v1::ListSpawnersRequest* request,
                       v1::ListSpawnersResponse* response) {
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      const EntityId first{PROWL_TRY(page_start(request->page_token()))};
      const std::size_t size = page_size(request->page_size(), kSpawnersPerPage);
      read_world(
          runtime_, *world, call, if_set(request->has_tick(), request->tick()),
          [=](const World& then) -> Result<ListedSpawners> {
            return ListedSpawners{then.list_spawners(first, size), then.current_tick(), then.grid(),
                                  then.places()};
          },
          [=](const ListedSpawners& listed) -> Status {
            fill_page(listed, *response);
            return {};
          });
      return {};
    });
  }

  Unary* edit_grid(const Call& call, const v1::EditGridRequest* request,
                   v1::EditGridResponse* response) {
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      if (!request->has_edit()) return missing("edit");
      GridEdit edit = PROWL_TRY(decode_edit(request->edit(), world->levels()).at("edit"));
      world->submit(std::move(edit), key_of(*request),
                    call.then([=](const Outcome& outcome) -> Status {
                      response->set_revision(outcome.revision);
                      return {};
                    }));
      return {};
    });
  }

  Unary* load_brain(const Call& call, const v1::LoadBrainRequest* request,
                    v1::LoadBrainResponse* response) {
    return call.start([&]() -> Status {
      return start_on_worker(runtime_, call,
                             [=, this] { return compile_and_load(call, *request, response); });
    });
  }

  Unary* get_brain(const Call& call, const v1::GetBrainRequest* request,
                   v1::GetBrainResponse* response) {
    return call.start([&]() -> Status {
      const auto respond = [=](const std::shared_ptr<const Brain>& brain) -> Status {
        encode(brain->source, *response->mutable_brain());
        encode(graph_of(*brain), *response->mutable_graph());
        response->set_version(version_of(*brain));
        return {};
      };
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      read_world(
          runtime_, *world, call, if_set(request->has_tick(), request->tick()),
          [request](const World& then) { return then.brain(request->name()); }, respond);
      return {};
    });
  }

  Unary* send_inputs(const Call& call, const v1::SendInputsRequest* request,
                     v1::SendInputsResponse* response) {
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      Inputs inputs =
          PROWL_TRY(decode_inputs(request->inputs(), world->levels(), runtime_.capacity()));
      submit_for(call.pass(), *world, std::move(inputs), key_of(*request),
                 call.then([=](const Outcome& outcome) -> Status {
                   encode(outcome, *response->mutable_outcome());
                   return {};
                 }));
      return {};
    });
  }

  Unary* list_entities(const Call& call, const v1::ListEntitiesRequest* request,
                       v1::ListEntitiesResponse* response) {
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      const std::uint64_t first = PROWL_TRY(page_start(request->page_token()));
      const std::size_t size = page_size(request->page_size(), kEntitiesPerPage);
      const Levels levels = world->levels();
      if (const auto area = PROWL_TRY(area_for(call.caller(), std::nullopt))) {
        const auto respond = [=](const Delivery& seen) {
          return call.pass().metered([&]() -> Status {
            Frame keyframe = player_lists(*seen.window, true).own;
            keyframe.tick = seen.frame->tick;
            keyframe.continuous = seen.frame->continuous;
            fill_page(keyframe, levels, EntityId{first}, size, *response);
            return {};
          });
        };
        world->next_frame(response, std::nullopt, *area, runtime_.off_strand(call.then(respond)));
        return {};
      }
      world->keyframe(runtime_.off_strand(call.then([=](const FramePtr& keyframe) -> Status {
        fill_page(*keyframe, levels, EntityId{first}, size, *response);
        return {};
      })));
      return {};
    });
  }

  Unary* explain_entity(const Call& call, const v1::ExplainEntityRequest* request,
                        v1::ExplainEntityResponse* response) {
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      const bool continuous = world->info().settings.continuous;
      const EntityId id{request->entity_id()};
      read_world(
          runtime_, *world, call, if_set(request->has_tick(), request->tick()),
          [id](const World& then) { return then.explain(id); },
          [=](const Explanation& explanation) -> Status {
            encode(explanation, continuous, *response->mutable_explanation(),
                   request->with_sight());
            return {};
          });
      return {};
    });
  }

 private:
  Status make_world(const Call& call, const v1::CreateWorldRequest& request,
                    v1::CreateWorldResponse& response) {
    Reservation room;
    const WorldSpec spec = PROWL_TRY(decode_world(request, runtime_, room));
    if (call.is_cancelled()) return Error{Code::cancelled};
    const CreatedWorld info = PROWL_TRY(runtime_.create_world(spec, key_of(request)));
    const std::string size =
        info.levels.are_several()
            ? fmt::format("{} levels", info.levels.all().size())
            : fmt::format("{}x{} cells", info.bounds.width, info.bounds.height);
    spdlog::info("created world {}: {}, {} NPCs", quote(info.id), size, info.npcs);
    encode(info, *response.mutable_world());
    response.set_collision_rule(spec.map.collision_rule);
    for (const std::string& warning : spec.map.warnings) response.add_warnings(warning);
    for (const std::string& warning : info.brain_warnings) response.add_warnings(warning);
    return {};
  }

  Status compile_and_load(const Call& call, const v1::LoadBrainRequest& request,
                          v1::LoadBrainResponse* response) {
    const auto world = PROWL_TRY(runtime_.find(request.world_id()));
    if (!request.has_brain()) return missing("brain");
    const auto find_base = [&](const std::string& name) {
      return base_among(*world->info().brains)(name);
    };
    const auto brain =
        PROWL_TRY(compile_brain(decode(request.brain()), world->info().settings.tick_rate,
                                world->view()->places(), find_base, world->levels()));
    const auto describe = [=] {
      response->set_name(brain->name);
      response->set_version(version_of(*brain));
      const auto view = world->view();
      std::vector<std::string> warnings =
          brain_warnings(*brain, world->info().settings, *view->grid(), *view->places());
      trim_warnings(warnings);
      response->mutable_warnings()->Add(warnings.begin(), warnings.end());
      return Status();
    };
    const LoadBrain load{brain, if_set(request.has_expected_version(), request.expected_version())};
    if (!request.check_only()) {
      world->submit(load, key_of(request), call.then([=](const Outcome&) { return describe(); }));
      return {};
    }
    read_world(
        runtime_, *world, call, std::nullopt, [load](const World& now) { return load.check(now); },
        [=](std::uint64_t current) {
          response->set_current_version(current);
          return describe();
        });
    return {};
  }

  Runtime& runtime_;
  OpenStreams& streams_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_world_service(const ServiceParts& parts) {
  return std::make_unique<WorldService>(parts);
}

}  // namespace prowl
