#include "grid/links/step_table.h"

namespace prowl {
namespace {

auto way_into(const LinkStep& step) {
  return std::tie(step.to, step.from, step.cost, step.limit, step.size, step.length, step.terrain);
}

constexpr auto kByEnd = [](const LinkStep& a, const LinkStep& b) {
  const auto order = way_into(a) <=> way_into(b);
  return order != 0 ? order < 0 : a.link < b.link;
};

/// What the lists at one end of the steps lose and gain.
template <class Order>
class ListChanges {
 public:
  ListChanges(std::vector<LinkStep> removed, std::vector<LinkStep> added, Cell LinkStep::* cell)
      : removed_(std::move(removed)), added_(std::move(added)), cell_(cell) {
    std::ranges::sort(removed_, Order());
    std::ranges::sort(added_, Order());
  }

  void list_cells(std::vector<Cell>& cells) const {
    for (const std::vector<LinkStep>* steps : {&removed_, &added_}) {
      for (const LinkStep& step : *steps) {
        if (cells.empty() || cells.back() != step.*cell_) cells.push_back(step.*cell_);
      }
    }
  }

  /// Appends the list as it is after them.
  void apply(Cell cell, std::span<const LinkStep> list, std::vector<LinkStep>& steps) {
    kept_.clear();
    std::ranges::set_difference(list, std::ranges::equal_range(removed_, cell, {}, cell_),
                                std::back_inserter(kept_), Order());
    std::ranges::merge(kept_, std::ranges::equal_range(added_, cell, {}, cell_),
                       std::back_inserter(steps), Order());
  }

 private:
  std::vector<LinkStep> removed_;
  std::vector<LinkStep> added_;
  Cell LinkStep::* cell_;
  std::vector<LinkStep> kept_;
};

}  // namespace

std::vector<Cell> StepTable::cells_apart_from(const StepTable& other) const {
  std::vector<Cell> cells;
  chunks_.for_each_unshared(other.chunks_, [&](Cell place) {
    for (const Entry& entry : chunks_[place].entries) {
      if (entry.end.get() != other.find_end(entry.cell)) cells.push_back(entry.cell);
    }
    for (const Entry& entry : other.chunks_[place].entries) {
      if (find_end(entry.cell) == nullptr) cells.push_back(entry.cell);
    }
  });
  std::ranges::sort(cells);
  return cells;
}

std::vector<LinkStep> StepTable::steps_not_in(const StepTable& other) const {
  std::vector<LinkStep> steps;
  for (const Cell cell : cells_apart_from(other)) {
    std::ranges::set_difference(into(cell), other.into(cell), std::back_inserter(steps), {},
                                way_into, way_into);
  }
  return steps;
}

void StepTable::change(std::vector<LinkStep> removed, std::vector<LinkStep> added) {
  const std::size_t new_size = size_ + added.size() - removed.size();
  size_ += added.size();  // so that it does not pass for empty meanwhile
  ListChanges<decltype(kByStart)> outward(removed, added, &LinkStep::from);
  ListChanges<decltype(kByEnd)> inward(std::move(removed), std::move(added), &LinkStep::to);
  std::vector<Cell> cells;
  outward.list_cells(cells);
  inward.list_cells(cells);
  sort_each_once(cells);
  std::vector<LinkStep> steps;
  for (const Cell cell : cells) {
    steps.clear();
    outward.apply(cell, from(cell), steps);
    const std::size_t count = steps.size();
    inward.apply(cell, into(cell), steps);
    const End* const old = find_end(cell);
    put(cell, {steps, count, old != nullptr ? old->open_border : std::nullopt});
  }
  size_ = new_size;
}

void StepTable::set_open_border(Cell cell, const std::optional<OpenBorder>& border) {
  const End* const end = find_end(cell);
  if (end != nullptr && end->open_border != border) put(cell, {end->steps, end->outward, border});
}

void StepTable::put(Cell cell, End end) {
  const Cell local = cell - bounds_.origin;
  Chunk& chunk = chunks_.write(chunk_of(local));
  auto entry = chunk.entries.begin() + static_cast<std::ptrdiff_t>(chunk.place_of(local));
  const bool is_used = !end.steps.empty();
  if (chunk.has(local) != is_used) {
    const int x = local.x & (kChunkSide - 1);
    chunk.columns[x] ^= bit_of(local);
    for (std::uint16_t& count : std::span(chunk.before).subspan(x + 1)) count += is_used ? 1 : -1;
    entry = is_used ? chunk.entries.emplace(entry) : chunk.entries.erase(entry);
  }
  if (!is_used) return;
  std::uint32_t sizes = 0;
  for (const LinkStep& step : end.steps) sizes |= 1U << step.size;
  *entry = {cell, sizes, std::make_shared<const End>(std::move(end))};
}

}  // namespace prowl
