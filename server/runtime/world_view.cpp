#include "runtime/world_view.h"

#include <algorithm>

namespace prowl {

Result<Cell> WorldView::cell_of(EntityId id) const {
  std::call_once(sorting_, [this] {
    sorted_.reserve(ids_.size());
    for (std::size_t i = 0; i < ids_.size(); ++i) sorted_.emplace_back(ids_[i], cells_[i]);
    std::ranges::sort(sorted_);
  });
  const auto found = std::ranges::lower_bound(sorted_, id, {}, &std::pair<EntityId, Cell>::first);
  if (found != sorted_.end() && found->first == id) return found->second;
  return failure(Code::not_found, "there is no entity {}", number(id));
}

}  // namespace prowl
