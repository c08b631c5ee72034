#include "cpp/found_path.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

#include "cpp/client.h"
#include "cpp/ground.h"
#include "cpp/make.h"

namespace prowl {
namespace {

constexpr std::size_t kLargestBatch = 1'000;

FoundPath unpack(v1::Path path, std::uint64_t revision) {
  std::vector<Cell> cells = unpack_cells(path.cells());
  std::vector<int> levels = unpack_levels(path.cells());
  path.clear_cells();
  return {path.status(), path.cost(),     std::move(cells),
          revision,      std::move(path), std::move(levels)};
}

/// Deals queries into batches. The server's limits are settings, so it learns them from refusals.
class PathBatches {
 public:
  explicit PathBatches(std::span<const v1::PathQuery> queries)
      : queries_(queries), waiting_(queries.size()), answers_(queries.size(), Error{}) {
    std::iota(waiting_.begin(), waiting_.end(), 0);
  }

  bool is_done() const { return waiting_.empty(); }

  v1::FindPathsRequest next_request(const std::string& world_id) {
    size_ = std::min(size_, waiting_.size());
    v1::FindPathsRequest request;
    request.set_world_id(world_id);
    for (std::size_t i = 0; i < size_; ++i) *request.add_queries() = queries_[waiting_[i]];
    return request;
  }

  /// Says whether the batch could be made smaller.
  bool halve() {
    largest_ = size_ /= 2;
    return size_ > 0;
  }

  void take(v1::FindPathsResponse response) {
    std::size_t settled = 0;
    for (v1::PathResult& result : *response.mutable_results()) {
      const std::size_t index = waiting_.front();
      waiting_.pop_front();
      const auto code = static_cast<Code>(result.error().code());
      // Those before it may have used up the reply's room or the batch's work.
      if (code == Code::resource_exhausted && settled > 0) {
        waiting_.push_back(index);
        continue;
      }
      ++settled;
      if (result.has_error()) {
        answers_[index] = Error{code, result.error().message()};
      } else {
        answers_[index] = unpack(std::move(*result.mutable_path()), response.revision());
      }
    }
    size_ = settled == size_ ? std::min(2 * size_, largest_) : settled;
  }

  std::vector<Result<FoundPath>> answers() && { return std::move(answers_); }

 private:
  std::span<const v1::PathQuery> queries_;
  std::deque<std::size_t> waiting_;
  std::vector<Result<FoundPath>> answers_;
  std::size_t largest_ = kLargestBatch;
  std::size_t size_ = kLargestBatch;
};

}  // namespace

Result<FoundPath> Client::find_path(const std::string& world_id, Cell start, Cell goal) const {
  return find_path(world_id, make::query(start, goal));
}

Result<FoundPath> Client::find_path(const std::string& world_id, const v1::PathQuery& query) const {
  v1::FindPathRequest request;
  request.set_world_id(world_id);
  *request.mutable_query() = query;
  v1::FindPathResponse response = PROWL_TRY(call(request));
  return unpack(std::move(*response.mutable_path()), response.revision());
}

Result<std::vector<Result<FoundPath>>> Client::find_paths(
    const std::string& world_id, std::span<const v1::PathQuery> queries) const {
  PathBatches batches(queries);
  while (!batches.is_done()) {
    auto response = call(batches.next_request(world_id));
    if (response) {
      batches.take(*std::move(response));
    } else if (response.error().code != Code::resource_exhausted || !batches.halve()) {
      return response.error();
    }
  }
  return std::move(batches).answers();
}

}  // namespace prowl
