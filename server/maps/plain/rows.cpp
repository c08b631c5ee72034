#include "maps/plain/rows.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "maps/listing.h"

namespace prowl {
namespace {

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

/// Takes one character of UTF-8 off the front of a text that is not empty.
std::string_view take_character(std::string_view& text) {
  std::size_t size = 1;
  while (!is_ascii(text[0]) && size < std::min<std::size_t>(text.size(), 4) &&
         (text[size] & 0xC0) == 0x80) {
    ++size;
  }
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

/// What the right side of a legend's term stands for. A terrain that is new is added.
Result<TerrainId> read_meaning(std::string_view meaning, std::vector<Terrain>& terrains) {
  if (meaning.starts_with('@')) {
    PROWL_TRY(check_name(meaning.substr(1)));
    return kFloor;
  }
  const std::size_t colon = meaning.rfind(':');
  if (colon == std::string_view::npos) {
    if (const auto known = find_terrain(terrains, lower_case(meaning))) return *known;
    return invalid(
        "{} is not wall, floor, water, a terrain and its cost as in mud:3, or a place "
        "as in @start",
        quote(meaning));
  }
  Terrain terrain{std::string(trim(meaning.substr(0, colon)))};
  PROWL_TRY(check_name(terrain.name));
  terrain.cost =
      PROWL_TRY(parse_number(meaning.substr(colon + 1), kMinTerrainCost, kMaxTerrainCost));
  const auto known = find_terrain(terrains, terrain.name);
  if (known && terrains[*known] == terrain) return *known;
  if (known) return invalid("another terrain is named {}", quote(terrain.name));
  terrains.push_back(std::move(terrain));
  return static_cast<TerrainId>(terrains.size() - 1);
}

using PlaceLegend = std::map<std::string_view, std::string_view>;

Result<PlaceLegend> add_stated_legend(const CollisionRule& rule, Legend& legend, Map& map) {
  PlaceLegend places;
  map.collision_rule = "the characters for walls and water";
  for (const TermCondition& term : rule.conditions) {
    if (term.kind != TermKind::legend) continue;
    const std::string_view meaning = *term.value;
    const TerrainId terrain =
        PROWL_TRY(read_meaning(meaning, map.grid.terrains).at("collision " + quote(term.text)));
    for (std::string_view rest = term.name; !rest.empty();) {
      const std::string_view character = take_character(rest);
      legend[character] = terrain;
      if (meaning.starts_with('@')) places[character] = meaning.substr(1);
    }
    if (map.grid.terrains[terrain].blocks_movement) map.collision_rule += ", " + quote(term.name);
  }
  return places;
}

/// Guesses at a legend: the commonest stranger is a wall if the map has none, and a rare one marks
/// where something starts.
std::string legend_advice(const CharacterRows& rows, const Legend& legend,
                          const CollisionRule& rule, const GridSpec& grid) {
  constexpr std::size_t kMostOffered = 12;
  std::vector<std::pair<std::int64_t, std::string_view>> strangers;
  bool has_walls = false;
  for (const auto& [character, count] : rows.counts) {
    const auto known = legend.find(character);
    if (known == legend.end()) strangers.emplace_back(count, character);
    has_walls |= known != legend.end() && grid.terrains[known->second].blocks_movement;
  }
  std::ranges::sort(strangers, std::greater());
  std::vector<std::string> terms;
  Listing found;
  if (!has_walls && rows.counts.contains("1") && !is_in_legend("1", rule)) {
    terms.emplace_back("legend:1=wall");
    has_walls = true;
  }
  for (const auto& [count, character] : strangers) {
    found.add(fmt::format("{} of {}", count, quote(character)));
    if (terms.size() == kMostOffered) continue;
    const bool is_ground = character == " " || character == "0";
    const bool is_wall = !is_ground && !std::exchange(has_walls, true);
    const std::string other = is_ground || count > 9 ? "floor" : fmt::format("@{}", character);
    terms.push_back(fmt::format("legend:{}={}", character, is_wall ? "wall" : other));
  }
  return fmt::format("the map has {}; say what each means, for example with {}", found.text(),
                     rule.offer(terms, "auto"));
}

}  // namespace

std::string line_of(const File& file, const Lines& lines) {
  return fmt::format("{}:{}", printable(file.name), lines.number());
}

bool is_in_legend(std::string_view character, const CollisionRule& rule) {
  return rule.those(TermKind::legend, [&](const TermCondition& term) {
    return term.name.find(character) != std::string::npos;
  }) != 0;
}

Result<CharacterRows> read_rows(const File& file, Lines& lines, const CollisionRule& rule) {
  PROWL_TRY(rule.check_kinds({TermKind::legend}).at(printable(file.name)));
  const bool keeps_spaces = is_in_legend(" ", rule);
  CharacterRows read;
  std::array<std::int64_t*, 128> ascii_counts{};
  bool ended = false;
  while (auto row = lines.next()) {
    if (keeps_spaces) {  // which `Lines` takes off the end
      const std::string_view rest =
          std::string_view(file.content).substr(row->data() - file.content.data());
      row = rest.substr(0, rest.find_first_not_of(' ', row->size()));
    }
    if (row->empty()) {
      ended = !read.rows.empty();
      continue;
    }
    const std::string place = line_of(file, lines);
    if (ended) return invalid("{}: a blank line parts this row from those above", place);
    if (read.rows.empty()) read.first_line = lines.number();
    read.rows.push_back(*row);
    std::int32_t width = 0;
    for (std::string_view rest = *row; !rest.empty(); ++width) {
      const std::string_view character = take_character(rest);
      std::int64_t* other = nullptr;
      std::int64_t*& count = is_ascii(character[0]) ? ascii_counts[character[0]] : other;
      if (count == nullptr) count = &read.counts[character];
      ++*count;
      if (read.counts.size() > kMaxDistinctCharacters) {
        return invalid("{}: a map is UTF-8 text of at most {} different characters", place,
                       kMaxDistinctCharacters);
      }
    }
    read.width = std::max(read.width, width);
    PROWL_TRY(check_size(read.width, std::ssize(read.rows)).at(place));
  }
  if (read.rows.empty()) return invalid("{}: the map has no rows", printable(file.name));
  return read;
}

Status apply_legend(const File& file, const CharacterRows& rows, Legend legend,
                    const CollisionRule& rule, Map& map) {
  const std::string name = printable(file.name);
  const PlaceLegend places = PROWL_TRY(add_stated_legend(rule, legend, map).at(name));
  std::array<std::optional<TerrainId>, 256> plain;  // spares most cells the search
  for (const auto& [character, terrain] : legend) {
    if (is_ascii(character[0]) && !places.contains(character)) plain[character[0]] = terrain;
  }
  // Editors take spaces off the ends of lines.
  const bool pads = legend.contains(" ");

  GridSpec& grid = map.grid;
  grid.bounds = {{}, rows.width, static_cast<std::int32_t>(rows.rows.size())};
  grid.cells.reserve(grid.bounds.area());
  std::int32_t first_width = 0;
  for (Cell cell; cell.y < grid.bounds.height; ++cell.y) {
    const auto line = [&] { return fmt::format("{}:{}", name, rows.first_line + cell.y); };
    cell.x = 0;
    for (std::string_view rest = rows.rows[cell.y]; !rest.empty(); ++cell.x) {
      const std::string_view character = take_character(rest);
      if (const auto terrain = plain[static_cast<unsigned char>(character[0])]) {
        grid.cells.push_back(*terrain);
        continue;
      }
      const auto known = legend.find(character);
      if (known == legend.end()) {
        const bool is_text = check_name(character).ok();
        return invalid("{}:{}: {} is not a cell; {}", line(), cell.x + 1, quote(character),
                       is_text ? legend_advice(rows, legend, rule, grid)
                               : "a map is UTF-8 text of printable characters");
      }
      grid.cells.push_back(known->second);
      if (const auto place = places.find(character); place != places.end()) {
        PROWL_TRY(check_count(map.places.size() + 1, kMaxPlaces).at(line() + ": places"));
        map.places.push_back({std::string(place->second), "", PlaceKind::point, {cell}, {{cell}}});
      }
    }
    if (cell.y == 0) first_width = cell.x;
    if (pads) {
      grid.cells.insert(grid.cells.end(), rows.width - cell.x, legend.at(" "));
    } else if (cell.x != first_width) {
      return invalid("{}: this row has {} cells, but the first has {}", line(), cell.x,
                     first_width);
    }
  }
  return {};
}

}  // namespace prowl
