// Batches are cut into slices, a window of slices runs on the workers, and their answers are
// written in order. When the client stops reading, the window stays full and the work stops with
// it.
#include "rpc/path_stream.h"

#include <deque>

#include "rpc/batches.h"
#include "rpc/stream.h"

namespace prowl {
namespace {

constexpr int kQueriesPerSlice = 32;

struct Slice {
  std::shared_ptr<const v1::StreamPathsRequest> batch;
  std::shared_ptr<const Grid> grid;
  int begin = 0;
  int end = 0;
  bool done = false;
  std::deque<v1::StreamPathsResponse> responses;  // the worker's own until `done`
};

void answer_slice(Slice& slice) {
  std::size_t bytes = 0;
  for (int i = slice.begin; i < slice.end; ++i) {
    v1::PathResult result;
    answer_item(*slice.grid, slice.batch->queries(i), result);
    const std::size_t size = result.ByteSizeLong();
    bytes += size;
    if (i == slice.begin || bytes > kPartBytes) {
      v1::StreamPathsResponse& response = slice.responses.emplace_back();
      response.set_revision(slice.grid->revision());
      response.set_tag(slice.batch->tag());
      response.set_first_index(i);
      bytes = size;
    }
    *slice.responses.back().add_results() = std::move(result);
  }
}

class PathStream final : public Stream<PathReactor, v1::StreamPathsResponse> {
 public:
  using Stream::Stream;

  Status begin(Runtime& runtime) {
    runtime_ = &runtime;
    window_ = 8 * static_cast<std::size_t>(runtime.queries().threads());
    return {};
  }

  void OnReadDone(bool ok) override {
    update([&] {
      reading_ = false;
      if (!ok) return end({});
      if (!is_ending()) end_on_error(take(std::move(request_)));
      keep_busy();
    });
  }

 private:
  Status take(v1::StreamPathsRequest request) {
    const auto grid = PROWL_TRY(runtime_->find(request.world_id()))->grid();
    const int count = request.queries_size();
    if (count == 0) return invalid("queries: a batch needs at least one");
    PROWL_TRY(check_count(count, kMaxQueries).at("queries"));
    const auto batch = std::make_shared<const v1::StreamPathsRequest>(std::move(request));
    for (int first = 0; first < count; first += kQueriesPerSlice) {
      slices_.push_back(std::make_shared<Slice>(
          Slice{batch, grid, first, std::min(first + kQueriesPerSlice, count)}));
    }
    return {};
  }

  void keep_busy() {
    for (; started_ < std::min(slices_.size(), window_); ++started_) {
      runtime_->queries().post([self = share(this), slice = slices_[started_]] {
        answer_slice(*slice);
        self->update([&] { slice->done = true; });
      });
    }
    if (!reading_ && !is_ending() && slices_.size() < window_) {
      reading_ = true;
      StartRead(&request_);
    }
  }

  bool fill(v1::StreamPathsResponse& response) override {
    const bool ready = !slices_.empty() && slices_.front()->done;
    if (ready) {
      auto& responses = slices_.front()->responses;
      response = std::move(responses.front());
      responses.pop_front();
      if (responses.empty()) {
        slices_.pop_front();
        --started_;
      }
    }
    keep_busy();
    return ready;
  }

  bool owes() const override { return !slices_.empty(); }

  Runtime* runtime_ = nullptr;
  std::size_t window_ = 0;
  v1::StreamPathsRequest request_;
  bool reading_ = false;
  std::deque<std::shared_ptr<Slice>> slices_;
  std::size_t started_ = 0;  // how many of `slices_` have gone to the workers
};

}  // namespace

PathReactor* open_path_stream(Runtime& runtime, OpenStreams& streams) {
  return PathStream::open<PathStream>(streams, runtime);
}

}  // namespace prowl
