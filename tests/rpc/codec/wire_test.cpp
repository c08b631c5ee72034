#include <cmath>
#include <numeric>
#include <set>

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "cpp/replica.h"
#include "rpc/codec/frame_parts.h"
#include "rpc/codec/frame_size.h"
#include "rpc/codec/wire_explanation.h"
#include "rpc/codec/wire_inputs.h"
#include "rpc/codec/wire_messages.h"
#include "rpc/services/request_key.h"
#include "support/drawing.h"

namespace prowl {
namespace {

constexpr EntityId kId{UINT64_MAX};
constexpr EntityId kOther{0};
constexpr std::size_t kMaxMessageBytes = std::size_t{4} << 20U;

TEST(WireInputs, EveryKindComesBackAsItWent) {
  const std::vector<NamedValue> values = {
      {"a", true}, {"b", -2.5}, {"c", std::string("3s")}, {"d", Cell{-1, 2}}};
  const Inputs inputs = {
      Spawn{kId, EntityKind::player, {1, 2}},
      Spawn{.place = "den", .route_place = "beat"},
      Spawn{kId,
            EntityKind::npc,
            {},
            "lion",
            2.5,
            {{1, 1}},
            "",
            "",
            values,
            "cats",
            0,
            Heading::northeast,
            {{{"water", 2, false}}, 3},
            Vec2{1.5, -2.25},
            0.4,
            90},
      Remove{kId},
      MovePlayer{kId, {3, 4}, 5},
      MovePlayer{.position = Vec2{}},
      SetBrain{kId, "lion"},
      paint({{1, 1}}, "wall"),
      SetVariables{kId, values},
      SetHealth{kId, 0},
      Hit{kId, kOther, 0},
      Hit{kId},
      Noise{{1, 2}, 3, kOther},
      Signal{kId, "alarm"},
      FinishAct{kId, "swipe", false, 9},
      Order{kId, OrderKind::move, {1, 2}, {}, 0},
      Order{kId, OrderKind::follow, {}, kOther},
      Order{kId, OrderKind::attack, {}, kId, 3},
      Order{kId, OrderKind::hold},
      Order{{},
            OrderKind::move,
            {1, 2},
            {},
            {},
            {kId, kOther},
            Formation::offsets,
            {{-1, 2}, {3, -4}},
            2,
            Heading::north,
            true},
      Order{kId, OrderKind::release},
      Teleport{kId, {1, 2}},
      Teleport{kId, {}, Vec2{1.5, 2}},
      KnockBack{kId, {1, 2}, 3, 4},
      Afflict{kId, Effect::slow, 5, 0.5},
      Afflict{kId, Effect::root, 5},
      Veto{kId, 7},
      Hazard{1, Projectile{{1, 2}, {3, 4}, {}, 5, 6}, 7},
      Hazard{1, Projectile{{1, 2}, {}, kOther}, 7},
      Hazard{2, Circle{{1, 2}, 3}, 4},
      Hazard{3, Rect{{1, 2}, 3, 4}, 0},
      SetTraits{kId,
                {"key"},
                {"Wet"},
                {{"gold", 2.5}},
                {"wood"},
                "",
                0.0,
                Mover(),
                Heading::east,
                "",
                false,
                0},
      SetTraits{kId},
      SetWorldVariables{values, {"alarm"}},
      Spawn{.kind = EntityKind::object,
            .tags = {"tree"},
            .facts = {{"wood", 3}},
            .look = "oak",
            .hidden = true,
            .slots = 0,
            .solid = true},
      ChangeThreat{kId, ThreatChange::set, kOther, 2.5},
      ChangeThreat{kId, ThreatChange::clear},
      ChangeThreat{kId, ThreatChange::taunt, kOther, 0, 30},
      PlacesEdit{{"old"},
                 {{"den", "lair", PlaceKind::region, {{1, 2}}, {{{1, 2}, 3, 4}}, {{"a", "b"}}}}},
      Spawn{.within = Rect{{1, 2}, 3, 4}},
      Spawn{.within_place = "den"},
      Spawn{.nearest = true},
      Spawner{"rats", {{.brain = "rat", .within_place = "den"}}, 3, 4, kId},
      Spawner{.name = "all", .each = "spawn"},
      RemoveSpawner{"rats", true}};
  std::set<std::size_t> kinds;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    v1::Cue message;
    encode(Cue{3, 4, inputs[i]}, {}, message);
    const Cue cue = must(decode_message<Cue>(message, {}));
    EXPECT_TRUE(cue.input == inputs[i]) << i << ": " << message.DebugString();
    EXPECT_EQ(std::pair(cue.at, cue.every), std::pair(3UL, 4UL));
    kinds.insert(inputs[i].index());
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<Input> - 1);  // all but Malformed
}

Input read(const std::string& text) {
  Repeated<v1::Input> messages;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, messages.Add()));
  return must(decode_inputs(messages, {})).at(0);
}

TEST(WireInputs, WhatIsLeftOutHasItsDefaultOrIsNamed) {
  EXPECT_TRUE(read("spawn {cell {}}") == Input(Spawn()));
  EXPECT_TRUE(read("hit {}") == Input(Hit()));
  EXPECT_TRUE(read("finish_act {}") == Input(FinishAct()));
  EXPECT_TRUE(read("knock_back {from {}}") == Input(KnockBack()));
  EXPECT_TRUE(read("hazard {projectile {from {} toward {}}}") == Input(Hazard()));
  const std::map<std::string, std::string> complaints = {
      {"order {}", "kind: give `move_to`"},
      {"teleport {}", "to: give `cell` or `position`"},
      {"noise {}", "cell: this field is required"},
      {"afflict {ticks: 1}", "effect: this field is required"},
      {"afflict {effect: 9}", "effect: 9 is not a value"},
      {"afflict {effect: EFFECT_SLOW ticks: 1}", "speed_factor: a slow needs one"},
      {"hazard {ticks: 1}", "shape: give"},
      {"hazard {projectile {from {}}}", "projectile: aim: give"},
      {"set_variables {values {key: 'x' value {}}}", "values: \"x\": give `flag`"}};
  for (const auto& [text, complaint] : complaints) {
    EXPECT_THAT(std::get<Malformed>(read(text)).message, testing::StartsWith(complaint));
  }
}

TEST(WireInputs, AFingerprintIgnoresTheOrderOfAMapAndTakesANaNAsItself) {
  std::set<std::uint64_t> fingerprints;
  for (int first = 0; first < 20; ++first) {
    v1::StepRequest request;
    auto& values = *request.add_inputs()->mutable_set_variables()->mutable_values();
    for (int i = 0; i < 20; ++i) values[std::to_string((first + i) % 20)].set_number(NAN);
    fingerprints.insert(fingerprint_of(request));
  }
  EXPECT_EQ(fingerprints.size(), 1U);
}

TEST(WireExplanation, OneThatIsTooLongIsCutAndSaysSo) {
  Explanation explanation{.entity = {.decision = {std::make_shared<Label>()}},
                          .notes = {"stunned"}};
  explanation.reasoning.conditions.resize(10, {.text = std::string(1'000, 'x')});
  v1::Explanation small;
  encode(explanation, false, small);
  EXPECT_EQ(std::pair(small.conditions_size(), small.truncated()), std::pair(10, false));

  explanation.reasoning.conditions.resize(9'000, explanation.reasoning.conditions[0]);
  v1::Explanation large;
  encode(explanation, false, large);
  EXPECT_TRUE(large.truncated());
  EXPECT_EQ(large.notes(0), "stunned");
  EXPECT_NEAR(large.ByteSizeLong(), kMaxExplanationBytes, 2'000);
}

/// Sends a frame to a replica, and gives the size of each message.
std::vector<std::size_t> send(const Frame& frame, Replica& replica) {
  std::vector<std::size_t> sizes;
  FrameParts parts(Delivery::of(std::make_shared<PublishedFrame>(frame)), std::string(24, 'e'), {},
                   false);
  while (!parts.done()) {
    Rope message;
    parts.next(v1::SubscribeResponse::kFrameFieldNumber, message);
    std::string bytes;
    for (const Rope::Stretch& stretch : std::move(message).stretches()) bytes += *stretch;
    v1::SubscribeResponse response;
    EXPECT_TRUE(response.ParseFromString(bytes));
    EXPECT_EQ(must(replica.apply(response)), parts.done());
    sizes.push_back(bytes.size());
  }
  EXPECT_EQ(encode_and_count(frame), std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}));
  return sizes;
}

TEST(WireFrames, EveryListOfALargeFrameReachesAReplicaInPartsThatFit) {
  constexpr int kCount = 60'000;
  std::vector<std::shared_ptr<const Label>> labels(3'000);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    labels[i] = std::make_shared<Label>(Label{std::to_string(i), std::string(2'000, 'r'), "b"});
  }
  Frame keyframe{.grid = std::make_shared<Grid>(Drawing(".").grid()), .continuous = true};
  Frame delta{.tick = 1, .inputs = 5, .continuous = true};
  const auto idle = std::make_shared<Label>(Label{"idle"});
  for (int i = 0; i < kCount; ++i) {
    const EntityId id{UINT64_MAX - i};
    keyframe.entered.push_back({id, EntityKind::npc, {-i, i}, {idle}, {0.25, 0.5}, 2});
    delta.moves.push_back({id, {i, -i}, 3, {0.75, 0.125}});
    delta.decisions.push_back({id, {labels[i % labels.size()], if_set(i % 2 == 0, kOther)}});
    delta.stopped.push_back(id);
    delta.events.push_back({id, EventKind::brain_fault, {i, 1}, "x", if_set(i % 2 == 0, kOther)});
  }
  Replica replica;
  EXPECT_THAT(send(keyframe, replica), testing::Each(testing::Lt(kMaxMessageBytes)));
  EXPECT_EQ(replica.entities().at(UINT64_MAX - 7).position, (Vec2{-6.75, 7.5}));
  const std::vector<std::size_t> sizes = send(delta, replica);
  EXPECT_THAT(sizes, testing::Each(testing::Lt(kMaxMessageBytes)));
  EXPECT_LT(sizes.size(), 100U);  // with a label for each decision there would be more

  EXPECT_EQ(replica.latest().accepted_inputs(), 5U);
  for (int i = 0; i < kCount; ++i) {
    const ReplicaEntity& entity = replica.entities().at(UINT64_MAX - i);
    ASSERT_EQ(entity.position, (Vec2{i + 0.75, 0.125 - i}));
    ASSERT_EQ(entity.size, 2U);
    ASSERT_EQ(entity.label->action(), std::to_string(i % labels.size()));
    ASSERT_EQ(entity.target_id.has_value(), i % 2 == 0);
    ASSERT_EQ(replica.latest().moves().ticks(i), 3U);
    ASSERT_EQ(replica.latest().stopped(i), UINT64_MAX - i);
    const v1::Event& event = replica.events()[i];
    ASSERT_EQ(std::tuple(event.kind(), event.cell().x(), event.has_target_id()),
              std::tuple(v1::EVENT_KIND_BRAIN_FAULT, i, i % 2 == 0));
  }
}

TEST(WireFrames, ReadersOfOneFrameShareItsBytes) {
  const auto frame = std::make_shared<PublishedFrame>(Frame{.moves = std::vector<Move>(5'000)});
  const auto bulk_of = [&] {
    Rope message;
    FrameParts(Delivery::of(frame), "e", {}, false).next(1, message);
    return std::move(message).stretches().back();
  };
  const Rope::Stretch first = bulk_of();
  EXPECT_GE(first->size(), 20'000U);
  EXPECT_EQ(first, bulk_of());
}

}  // namespace
}  // namespace prowl
