#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/describe.h"
#include "sim/navigation/fields.h"
#include "sim/navigation/shared_goals.h"

namespace prowl {

/// Fields that lead a crowd to one cell from far across the map, where that is less work than a
/// search for each of them.
///
/// One spreads under the budget, on the revision on which it began, and so follows from its `Plan`
/// and its work. An edit does not spoil it: whoever finds its way blocked looks for a route of its
/// own, and a way that has opened is found by a second field, which is made slowly while the first
/// is in use.
class FlowFields {
 public:
  static constexpr std::size_t kMaxFlowFields = 8;
  static constexpr int kMaxRadius = 1'024;

  struct Plan {
    std::shared_ptr<const Grid> grid;
    Cell goal;
    int near = 0;
    int radius = 0;
    Movers::Id mover = 0;
    Tick began = 0;

    static void describe(auto& self, auto& field) {
      field("revision", self.grid);
      field("goal", self.goal, OnMap{});
      field("near", self.near, Between{0, kMaxRadius});
      field("radius", self.radius, Between{0, kMaxRadius});
      field("mover", self.mover);
      field("began", self.began, NotAfterNow{});
    }
  };
  struct Saved {
    Plan plan;
    std::uint64_t cells = 0;  ///< That it has spread from.

    static void describe(auto& self, auto& field) {
      field("", self.plan);
      field("cells", self.cells);
    }
  };
  /// What there is for one body.
  struct Offer {
    Field* field = nullptr;
    bool is_coming = false;  ///< A field that may yet spread to it.
  };

  explicit FlowFields(const Bodies& bodies) : bodies_(bodies) {}

  bool empty() const { return live_.empty(); }
  Offer offer_for(std::size_t index, const Intent& intent) const;
  bool leads_to(Cell goal) const {
    return std::ranges::any_of(live_,
                               [&](const FlowField& flow) { return flow.plan.goal == goal; });
  }
  /// Drops those to a cell that nobody goes to, and those that a newer one has replaced.
  void drop_unused(const SharedGoals& goals);
  /// Between ticks: drops those of movers that nobody has any more.
  void note_removal();

  /// Begins one if a search of so much work for each of a crowd would cost more. Gives its own
  /// work.
  std::int64_t consider(std::size_t index, const Intent& intent, std::int64_t work,
                        std::uint32_t crowd);
  bool is_spreading() const;
  /// Gives the work that it did.
  std::int64_t spread(std::int64_t work);

  std::vector<Saved> save() const;
  /// `mover` is the plan's, on its grid.
  void restore(const Saved& saved, const MoverGrid& mover, std::shared_ptr<const Layer> layer);
  std::size_t bytes() const;

 private:
  struct FlowField {
    Plan plan;
    MoverGrid ground;
    std::shared_ptr<const Layer> layer;
    Field* field;
    Flood flood;
    bool is_used = true;
  };

  bool serves(const FlowField& flow, std::size_t index, const Intent& intent) const;
  void erase_unused();
  bool has_whole_twin(const FlowField& flow) const;
  /// Gives the work that it did.
  std::int64_t begin(const Plan& plan, const MoverGrid& mover, std::shared_ptr<const Layer> layer);
  std::int64_t renew();

  const Bodies& bodies_;
  std::vector<FlowField> live_;               // oldest first
  std::array<Field, kMaxFlowFields> fields_;  // never freed, so that no pointer to one dangles
};

}  // namespace prowl
