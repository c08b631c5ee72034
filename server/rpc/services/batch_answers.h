// A batch is answered on all the workers. Each encodes its own answers while they are in its cache,
// which leaves only the joining of bytes to one thread.
#pragma once

#include <array>
#include <atomic>
#include <string>
#include <vector>

#include <google/protobuf/arena.h>

#include "rpc/calls/calls.h"
#include "rpc/services/answers.h"
#include "runtime/threads/executors.h"

namespace prowl {

/// Appends the `results` of a `Response`. Once the reply is full, the rest fail without being run.
template <class Response, class Request>
void append_answers(Pool& pool, const Call& call, const WorldView& world, SearchBudget& budget,
                    const Request& request, std::string& bytes) {
  constexpr std::size_t kQueriesPerTask = 4;
  const auto count = static_cast<std::size_t>(request.queries_size());
  std::vector<std::string> parts((count / kQueriesPerTask) + 1);
  std::atomic<std::size_t> used = 0;
  pool.run(count, kQueriesPerTask, [&](std::size_t begin, std::size_t end) {
    std::string& part = parts[begin / kQueriesPerTask];
    alignas(8) std::array<char, 8'192> room;
    for (auto i = static_cast<int>(begin); std::cmp_less(i, end) && !call.is_cancelled(); ++i) {
      google::protobuf::Arena arena(room.data(), room.size());
      Response& one = *google::protobuf::Arena::CreateMessage<Response>(&arena);
      auto& result = *one.add_results();
      if (used <= kMaxAnswerBytes)
        answer_for(call.pass(), world, budget, request.queries(i), result);
      const std::size_t before = part.size();
      one.AppendToString(&part);
      const std::size_t total = used += part.size() - before;
      if (total <= kMaxAnswerBytes) continue;
      encode(failure(Code::resource_exhausted, "the reply is full (3 MiB); ask again"),
             *result.mutable_error());
      part.resize(before);
      one.AppendToString(&part);
    }
  });
  for (const std::string& part : parts) bytes += part;
}

}  // namespace prowl
