// Batches are cut into slices, a window of slices runs on the workers, and their answers are
// written in order. A slice pauses once it has a message's worth of answers. So when the client
// stops reading, the work stops too, and the stream holds one message for each slice of the window.
#include "rpc/services/path_stream.h"

#include <atomic>
#include <deque>

#include "rpc/access/player_view.h"
#include "rpc/services/answers.h"
#include "rpc/streams/stream.h"

namespace prowl {
namespace {

constexpr int kQueriesPerSlice = 32;

struct Slice {
  std::shared_ptr<const v1::StreamPathsRequest> batch;
  std::shared_ptr<const WorldView> world;
  std::shared_ptr<SearchBudget> budget;  // of the batch
  int next = 0;
  int end = 0;
  bool is_ready = false;
  v1::StreamPathsResponse response;  // the worker's own until it is ready
};

void answer_some(const Pass& pass, Slice& slice, const std::atomic<bool>& abandoned) {
  v1::StreamPathsResponse& response = slice.response;
  response.Clear();
  response.set_revision(slice.world->grid()->revision());
  response.set_tag(slice.batch->tag());
  response.set_first_index(slice.next);
  for (std::size_t bytes = 0; slice.next < slice.end && bytes < kPartBytes / 2 && !abandoned;) {
    v1::PathResult& result = *response.add_results();
    answer_for(pass, *slice.world, *slice.budget, slice.batch->queries(slice.next++), result);
    bytes += result.ByteSizeLong();
  }
}

class PathStream final : public Stream<PathReactor, v1::StreamPathsResponse> {
 public:
  using Stream::Stream;

  Status begin(Runtime& runtime) {
    runtime_ = &runtime;
    window_ = 4 * static_cast<std::size_t>(runtime.queries().threads());
    return {};
  }

  void OnReadDone(bool ok) override {
    update([&] {
      reading_ = false;
      if (!ok) return end({});
      if (!is_ending()) end_on_error(take_batch());
      keep_busy();
    });
  }

 private:
  Status take_batch() {
    auto request = PROWL_TRY(admission().take<v1::StreamPathsRequest>(request_));
    request_.Clear();
    const auto world = view_for(pass().caller(), *PROWL_TRY(runtime_->find(request.world_id())));
    hold_ = runtime_->temporary_worlds().hold(request.world_id());
    const int count = request.queries_size();
    if (count == 0) return invalid("queries: a batch needs at least one");
    Capacity& capacity = runtime_->capacity();
    PROWL_TRY(capacity.check(Limit::batch_queries, count).at("queries"));
    if (!slices_.empty()) PROWL_TRY(capacity.check_memory());
    const auto budget = std::make_shared<SearchBudget>(
        capacity, pass().caller().role == Role::player, [this] { return abandoned_.load(); });
    const auto batch = std::make_shared<const v1::StreamPathsRequest>(std::move(request));
    for (int first = 0; first < count; first += kQueriesPerSlice) {
      slices_.push_back(std::make_shared<Slice>(
          Slice{batch, world, budget, first, std::min(first + kQueriesPerSlice, count)}));
    }
    return {};
  }

  void start(const std::shared_ptr<Slice>& slice) {
    slice->is_ready = false;
    runtime_->queries().post([self = share(this), slice] {
      answer_some(self->pass(), *slice, self->abandoned_);
      self->update([&] { slice->is_ready = true; });
    });
  }

  void keep_busy() {
    for (; started_ < std::min(slices_.size(), window_); ++started_) start(slices_[started_]);
    if (!reading_ && !is_ending() && slices_.size() < window_) {
      reading_ = true;
      StartRead(&request_);
    }
  }

  bool fill(v1::StreamPathsResponse& response) override {
    const bool ready = !slices_.empty() && slices_.front()->is_ready;
    if (ready) {
      const std::shared_ptr<Slice>& slice = slices_.front();
      response = std::move(slice->response);
      if (slice->next < slice->end) {
        start(slice);
      } else {
        slices_.pop_front();
        --started_;
      }
    }
    keep_busy();
    return ready;
  }

  bool owes() const override { return !slices_.empty(); }
  void release() override { abandoned_ = true; }

  Runtime* runtime_ = nullptr;
  TemporaryWorlds::Hold hold_;
  std::size_t window_ = 0;
  grpc::ByteBuffer request_;
  bool reading_ = false;
  std::atomic<bool> abandoned_ = false;
  std::deque<std::shared_ptr<Slice>> slices_;
  std::size_t started_ = 0;  // how many of `slices_` have gone to the workers
};

}  // namespace

PathReactor* open_path_stream(const AdmissionPtr& admission, Runtime& runtime,
                              OpenStreams& streams) {
  return PathStream::open<PathStream>(admission, streams, runtime);
}

}  // namespace prowl
