#include "rpc/answers.h"

#include "path/pathfinder.h"
#include "rpc/wire_paths.h"

namespace prowl {

Status answer(const Grid& grid, const v1::PathQuery& query, v1::Path& message) {
  thread_local Pathfinder pathfinder;
  const Path path = PROWL_TRY(pathfinder.find(grid, PROWL_TRY(decode_query(query))));
  encode(path, message);
  if (message.ByteSizeLong() <= kMaxAnswerBytes) return {};
  message.Clear();
  return failure(Code::resource_exhausted,
                 "a path of {} cells is past a reply's limit of 3 MiB; ask for its turning points",
                 path.cells.size());
}

}  // namespace prowl
