#include "grid/layer/row_runs.h"

#include <algorithm>
#include <bit>
#include <vector>

namespace prowl {
namespace {

struct Run {
  int y;
  int begin;
  int end;
  std::size_t parent;  ///< An earlier run of its patch, or itself if it is the first.
};

std::size_t first_of(std::vector<Run>& runs, std::size_t run) {
  while (runs[run].parent != run) run = runs[run].parent = runs[runs[run].parent].parent;
  return run;
}

}  // namespace

std::uint16_t label_by_runs(const ChunkBits& fits, DiagonalRule rule,
                            ChunkArray<std::uint16_t>& patches) {
  // Under the other rules, two cells that a diagonal joins are also joined by way of a third.
  const int slack = rule == DiagonalRule::always ? 1 : 0;
  std::vector<Run> runs;
  std::size_t above = 0;  // the first run of the row above that this row may still touch
  for (int y = 0; y < kChunkSide; ++y) {
    const std::size_t row = runs.size();
    for (Lanes open = fits[y]; open != 0;) {
      const int begin = std::countr_zero(open);
      const int end = begin + std::countr_one(open >> begin);
      open &= open + (Lanes{1} << begin);
      runs.push_back({y, begin, end, runs.size()});
      while (above < row && runs[above].end + slack <= begin) ++above;
      for (std::size_t other = above; other < row && runs[other].begin < end + slack; ++other) {
        const std::size_t theirs = first_of(runs, other);
        const std::size_t own = first_of(runs, runs.size() - 1);
        runs[std::max(theirs, own)].parent = std::min(theirs, own);
      }
    }
    above = row;
  }

  std::uint16_t count = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    const Run& parent = runs[run.parent];
    const std::uint16_t patch =
        run.parent == i ? ++count : patches[slot_of({parent.begin, parent.y})];
    std::fill_n(&patches[slot_of({run.begin, run.y})], run.end - run.begin, patch);
  }
  return count;
}

}  // namespace prowl
