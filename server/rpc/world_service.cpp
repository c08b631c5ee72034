#include <algorithm>

#include <spdlog/spdlog.h>

#include "prowl/v1/world_service.grpc.pb.h"
#include "rpc/request_key.h"
#include "rpc/services.h"
#include "rpc/stream.h"
#include "rpc/wire_entities.h"
#include "rpc/wire_explanation.h"
#include "rpc/wire_grid.h"
#include "rpc/wire_inputs.h"
#include "rpc/wire_worlds.h"

namespace prowl {
namespace {

using Context = grpc::CallbackServerContext;
using Unary = grpc::ServerUnaryReactor;

constexpr std::uint32_t kWorldsPerPage = 1'000;
constexpr std::uint32_t kPlacesPerPage = 1'000;
constexpr std::uint32_t kEntitiesPerPage = 5'000;

std::size_t page_size(std::uint32_t asked, std::uint32_t most) {
  return asked == 0 ? most : std::min(asked, most);
}

/// The token of a page is the id or the index that it starts from.
Result<std::uint64_t> page_start(const std::string& token) {
  if (auto start = parse_unsigned(token.empty() ? "0" : token)) return start;
  return invalid("page_token: {} is not from this call", quote(token));
}

void fill_page(std::span<const Place> places, std::size_t first, std::size_t size,
               v1::ListPlacesResponse& response) {
  std::size_t next = first;
  for (std::size_t bytes = 0; next < places.size() && next - first < size && bytes < kPartBytes;
       ++next) {
    encode(places[next], *response.add_places());
    bytes += response.places().rbegin()->ByteSizeLong();
  }
  if (next < places.size()) response.set_next_page_token(std::to_string(next));
}

void fill_page(const Frame& keyframe, EntityId first, std::size_t size,
               v1::ListEntitiesResponse& response) {
  response.set_tick(keyframe.tick);
  auto entity = std::ranges::lower_bound(keyframe.entered, first, {}, &EntityState::id);
  for (std::size_t bytes = 0;
       entity != keyframe.entered.end() && size > 0 && bytes < 3 * kPartBytes; ++entity, --size) {
    encode(*entity, keyframe.continuous, *response.add_entities());
    bytes += response.entities().rbegin()->ByteSizeLong();
  }
  if (entity != keyframe.entered.end()) {
    response.set_next_page_token(std::to_string(number(entity->id)));
  }
}

class GridStream final
    : public Stream<grpc::ServerWriteReactor<v1::GetGridResponse>, v1::GetGridResponse> {
 public:
  using Stream::Stream;

  Status begin(const Runtime& runtime, const v1::GetGridRequest& request) {
    const auto grid = PROWL_TRY(runtime.find(request.world_id()))->view()->grid();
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

class WorldService final : public v1::WorldService::CallbackService {
 public:
  WorldService(Runtime& runtime, OpenStreams& streams) : runtime_(runtime), streams_(streams) {}

  Unary* CreateWorld(Context* context, const v1::CreateWorldRequest* request,
                     v1::CreateWorldResponse* response) override {
    const Call call(context);
    return call.start([&]() -> Status {
      runtime_.queries().post([=, this] { call.finish(create_world(*request, *response)); });
      return {};
    });
  }

  Unary* ListWorlds(Context* context, const v1::ListWorldsRequest* request,
                    v1::ListWorldsResponse* response) override {
    return Call(context).run([&]() -> Status {
      const std::size_t size = page_size(request->page_size(), kWorldsPerPage);
      std::vector<WorldInfo> page = runtime_.list(request->page_token(), size + 1);
      if (page.size() > size) {
        page.pop_back();
        response->set_next_page_token(page.back().id);
      }
      for (WorldInfo& info : page) {
        info.brains = nullptr;
        encode(info, *response->add_worlds());
      }
      return {};
    });
  }

  Unary* GetWorld(Context* context, const v1::GetWorldRequest* request,
                  v1::GetWorldResponse* response) override {
    return Call(context).run([&]() -> Status {
      encode(PROWL_TRY(runtime_.find(request->world_id()))->info(), *response->mutable_world());
      return {};
    });
  }

  Unary* UpdateWorld(Context* context, const v1::UpdateWorldRequest* request,
                     v1::UpdateWorldResponse* response) override {
    const Call call(context);
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      if (!request->has_paused()) return invalid("no setting is given; set `paused`");
      world->submit(SetPaused{request->paused()}, key_of(*request),
                    call.then([=](const Outcome&) -> Status {
                      encode(world->info(), *response->mutable_world());
                      return {};
                    }));
      return {};
    });
  }

  Unary* DeleteWorld(Context* context, const v1::DeleteWorldRequest* request,
                     v1::DeleteWorldResponse* /*response*/) override {
    return Call(context).run([&]() -> Status {
      PROWL_TRY(runtime_.delete_world(request->world_id(), key_of(*request)));
      spdlog::info("deleted world {}", quote(request->world_id()));
      return {};
    });
  }

  grpc::ServerWriteReactor<v1::GetGridResponse>* GetGrid(
      Context* /*context*/, const v1::GetGridRequest* request) override {
    return GridStream::open<GridStream>(streams_, runtime_, *request);
  }

  Unary* ListPlaces(Context* context, const v1::ListPlacesRequest* request,
                    v1::ListPlacesResponse* response) override {
    return Call(context).run([&]() -> Status {
      const Places places = PROWL_TRY(runtime_.find(request->world_id()))->view()->places();
      const std::uint64_t first = PROWL_TRY(page_start(request->page_token()));
      fill_page(*places, first, page_size(request->page_size(), kPlacesPerPage), *response);
      return {};
    });
  }

  Unary* EditGrid(Context* context, const v1::EditGridRequest* request,
                  v1::EditGridResponse* response) override {
    const Call call(context);
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      if (!request->has_edit()) return missing("edit");
      GridEdit edit = PROWL_TRY(decode_edit(request->edit()).at("edit"));
      world->submit(std::move(edit), key_of(*request),
                    call.then([=](const Outcome& outcome) -> Status {
                      response->set_revision(outcome.revision);
                      return {};
                    }));
      return {};
    });
  }

  Unary* LoadBrain(Context* context, const v1::LoadBrainRequest* request,
                   v1::LoadBrainResponse* response) override {
    const Call call(context);
    return call.start([&]() -> Status {
      runtime_.queries().post(
          [=, this] { call.start([&] { return load_brain(call, *request, response); }); });
      return {};
    });
  }

  Unary* SendInputs(Context* context, const v1::SendInputsRequest* request,
                    v1::SendInputsResponse* response) override {
    const Call call(context);
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      Inputs inputs = PROWL_TRY(decode_inputs(request->inputs()));
      world->submit(std::move(inputs), key_of(*request),
                    call.then([=](const Outcome& outcome) -> Status {
                      encode(outcome, *response->mutable_outcome());
                      return {};
                    }));
      return {};
    });
  }

  Unary* ListEntities(Context* context, const v1::ListEntitiesRequest* request,
                      v1::ListEntitiesResponse* response) override {
    const Call call(context);
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      const std::uint64_t first = PROWL_TRY(page_start(request->page_token()));
      const std::size_t size = page_size(request->page_size(), kEntitiesPerPage);
      world->keyframe(runtime_.off_strand(call.then([=](const FramePtr& keyframe) -> Status {
        fill_page(*keyframe, EntityId{first}, size, *response);
        return {};
      })));
      return {};
    });
  }

  Unary* ExplainEntity(Context* context, const v1::ExplainEntityRequest* request,
                       v1::ExplainEntityResponse* response) override {
    const Call call(context);
    return call.start([&]() -> Status {
      const auto world = PROWL_TRY(runtime_.find(request->world_id()));
      const bool continuous = world->info().settings.continuous;
      world->explain(EntityId{request->entity_id()},
                     runtime_.off_strand(call.then([=](const Explanation& explanation) -> Status {
                       encode(explanation, continuous, *response->mutable_explanation());
                       return {};
                     })));
      return {};
    });
  }

 private:
  Status create_world(const v1::CreateWorldRequest& request, v1::CreateWorldResponse& response) {
    const WorldSpec spec = PROWL_TRY(decode_world(request));
    const CreatedWorld info = PROWL_TRY(runtime_.create_world(spec, key_of(request)));
    spdlog::info("created world {}: {}x{} cells, {} NPCs", quote(info.id), info.bounds.width,
                 info.bounds.height, info.npcs);
    encode(info, *response.mutable_world());
    response.set_collision_rule(spec.map.collision_rule);
    for (const std::string& warning : spec.map.warnings) response.add_warnings(warning);
    for (const std::string& warning : info.brain_warnings) response.add_warnings(warning);
    return {};
  }

  Status load_brain(const Call& call, const v1::LoadBrainRequest& request,
                    v1::LoadBrainResponse* response) {
    const auto world = PROWL_TRY(runtime_.find(request.world_id()));
    if (!request.has_brain()) return missing("brain");
    const auto brain = PROWL_TRY(compile_brain(
        decode(request.brain()), world->info().settings.tick_rate, world->view()->places()));
    world->submit(prowl::LoadBrain{brain}, key_of(request),
                  call.then([=](const Outcome&) -> Status {
                    response->set_name(brain->name);
                    std::vector<std::string> warnings = brain->warnings;
                    trim_warnings(warnings);
                    response->mutable_warnings()->Add(warnings.begin(), warnings.end());
                    return {};
                  }));
    return {};
  }

  Runtime& runtime_;
  OpenStreams& streams_;
};

}  // namespace

std::unique_ptr<grpc::Service> make_world_service(Runtime& runtime, OpenStreams& streams) {
  return std::make_unique<WorldService>(runtime, streams);
}

}  // namespace prowl
