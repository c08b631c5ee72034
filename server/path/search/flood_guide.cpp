#include "path/search/flood_guide.h"

#include "grid/count_bits.h"

namespace prowl {
namespace {

constexpr int kTileStride = kTileSide - 1;
/// A diagonal is then 41, which is right to one part in 3,000.
constexpr int kTicksPerUsualStep = 29;
constexpr int kTickBucketBits = 5;
constexpr std::size_t kTerrainsKept = 128;
constexpr std::int64_t kNoTicks = kInfiniteCost / 2;

// Credit must not run out. So dearer steps count as these, and an offer of less credit is raised,
// both of which only lower a bound. No cheapest path within a tile has more than 48 straight steps
// or 32 diagonals. The rest is for the difference between the bases of two neighbours.
constexpr int kDearestStep = 400;
constexpr int kDearestDiagonal = 600;
constexpr int kTicksBeforeRenewal = 3'072;
constexpr std::int16_t kLeastOffer = (48 * kDearestStep) + kTicksBeforeRenewal + 1'024;

constexpr unsigned kTopAndBottom = 0b0011;
constexpr unsigned kLeftAndRight = 0b1100;

Cell tile_corner_of(Cell cell) {
  return {cell.x - (cell.x % kTileStride), cell.y - (cell.y % kTileStride)};
}

TileLine with_offer(TileLine line, TileLine offer) {
  return greater_of(line, greater_of(offer, (offer > line) & kLeastOffer));
}

/// Works the rest out from the straight steps.
[[gnu::always_inline]] inline void add_diagonals(DiagonalRule rule, std::uint16_t slant,
                                                 TileSteps& steps) {
  using Unsigned = std::uint16_t __attribute__((vector_size(sizeof(TileLine))));
  const TileLine any = rule != DiagonalRule::never ? ~TileLine{} : TileLine{};
  const TileLine free = rule != DiagonalRule::strict ? ~TileLine{} : TileLine{};
  TileLine last_pairs{};
#pragma GCC unroll 8
  for (int i = 0; i < kTileSide; ++i) {
    const TileLine open = steps.straight[i] < kFullCredit;
    const Unsigned more = (std::bit_cast<Unsigned>(steps.straight[i] & open) * slant) >> 7U;
    steps.diagonal[i] = steps.straight[i] + std::bit_cast<TileLine>(more);
    const TileLine pairs = ((open & shifted_down(open)) | free) & any;
    if (i > 0) steps.crossings[i - 1] = pairs & last_pairs;
    last_pairs = pairs;
  }
}

}  // namespace

// It samples the rows of chunks, evenly scattered around the two, until it has seen enough.
bool FloodGuide::suits(Ground& ground, Cell start, Cell end) {
  constexpr int kMaxSamples = 96;
  constexpr int kEnoughCells = 768;
  constexpr int kCellsPerRoughCell = 20;
  const Grid& grid = ground.grid();
  if (!may_suit(grid, ground.cost_floor())) return false;
  const Layer& layer = ground.whole() != nullptr ? *ground.whole() : grid.layer();
  const Rect area = *overlap(grown(hull({start}, {end}), kChunkSide / 4), grid.bounds());
  int rough = 0;
  int open = 0;
  for (int i = 1; i <= kMaxSamples && open < kEnoughCells; ++i) {
    const auto part = [i](int stride, int whole) { return (i * stride % 1'024) * whole / 1'024; };
    const Cell cell =
        area.origin - grid.bounds().origin + Cell{part(773, area.width), part(583, area.height)};
    const LayerChunk& chunk = layer.chunk_at(cell);
    const int row = cell.y & (kChunkSide - 1);
    if (!chunk.has_even_costs) rough += count_bits(chunk.rough[row]);
    open += count_bits(chunk.fits[row]);
  }
  return rough * kCellsPerRoughCell > open;
}

void FloodGuide::set_prices() {
  const MoverGrid& mover = ground_->mover();
  const Grid& grid = mover.grid();
  tick_ = ground_->cost_floor().usual().straight / kTicksPerUsualStep;
  slant_ = (grid.step_lengths().diagonal - kUnitCost) * 128 / kUnitCost;
  const Ticks dearest = std::min(kDearestStep, kDearestDiagonal * 128 / (128 + slant_));
  const auto price = [&](const StepCosts& costs) {
    return static_cast<std::int16_t>(std::min(costs.straight / tick_, dearest));
  };
  for (std::size_t id = 0; id < grid.terrains().size(); ++id) {
    const auto terrain = static_cast<TerrainId>(id);
    prices_[id] = mover.can_enter(terrain) ? price(mover.costs_of(terrain)) : kFullCredit;
  }
  straight_ = price(mover.cheapest_steps());
  diagonal_ = grid.directions().has(1) ? straight_ + (straight_ * slant_ / 128) : 2 * straight_;
  const auto is_short_cut = [&](const LinkStep& link) {
    const auto [x, y] = stitching_->moved(link.to) - stitching_->moved(link.from);
    return link.cost < tick_ * walk(std::abs(x), std::abs(y));
  };
  for (const auto links : {ground_->cost_floor().portals(), ground_->cost_floor().short_links()}) {
    ground_->meter().glance(std::ssize(links));
    if (std::ranges::any_of(links, is_short_cut)) straight_ = diagonal_ = 0;
  }
}

void FloodGuide::begin(Ground& ground, const RouteRequest& request) {
  for (const Tile& tile : tiles_) numbers_[place_of(tile.corner)] = 0;
  ground_ = &ground;
  const Rect& bounds = ground.grid().bounds();
  origin_ = bounds.origin;
  map_ = {{}, bounds.width, bounds.height};
  stitching_ = &ground.cost_floor().stitching();
  is_stitched_ = !stitching_->empty();
  goal_ = {stitching_->moved(request.ends[0].cell) - origin_};
  for (const PathEnd& end : request.ends)
    goal_ = hull(goal_, {stitching_->moved(end.cell) - origin_});
  pitch_ = (map_.last().x / kTileStride) + 1;
  if (numbers_.size() <= place_of(map_.last())) numbers_.resize(place_of(map_.last()) + 1);
  tiles_.assign(1, {});
  terrains_.resize(kTerrainsKept);
  terrains_read_ = 0;
  set_prices();
  const Cell start = request.start - origin_;
  queue_.begin(kTickBucketBits, rest_from(start));
  offer(start, 0);
}

FloodGuide::Ticks FloodGuide::walk(int across, int down) const {
  return (std::min(across, down) * diagonal_) + (std::abs(across - down) * straight_);
}

// The gap between levels is as wide as a tile. So a tile touches one level at most, and the gap to
// the right of that level and below it counts as part of it.
FloodGuide::Ticks FloodGuide::rest_from(Cell first, Cell last, Cell on_level) const {
  static_assert(kTileSide <= Levels::kGap);
  const Cell shift = is_stitched_ ? stitching_->shift_at(clamped(on_level, map_)) : Cell();
  const Cell before = goal_.origin - (last + shift);
  const Cell after = first + shift - goal_.last();
  return walk(std::max(std::max(before.x, after.x), 0), std::max(std::max(before.y, after.y), 0));
}

std::uint32_t FloodGuide::place_of(Cell cell) const {
  return (static_cast<std::uint32_t>(cell.y) / kTileStride * pitch_) +
         (static_cast<std::uint32_t>(cell.x) / kTileStride);
}

FloodGuide::Ticks FloodGuide::ticks_to(Cell cell) const {
  const Tile* tile = &tiles_[numbers_[place_of(cell)]];
  const Cell within = cell - tile_corner_of(cell);
  while (tile->columns[within.x][within.y] == kFullCredit) tile = &tiles_[tile->older];
  const int credit = tile->columns[within.x][within.y];
  return credit == 0 ? kNoTicks : tile->base + kFullCredit - credit;
}

// Nothing that is yet to come to a tile costs as little as its base.
[[gnu::noinline]] void FloodGuide::renew(std::uint32_t place, Cell corner) {
  const std::uint32_t older = numbers_[place];
  tiles_.push_back(tiles_[older]);
  Tile& tile = tiles_.back();
  numbers_[place] = tiles_.size() - 1;
  tile.corner = corner;
  tile.older = older;
  tile.since = queue_.floor();
  tile.base = tile.since - rest_from(corner, corner, corner + Cell{kTileStride, kTileStride}) -
              walk(kTileStride, kTileStride) - 1;
  if (older == 0) return;
  const auto rise =
      static_cast<std::int16_t>(std::min<Ticks>(tile.base - tiles_[older].base, kFullCredit));
  const TileLine most = TileLine{} + static_cast<std::int16_t>(kFullCredit - rise);
  const auto raise = [&](TileLine& line) {
    line = ((line < most ? line : most) + rise) & (line > 0);
  };
  std::ranges::for_each(tile.columns, raise);
  std::ranges::for_each(tile.sides, raise);
}

FloodGuide::Tile& FloodGuide::tile_at(std::uint32_t place, Cell corner) {
  if (numbers_[place] == 0 || queue_.floor() - tiles_[numbers_[place]].since > kTicksBeforeRenewal)
    renew(place, corner);
  return tiles_[numbers_[place]];
}

void FloodGuide::enqueue(Tile& tile, std::uint32_t place, unsigned sides, Ticks key) {
  if (tile.new_sides == 0 || key >> kTickBucketBits < tile.key >> kTickBucketBits)
    queue_.push(tile.key = key, place);
  tile.new_sides |= sides;
}

void FloodGuide::offer(Cell cell, Ticks ticks) {
  if (ticks >= ticks_to(cell)) return;
  Tile& tile = tile_at(place_of(cell), tile_corner_of(cell));
  const Cell within = cell - tile.corner;
  const auto credit =
      static_cast<std::int16_t>(std::max<Ticks>(kFullCredit - (ticks - tile.base), kLeastOffer));
  tile.columns[within.x][within.y] = credit;
  enqueue(tile, place_of(cell), kTopAndBottom | kLeftAndRight,
          tile.base + kFullCredit - credit + rest_from(cell));
}

/// Walls off the cells of a tile that are off the map, or where a large body does not fit.
[[gnu::noinline]] void FloodGuide::add_walls(Cell corner, TileLines& rows) {
  constexpr TileLine kLaneBits = {1, 2, 4, 8, 16, 32, 64, 128};
  const auto fits_from = [&](Cell cell) -> Lanes {
    if (!map_.contains(cell)) return 0;
    return ground_->chunk_at(cell).fits[cell.y & (kChunkSide - 1)] >> (cell.x & (kChunkSide - 1));
  };
  const int room = kChunkSide - (corner.x & (kChunkSide - 1));
  for (int y = 0; y < kTileSide; ++y) {
    Lanes fits = fits_from(corner + Cell{0, y});
    if (room < kTileSide) fits |= fits_from(corner + Cell{room, y}) << room;
    rows[y] |= ((kLaneBits & static_cast<std::int16_t>(fits)) == 0) & kFullCredit;
  }
}

[[gnu::noinline, gnu::flatten]] void FloodGuide::read_terrain(Cell corner, TileTerrain& terrain) {
  const Grid& grid = ground_->grid();
  const Rect area = *overlap({corner, kTileSide, kTileSide}, map_);
  TileLines& rows = terrain.by_rows.straight;
  if (area.area() < std::int64_t{kTileSide} * kTileSide) rows = {};
  const Cell first_cell = origin_ + corner;
  grid.for_each_row({first_cell, area.width, area.height},
                    [&](Cell first, std::span<const TerrainId> ids, std::span<const Directions>) {
                      const auto [x, y] = first - first_cell;
                      const auto price = [&](std::size_t i) { return prices_[ids[i]]; };
                      if (ids.size() == kTileSide) {
                        rows[y] = TileLine{price(0), price(1), price(2), price(3),
                                           price(4), price(5), price(6), price(7)};
                        return;
                      }
                      for (std::size_t i = 0; i < ids.size(); ++i) rows[y][x + i] = price(i);
                    });
  if (area.area() < std::int64_t{kTileSide} * kTileSide || ground_->mover().size() > 1)
    add_walls(corner, rows);
  terrain.by_columns.straight = crosswise(terrain.by_rows.straight);
  add_diagonals(grid.diagonals().rule, slant_, terrain.by_rows);
  add_diagonals(grid.diagonals().rule, slant_, terrain.by_columns);
}

/// Gives the neighbour on one side what that side has gained.
template <int Side>
void FloodGuide::share(std::uint32_t place, TileLine line) {
  constexpr Cell kWay = std::array<Cell, 4>{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}}[Side];
  Tile& own = tiles_[numbers_[place]];
  const TileLine gains = line > own.sides[Side];
  if (!has_any(gains)) return;
  own.sides[Side] = line;
  const Cell corner = own.corner + Cell{kWay.x * kTileStride, kWay.y * kTileStride};
  if (!map_.contains(corner)) return;
  const Cell first{std::max(own.corner.x, corner.x), std::max(own.corner.y, corner.y)};
  const Cell last = first + (kWay.x == 0 ? Cell{kTileStride, 0} : Cell{0, kTileStride});
  const Ticks base = own.base;
  const Ticks key = base + kFullCredit - greatest_in(line & gains) + rest_from(first, last, last);
  place += (kWay.y * pitch_) + kWay.x;
  Tile& next = tile_at(place, corner);
  next.sides[Side ^ 1] = greater_of(
      next.sides[Side ^ 1], (line & gains) + (gains & static_cast<std::int16_t>(next.base - base)));
  enqueue(next, place, 1U << (Side ^ 1), key);
}

[[gnu::noinline]] void FloodGuide::follow_links(Cell corner) {
  const Rect tile{corner, kTileStride, kTileStride};
  chunks_under(map_, tile).for_each([&](Cell chunk) {
    const ChunkBits* const ends = ground_->chunk(chunk).link_ends.get();
    if (ends == nullptr) return;
    const Rect part = *overlap(tile, cells_in_chunk(map_, chunk));
    for (int y = part.origin.y; y <= part.last().y; ++y) {
      Lanes row = (*ends)[y & (kChunkSide - 1)] >> (part.origin.x & (kChunkSide - 1));
      for (row &= (Lanes{1} << part.width) - 1; row != 0; row &= row - 1)
        follow_links_from({part.origin.x + std::countr_zero(row), y});
    }
  });
}

void FloodGuide::follow_links_from(Cell cell) {
  const Ticks ticks = ticks_to(cell);
  if (ticks == kNoTicks) return;
  for (const LinkStep& link : ground_->grid().links_from(origin_ + cell)) {
    if (!ground_->may_use(link)) continue;
    ground_->meter().glance();
    if (ground_->fits(link.to)) offer(link.to - origin_, ticks + (ground_->cost_of(link) / tick_));
  }
}

// It spreads credit across the columns and across the rows by turns. Once a turn gains nothing,
// neither would the next: a diagonal and a straight step back cost more than one step sideways.
[[gnu::flatten]] void FloodGuide::visit(std::uint32_t place) {
  Tile& tile = tile_at(place, tiles_[numbers_[place]].corner);
  if (tile.terrain >= terrains_read_ || terrains_[tile.terrain].place != place) {
    tile.terrain = terrains_read_++ % kTerrainsKept;
    terrains_[tile.terrain].place = place;
    read_terrain(tile.corner, terrains_[tile.terrain]);
  }
  const TileTerrain& terrain = terrains_[tile.terrain];
  const unsigned new_sides = std::exchange(tile.new_sides, 0);
  TileLines lines = tile.columns;
  lines[0] = with_offer(lines[0], tile.sides[2]);
  lines[kTileStride] = with_offer(lines[kTileStride], tile.sides[3]);
  if ((new_sides & kLeftAndRight) != 0) spread(lines, terrain.by_columns);
  lines = crosswise(lines);
  lines[0] = with_offer(lines[0], tile.sides[0]);
  lines[kTileStride] = with_offer(lines[kTileStride], tile.sides[1]);
  TileLine top;
  TileLine bottom;
  for (bool is_new = (new_sides & kTopAndBottom) != 0;; is_new = false) {
    is_new |= spread(lines, terrain.by_rows);
    top = lines[0];
    bottom = lines[kTileStride];
    lines = crosswise(lines);
    if (!is_new || !spread(lines, terrain.by_columns)) break;
    lines = crosswise(lines);
  }
  tile.columns = lines;
  const Cell corner = tile.corner;
  share<0>(place, top);
  share<1>(place, bottom);
  share<2>(place, lines[0]);
  share<3>(place, lines[kTileStride]);
  if (!ground_->grid().link_steps().empty()) follow_links(corner);
}

std::uint64_t FloodGuide::flood(Ground& ground, const RouteRequest& request,
                                std::uint64_t max_visits) {
  // A true cost is a little more than its bound, and the search needs a guide up to that.
  constexpr int kMarginPart = 128;
  begin(ground, request);
  const std::uint64_t visits_per_look = 8 + request.ends.size();
  Ticks enough = request.max_cost / tick_;
  std::uint64_t visits = 0;
  for (std::uint64_t next_look = 0; queue_.has_item();) {
    horizon_ = queue_.floor();
    if (horizon_ > enough + (enough / kMarginPart) + kTicksPerUsualStep || visits == max_visits)
      return visits;
    const std::uint32_t place = queue_.pop();
    if (tiles_[numbers_[place]].new_sides == 0) continue;
    ground.meter().step();
    visit(place);
    if (++visits < next_look) continue;
    next_look = visits + visits_per_look;
    for (const PathEnd& end : request.ends) enough = std::min(enough, ticks_to(end.cell - origin_));
  }
  horizon_ = kNoTicks;
  return visits;
}

[[gnu::flatten]] Cost FloodGuide::least_to(Cell cell) {
  const Cell local = cell - origin_;
  const Ticks ticks = ticks_to(local);
  if (ticks == kNoTicks && horizon_ == kNoTicks) return kInfiniteCost;
  // The 2 allows for the rounding of a diagonal's true cost.
  return std::min(ticks, horizon_ - rest_from(local)) * (tick_ - 2);
}

}  // namespace prowl
