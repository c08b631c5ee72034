#include "bench/soak_load.h"

#include <atomic>
#include <thread>

#include "support/corpus.h"
#include "support/results.h"

namespace prowl {
namespace {

constexpr int kSide = 64;
constexpr int kResidents = 100;
constexpr std::uint64_t kPlayer = 999;
constexpr std::uint64_t kFirstVisitor = 1'000;
/// How many rounds a passing world, NPC, link or subscriber stays.
constexpr std::uint64_t kStay = 8;

std::string passing_world(std::uint64_t round) { return fmt::format("passing-{}", round); }

void set_area(v1::Area& area, std::uint64_t round) {
  if (round % 2 == 0) {
    area.mutable_around()->set_entity_id(kFirstVisitor + round);
    area.mutable_around()->set_radius(12);
  } else {
    area.mutable_rect()->set_x(static_cast<int>(round % kSide));
    area.mutable_rect()->set_width(20);
    area.mutable_rect()->set_height(kSide);
  }
}

}  // namespace

/// A subscriber on a connection of its own, which reads all that comes.
class SoakLoad::Listener {
 public:
  Listener(const std::string& address, const v1::SubscribeRequest& request)
      : client_(address), reader_(client_.subscribe(request)) {
    if (!reader_->read(first_)) must(reader_->finish());
    thread_ = std::jthread([this] {
      for (v1::SubscribeResponse response; reader_->read(response);) ++frames_;
    });
  }
  ~Listener() { reader_->cancel(); }

  const std::string& id() const { return first_.subscription_id(); }
  std::uint64_t frames() const { return frames_; }

 private:
  Client client_;
  std::unique_ptr<Reader<v1::SubscribeResponse>> reader_;
  v1::SubscribeResponse first_;
  std::atomic<std::uint64_t> frames_ = 0;
  std::jthread thread_;
};

SoakLoad::SoakLoad(std::string address) : address_(std::move(address)), client_(address_) {
  must(client_.call(world("live", false, kResidents)));
  v1::CreateWorldRequest stepped = world("stepped", true, kResidents);
  stepped.set_continuous(true);
  must(client_.call(stepped));
  v1::SubscribeRequest request;
  request.set_world_id("live");
  stalled_for_good_ = client_.subscribe(request);
}

SoakLoad::~SoakLoad() = default;

void SoakLoad::play_round() {
  turn_over_worlds();
  change_worlds();
  turn_over_listeners();
  ask_questions();
  ++round_;
}

std::string SoakLoad::summary() const {
  const std::string text = fmt::format(
      "{} worlds, {} requests with ids, {} inputs ({} refused), {} subscribers, {} frames, {} "
      "paths",
      round_ + 2, requests_, inputs_, rejections_, subscribers_, frames_, paths_);
  if (frames_ == 0 || paths_ == 0 || rejections_ * 4 > inputs_) {
    throw std::runtime_error("part of the load came to nothing: " + text);
  }
  return text;
}

/// Open ground with pillars, and one more wall that differs from world to world.
v1::CreateWorldRequest SoakLoad::world(const std::string& id, bool is_stepped, int npcs) {
  v1::CreateWorldRequest request;
  request.set_world_id(id);
  request.set_request_id(request_id());
  request.set_clock(is_stepped ? v1::CLOCK_STEPPED : v1::CLOCK_REAL_TIME);
  v1::File& map = *request.mutable_map_files()->add_files();
  map.set_name("pillars.txt");
  const Cell wall{static_cast<int>(random_.below(kSide)),
                  static_cast<int>(random_.below(kSide)) | 1};
  Rect{{}, kSide, kSide}.for_each([&](Cell cell) {
    const bool is_wall = (cell.x % 4 == 3 && cell.y % 4 == 3) || cell == wall;
    map.mutable_text()->append(is_wall ? "#" : ".").append(cell.x == kSide - 1 ? "\n" : "");
  });
  request.add_brains()->set_text(load("config/brains/harrier.yaml").content);
  request.add_brains()->set_text(load("config/brains/deer.yaml").content);
  for (int i = 0; i <= npcs; ++i) {
    v1::Spawn& spawn = *request.add_spawns();
    spawn.mutable_cell()->set_x(4 * (i % 16));
    spawn.mutable_cell()->set_y(8 * (i / 16));
    spawn.set_id(i < npcs ? i : kPlayer);
    i < npcs ? spawn.set_brain(i % 2 == 0 ? "harrier" : "deer")
             : spawn.set_kind(v1::ENTITY_KIND_PLAYER);
  }
  return request;
}

void SoakLoad::turn_over_worlds() {
  const bool is_stepped = round_ % 2 == 0;
  must(client_.call(world(passing_world(round_), is_stepped, 4)));
  if (is_stepped) {
    v1::StepRequest step;
    step.set_world_id(passing_world(round_));
    must(client_.call(step));
  }
  if (round_ < kStay) return;
  v1::DeleteWorldRequest request;
  request.set_world_id(passing_world(round_ - kStay));
  request.set_request_id(request_id());
  must(client_.call(request));
}

void SoakLoad::add_inputs(google::protobuf::RepeatedPtrField<v1::Input>& inputs) {
  v1::Spawn& spawn = *inputs.Add()->mutable_spawn();
  spawn.set_id(kFirstVisitor + round_);
  spawn.set_brain("harrier");
  place(*spawn.mutable_cell());
  v1::MovePlayer& move = *inputs.Add()->mutable_move_player();
  move.set_id(kPlayer);
  move.mutable_cell()->set_x(std::abs(static_cast<int>(round_ / 2 % 120) - 60));
  move.mutable_cell()->set_y(kSide / 2);
  v1::Hit& hit = *inputs.Add()->mutable_hit();
  hit.set_id(round_ % kResidents);
  hit.set_attacker_id(kPlayer);
  v1::Hazard& hazard = *inputs.Add()->mutable_hazard();
  hazard.set_id(round_ + 1);
  hazard.set_ticks(10);
  hazard.mutable_circle()->mutable_center()->set_x(random_.fraction() * kSide);
  if (round_ >= kStay) inputs.Add()->mutable_remove()->set_id(kFirstVisitor + round_ - kStay);
}

void SoakLoad::change_worlds() {
  v1::SendInputsRequest send;
  send.set_world_id("live");
  send.set_request_id(request_id());
  add_inputs(*send.mutable_inputs());
  count(must(client_.call(send)).outcome(), send.inputs_size());
  if (round_ % 10 == 0) must(client_.call(send));  // a retry

  v1::StepRequest step;
  step.set_world_id("stepped");
  add_inputs(*step.mutable_inputs());
  count(must(client_.call(step)).outcome(), step.inputs_size());

  // Each of the two worlds gets every other edit.
  const char* world_id = round_ % 2 == 0 ? "live" : "stepped";
  v1::EditGridRequest edit;
  edit.set_world_id(world_id);
  if (round_ % 2 == 0) edit.set_request_id(request_id());
  v1::Paint& paint = *edit.mutable_edit()->add_paints();
  paint.set_terrain(round_ % 4 < 2 ? "wall" : "floor");
  paint.mutable_area()->set_x(static_cast<int>(round_ / 4 % (kSide - 2)));
  paint.mutable_area()->set_y(1);
  paint.mutable_area()->set_width(3);
  paint.mutable_area()->set_height(1);
  v1::Link& link = *edit.mutable_edit()->add_links();
  link.set_name(fmt::format("link-{}", round_));
  place(*link.mutable_from());
  link.mutable_to()->set_y(5);
  if (round_ >= kStay)
    edit.mutable_edit()->add_remove_links(fmt::format("link-{}", round_ - kStay));
  must(client_.call(edit));

  if (round_ % 5 != 0) return;
  v1::LoadBrainRequest reload;
  reload.set_world_id(world_id);
  reload.mutable_brain()->set_text(fmt::format(
      "{{name: deer, behavior: {{selector: [evade, wander: {{as: graze-{}}}]}}}}", round_));
  must(client_.call(reload));
}

void SoakLoad::turn_over_listeners() {
  v1::SubscribeRequest request;
  request.set_world_id(round_ % 5 == 0   ? passing_world(round_)
                       : round_ % 5 == 1 ? "stepped"
                                         : "live");
  if (round_ % 3 != 0) set_area(*request.mutable_area(), round_);
  listeners_.push_back(std::make_unique<Listener>(address_, request));
  ++subscribers_;
  if (request.has_area()) {
    v1::MoveAreasRequest move;
    move.set_world_id(request.world_id());
    move.add_moves()->set_subscription_id(listeners_.back()->id());
    set_area(*move.mutable_moves(0)->mutable_area(), round_ + 1);
    must(client_.call(move));
  }
  if (listeners_.size() > kStay + 1) {  // so that some outlast their worlds
    frames_ += listeners_.front()->frames();
    listeners_.pop_front();
  }
  if (round_ % 47 != 0) return;
  stalled_.push_back(client_.subscribe(request));
  ++subscribers_;
  if (stalled_.size() > 4) stalled_.pop_front();
}

void SoakLoad::ask_questions() {
  v1::FindPathsRequest request;
  request.set_world_id(round_ % 2 == 0 ? "live" : passing_world(round_));
  for (int i = 0; i < 4; ++i) {
    v1::PathQuery& query = *request.add_queries();
    place(*query.mutable_start());
    place(*query.add_goals()->mutable_cell());
  }
  const v1::FindPathsResponse response = must(client_.call(request));
  for (const v1::PathResult& result : response.results()) {
    if (result.path().status() == v1::PATH_STATUS_FOUND) ++paths_;
  }
  v1::ExplainEntityRequest explain;
  explain.set_world_id("live");
  explain.set_entity_id(round_ % kResidents);
  must(client_.call(explain));
}

/// In an even row, where there is never a wall.
void SoakLoad::place(v1::Cell& cell) {
  cell.set_x(static_cast<int>(random_.below(kSide)));
  cell.set_y(static_cast<int>(random_.below(kSide)) & ~1);
}

void SoakLoad::count(const v1::Outcome& outcome, int inputs) {
  inputs_ += inputs;
  rejections_ += outcome.rejections_size();
}

}  // namespace prowl
