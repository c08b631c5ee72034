#include "maps/text_map.h"

#include <algorithm>

#include "maps/listing.h"
#include "maps/plain/rows.h"

namespace prowl {
namespace {

bool is_binary(const CharacterRows& rows, const CollisionRule& rule) {
  return rows.counts.contains("0") && std::ranges::all_of(rows.counts, [&](const auto& entry) {
           return entry.first == "0" || entry.first == "1" || is_in_legend(entry.first, rule);
         });
}

Legend usual_legend() {
  constexpr std::string_view kCosts = "123456789";
  Legend legend = {{".", kFloor}, {"#", kWall}, {"~", kWater}};
  for (int cost = 1; cost <= 9; ++cost) legend[kCosts.substr(cost - 1, 1)] = floor_of_cost(cost);
  return legend;
}

}  // namespace

Result<GridSpec> read_text_map(const File& file) {
  return PROWL_TRY(read_text_file(file, {})).grid;
}

Result<Map> read_text_file(const File& file, const CollisionRule& rule) {
  Lines lines(file.content);
  const CharacterRows rows = PROWL_TRY(read_rows(file, lines, rule));
  const bool binary = is_binary(rows, rule);
  Map map;
  PROWL_TRY(apply_legend(file, rows, binary ? Legend{{"0", kFloor}, {"1", kWall}} : usual_legend(),
                         rule, map));
  if (is_in_legend("1", rule) || !rows.counts.contains("1")) return map;
  if (binary && !rule.has(TermKind::legend)) map.collision_rule = "the character \"1\"";
  // Beside other costs or `#`, 1 is surely a cost. Otherwise it would be an odd way to write `.`.
  const bool has_other_signs = std::ranges::any_of(rows.counts, [](const auto& entry) {
    return entry.first == "#" || (entry.first >= "2" && entry.first <= "9");
  });
  if (!binary && !has_other_signs && !rule.has(TermKind::usual)) {
    map.warn(two_readings(
        fmt::format("\"1\" is floor with a cost of 1, in {}", counted(rows.counts.at("1"), "cell")),
        "if it is a wall", rule.offer({"legend:1=wall"}, "auto")));
  }
  return map;
}

}  // namespace prowl
