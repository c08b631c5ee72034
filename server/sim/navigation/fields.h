#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "path/fields/chase_field.h"
#include "path/fields/flee_field.h"
#include "sim/state/bodies.h"

namespace prowl {

/// All that a field depends on, besides the grid.
struct FieldKey {
  enum class Kind : std::uint8_t {
    chase,  ///< To within reach of a body at the first cell. A pack's leaders are at the others.
    flee,   ///< From threats at the cells.
    flow,   ///< To the first cell, for a crowd that is near it.
  };

  std::array<Cell, 4> cells{};
  /// Chase: how many steps ahead of the body. Flee: the safe distance. Flow field: how near.
  std::int32_t steps = 0;
  Kind kind = Kind::chase;
  std::uint8_t count = 1;  ///< Of the cells.
  Movers::Id mover = 0;
  Movers::Id other_mover = 0;  ///< Of the body or the threats.
  std::uint8_t direction = 0;  ///< Of the steps ahead.
  bool is_pack = false;

  friend bool operator==(const FieldKey&, const FieldKey&) = default;
};

struct Field {
  FieldKey key;
  ChaseField chase;  ///< For a flow field too.
  FleeField flee;
  Cell aim;  ///< Of a chase field: the body's cell, or the one so many steps ahead of it.
  const Field* parent = nullptr;   ///< In a pack, the field of its last leader.
  std::vector<Cell> shunned;       ///< The ways of the leaders.
  std::vector<Cell> wanted;        ///< Where it is read in this tick.
  std::uint32_t leader = kNobody;  ///< In a pack, the nearest who goes by it in this tick.
  Tick used = 0;
  std::uint32_t subject = kNobody;  ///< The body that it is about, as a hint.
  bool is_built = false;
  bool is_from_afar = false;  ///< It is one of the `FlowFields`.
  bool leads_all =
      false;  ///< A chase field has a way down from every wanted cell that is not there yet.
};

/// The fields of a world. One lasts until its subject moves, or nobody has asked for it for a
/// while. Its memory is then used for another, so a pointer to it never dangles.
class Fields {
 public:
  /// How far a chase field goes from its target, and a flow field from its goal, on each axis.
  static constexpr int kChaseRadius = 47;

  /// Scratch memory for building.
  struct Workspace {
    Flood flood;
    std::vector<Cell> cells;
  };

  explicit Fields(const Bodies& bodies) : bodies_(bodies) {}

  void begin_tick();
  /// Null if the tick's room for fields has run out, which does not depend on what is cached. Those
  /// about players get room that others cannot take.
  Field* ask(const FieldKey& key, std::uint32_t subject);
  /// Makes each field good for its wanted cells.
  void build(ParallelFor& parallel);

  static void build(const Bodies& bodies, Field& field, Workspace& workspace);
  std::size_t bytes() const;

 private:
  Field*& place_of(const FieldKey& key);
  bool is_worth_keeping(const Field& field) const;
  void fill_table();
  bool take_room(const FieldKey& key, bool is_about_player);

  const Bodies& bodies_;
  std::uint64_t epoch_ = 0;
  std::vector<std::unique_ptr<Field>> live_;
  std::array<std::vector<std::unique_ptr<Field>>, 3> spare_;  // by kind, since sizes differ
  std::vector<Field*> table_;                                 // open addressing
  std::array<std::int64_t, 3> room_{};
  std::vector<Field*> read_;
  std::vector<Workspace> workspaces_;
};

}  // namespace prowl
