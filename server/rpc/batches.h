#pragma once

#include <algorithm>

#include "base/parallel.h"
#include "rpc/answers.h"

namespace prowl {

/// Answers one query of a batch: with its answer, or with an error that fails it alone.
template <class Query, class Item>
void answer_item(const Grid& grid, const Query& query, Item& item) {
  const Status status = answer(grid, query, *item.mutable_path());
  if (!status) encode(status.error(), *item.mutable_error());
}

/// Answers a batch in one message, a round of queries at a time. Once the message is full, the
/// queries that are left fail without being run.
template <class Query, class Item, class IsCancelled>
Status answer_batch(const Grid& grid, const Repeated<Query>& queries, Repeated<Item>& items,
                    ParallelFor& parallel, IsCancelled is_cancelled) {
  constexpr int kRound = 256;
  constexpr std::size_t kGrain = 4;
  const Error full = failure(Code::resource_exhausted, "the reply is full (3 MiB); ask again");
  for (int i = 0; i < queries.size(); ++i) items.Add();

  std::size_t bytes = 0;
  for (int first = 0; first < queries.size(); first += kRound) {
    const int last = std::min(first + kRound, queries.size());
    if (bytes <= kMaxAnswerBytes) {
      parallel.run(last - first, kGrain, [&](std::size_t begin, std::size_t end) {
        for (auto i = static_cast<int>(first + begin); i < static_cast<int>(first + end); ++i) {
          if (!is_cancelled()) answer_item(grid, queries[i], items[i]);
        }
      });
    }
    if (is_cancelled()) return failure(Code::cancelled, "the call was cancelled");
    for (int i = first; i < last; ++i) {
      bytes += items[i].ByteSizeLong();
      if (bytes > kMaxAnswerBytes) encode(full, *items[i].mutable_error());
    }
  }
  return {};
}

}  // namespace prowl
