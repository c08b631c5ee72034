#include "path/pathfinder.h"

#include "path/query/checks.h"

namespace prowl {

Result<Path> Pathfinder::find(const Grid& grid, const PathQuery& query) {
  return find(PROWL_TRY(MoverGrid::create(grid, query.mover).at("mover")), query);
}

Result<Path> Pathfinder::find(const MoverGrid& mover, const PathQuery& query,
                              const FittedIndex* index) {
  PROWL_TRY(check_query(mover.grid(), query));
  Result<Path> answer = search_path(mover, query, index, scratch_, meter_);
  if (!answer) return answer;
  Path& path = *answer;
  if (path.cells.size() > kMaxPathCells) {
    path.truncated = true;
    path.cells.resize(kMaxPathCells);
    std::erase_if(path.links, [](const LinkTaken& link) { return link.step + 1 >= kMaxPathCells; });
  }
  return answer;
}

}  // namespace prowl
