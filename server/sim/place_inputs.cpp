// Adding and removing places while a world runs.
#include <set>

#include "base/text.h"
#include "sim/snapshot.h"

namespace prowl {
namespace {

bool is_utf8(std::string_view text) {
  for (std::size_t i = 0; i < text.size();) {
    const auto first = static_cast<unsigned char>(text[i++]);
    const int length = std::countl_one(first);
    if (length == 0) continue;
    if (length == 1 || length > 4 || i + length - 1 > text.size()) return false;
    std::uint32_t code = first & (0x7fU >> length);
    for (int n = 1; n < length; ++n, ++i) {
      if ((text[i] & 0xc0) != 0x80) return false;
      code = (code << 6U) | (text[i] & 0x3f);
    }
    constexpr std::array<std::uint32_t, 5> kLeast = {0, 0, 0x80, 0x800, 0x1'0000};
    if (code < kLeast[length] || code > 0x10'ffff || (code >= 0xd800 && code < 0xe000))
      return false;
  }
  return true;
}

Status check_properties(std::span<const PlaceProperty> properties) {
  PROWL_TRY(check_count(properties.size(), kMaxPlaceProperties));
  std::set<std::string_view> names;
  for (const auto& [name, value] : properties) {
    PROWL_TRY(check_name(name));
    if (!names.insert(name).second) return invalid("{} is given twice", quote(name));
    if (value.size() > kMaxPropertyBytes || !is_utf8(value)) {
      return invalid("the value of {} must be UTF-8 of at most {} bytes", quote(name),
                     kMaxPropertyBytes);
    }
  }
  return {};
}

Status check_cells_of(const Rect& bounds, const Place& place) {
  PROWL_TRY(check_count(place.points.size() + place.area.size(), kMaxPlaceParts).at("parts"));
  for (const Cell cell : place.points) PROWL_TRY(check_inside(bounds, cell).at("points"));
  std::int64_t cells = 0;
  for (const Rect& area : place.area) {
    PROWL_TRY(check_inside(bounds, area).at("area"));
    cells += area.area();
  }
  if (cells <= bounds.area() + std::ssize(place.points)) return {};
  return invalid("{} overlaps itself", quote(place.name));
}

Status check_place(const Rect& bounds, const Place& place) {
  PROWL_TRY(check_name(place.name).at("name"));
  if (!place.type.empty()) PROWL_TRY(check_name(place.type).at("type"));
  if (!place.level.empty()) PROWL_TRY(check_name(place.level).at("level"));
  if (place.points.empty() || place.area.empty()) return invalid("{} is empty", quote(place.name));
  PROWL_TRY(check_cells_of(bounds, place));
  return check_properties(place.properties).at("properties");
}

/// An open cell near the middle of the largest part of an area, if there is one.
Cell middle_of_area(const Grid& grid, std::span<const Rect> area) {
  constexpr int kAroundMiddle = 16;
  const Rect& part = *std::ranges::max_element(area, {}, &Rect::area);
  const Cell middle = part.origin + Cell{(part.width - 1) / 2, (part.height - 1) / 2};
  if (grid.is_open(middle)) return middle;
  std::pair best(INT32_MAX, middle);
  overlap(grown({middle}, kAroundMiddle), part)->for_each([&](Cell cell) {
    if (grid.is_open(cell)) best = std::min(best, {grid.steps_between(middle, cell), cell});
  });
  return best.second;
}

/// Fills in what a caller may leave out.
Result<Place> completed(Place place, const Grid& grid) {
  if (place.points.empty() && place.area.empty()) return invalid("give `points` or `area`");
  PROWL_TRY(check_cells_of(grid.bounds(), place));
  if (place.kind == PlaceKind::point && !place.area.empty()) {
    const bool is_one_cell = place.area.size() == 1 && place.area.front().area() == 1;
    if (place.points.empty() || !is_one_cell) place.kind = PlaceKind::region;
  }
  if (place.kind == PlaceKind::point && place.points.size() > 1) place.kind = PlaceKind::route;
  if (place.points.empty()) place.points = {middle_of_area(grid, place.area)};
  if (place.area.empty()) {
    for (const Cell cell : place.points) place.area.push_back({cell});
  }
  const Levels& levels = grid.levels();
  place.level = levels.are_several() ? levels.all()[levels.z_of(place.points.front())].name : "";
  PROWL_TRY(check_place(grid.bounds(), place));
  return place;
}

Status check_totals(std::span<const Place> places) {
  PROWL_TRY(check_count(places.size(), kMaxPlaces).at("places"));
  std::size_t parts = 0;
  std::size_t bytes = 0;
  for (const Place& place : places) {
    parts += place.points.size() + place.area.size();
    for (const auto& [name, value] : place.properties) bytes += name.size() + value.size();
  }
  PROWL_TRY(check_count(bytes, kMaxBytesOfAllProperties).at("the bytes of all properties"));
  return check_count(parts, kMaxPartsOfAllPlaces).at("the parts of all places");
}

Result<std::vector<Place>> edited_places(std::span<const Place> places, const PlacesEdit& edit,
                                         const Grid& grid) {
  PROWL_TRY(check_count(edit.remove.size(), kMaxPlaces).at("remove"));
  PROWL_TRY(check_count(edit.add.size(), kMaxPlaces).at("add"));
  std::vector<bool> is_removed(places.size());
  for (std::size_t i = 0; i < edit.remove.size(); ++i) {
    const auto found = find_places(places, edit.remove[i]);
    if (!found) return failure(Code::not_found, "remove[{}]: {}", i, found.error().message);
    for (const Place* place : *found) is_removed[place - places.data()] = true;
  }
  std::vector<Place> edited;
  edited.reserve(places.size() + edit.add.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!is_removed[i]) edited.push_back(places[i]);
  }
  for (std::size_t i = 0; i < edit.add.size(); ++i) {
    Result<Place> added = completed(edit.add[i], grid);
    if (!added) return added.error().at(fmt::format("add[{}]", i));
    edited.push_back(*std::move(added));
  }
  PROWL_TRY(check_totals(edited));
  return edited;
}

/// Whether each name that a brain has looked up stands for the same in other places.
bool means_the_same(const Brain& brain, std::span<const Place> places) {
  return std::ranges::all_of(brain.place_names, [&](const std::string& name) {
    const auto before = find_places(*brain.places, name);
    const auto after = find_places(places, name);
    if (!before || !after) return !before && !after;
    return std::ranges::equal(*before, *after,
                              [](const Place* a, const Place* b) { return *a == *b; });
  });
}

}  // namespace

Status check_places(const Rect& bounds, std::span<const Place> places) {
  PROWL_TRY(check_totals(places));
  for (const Place& place : places) PROWL_TRY(check_place(bounds, place));
  return {};
}

Result<std::shared_ptr<const Brain>> World::suited_to(const std::shared_ptr<const Brain>& brain,
                                                      const Places& places) const {
  // A variable may come to hold any place, and has its name from the brain's own list.
  const bool holds_places = std::ranges::count(brain->variables, Type::place, &Variable::type) > 0;
  if (brain->places == places || (!holds_places && means_the_same(*brain, *places))) return brain;
  return compile_brain(brain->source, settings_.tick_rate, places, base_among(brain_files()),
                       grid_->levels());
}

Status World::handle(const PlacesEdit& edit) {
  const Places edited =
      std::make_shared<std::vector<Place>>(PROWL_TRY(edited_places(*places_, edit, *grid_)));
  std::vector<std::shared_ptr<const Brain>> renewed;
  for (const auto& [name, loaded_brain] : loaded_brains_) {
    const auto brain = suited_to(loaded_brain.brain, edited);
    if (!brain) {
      return failure(Code::failed_precondition, "the brain {} needs its places: {}", quote(name),
                     brain.error().message);
    }
    if (*brain != loaded_brain.brain) renewed.push_back(*brain);
  }
  for (const auto& brain : renewed) {
    const LoadedBrain& old = loaded_brains_.at(brain->name);
    if (means_the_same(*old.brain, *edited)) continue;
    for (std::size_t i = 0; i < entities_.size(); ++i) {
      if (entities_.loaded_brain[i] == &old)
        halt_actions(i, *old.brain, entities_.memory(i), false);
    }
  }
  set_places(edited);
  for (const auto& brain : renewed) install_brain(brain, true);
  return {};
}

}  // namespace prowl
