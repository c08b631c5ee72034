#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "sim/world.h"

namespace prowl {

inline constexpr std::size_t kMaxBreakpoints = 64;

/// Something at whose beginning a world pauses.
struct Breakpoint {
  enum class On : std::uint8_t { node, state, act, stuck };

  On on = On::stuck;
  std::optional<EntityId> entity;  ///< Without one, it is for all.
  std::string brain;               ///< Likewise, but a node or a state needs one.
  std::uint32_t node = 0;
  std::string name;  ///< Of the state, or of the act unless any will do.
};

struct BreakpointHit {
  Breakpoint breakpoint;
  EntityId entity{};
  Tick tick = 0;
};

/// The breakpoints of one world. They only read it, so they change nothing that happens in it.
class Breakpoints {
 public:
  /// Takes all of them in place of those that it has, or none.
  Status set(std::vector<Breakpoint> breakpoints, const World& world);
  /// Drops those on its nodes, which have other numbers now.
  void note_reload(const std::string& brain);
  /// Call it after each tick. It says whether one applies.
  bool check(const World& world, const Frame& frame);

  std::vector<Breakpoint> all() const;
  /// Of the latest tick.
  const std::optional<BreakpointHit>& hit() const { return hit_; }

 private:
  struct Watch {
    Breakpoint breakpoint;
    std::unordered_set<EntityId> inside;  ///< Those who reached its node in the latest tick.
  };

  static std::optional<EntityId> find_newcomer(Watch& watch, const World& world);

  std::vector<Watch> watches_;
  std::optional<BreakpointHit> hit_;
};

}  // namespace prowl
