#include "maps/tiled/link_list.h"

#include <array>

#include "base/text.h"

namespace prowl::tiled {
namespace {

constexpr std::array<std::string_view, 2> kWays = {"both", "one-way"};

Result<Link> read_link(std::string_view line) {
  const std::size_t opening = line.find('"');
  const auto words = split(line.substr(0, opening), " \t");
  if (words.size() != 7 || opening >= line.size() - 1 || !line.ends_with('"')) {
    return invalid(R"(expected a link, as in: 3 4 20 4 1.5 one-way on "stairs")");
  }
  std::array<std::int32_t, 4> xy{};
  for (std::size_t i = 0; i < xy.size(); ++i) {
    xy[i] = static_cast<std::int32_t>(PROWL_TRY(parse_integer(words[i], INT32_MIN, INT32_MAX)));
  }
  Link link{
      std::string(line.begin() + opening + 1, line.end() - 1), {xy[0], xy[1]}, {xy[2], xy[3]}};
  link.cost = PROWL_TRY(parse_number(words[4], Link::kMinCost, Link::kMaxCost));
  link.one_way = PROWL_TRY(parse_choice(words[5], kWays)) == 1;
  link.enabled = PROWL_TRY(parse_boolean(words[6]));
  return link;
}

}  // namespace

std::string write_links(std::span<const Link> links) {
  std::string text;
  for (const Link& link : links) {
    text +=
        fmt::format("{} {} {} {} {} {} {} \"{}\"\n", link.from.x, link.from.y, link.to.x, link.to.y,
                    link.cost, kWays[link.one_way ? 1 : 0], link.enabled ? "on" : "off", link.name);
    for (const std::string& tag : link.tags) text += fmt::format("tag \"{}\"\n", tag);
    for (const std::string& faction : link.factions)
      text += fmt::format("faction \"{}\"\n", faction);
  }
  return text;
}

bool is_limit_line(std::string_view line) {
  return line.starts_with("tag ") || line.starts_with("faction ");
}

Status read_limit(std::string_view line, Link& link) {
  const std::string_view name = trim(line.substr(line.find(' ')));
  if (name.size() < 2 || !name.starts_with('"') || !name.ends_with('"')) {
    return invalid(R"(expected a name in quotes, as in: tag "key")");
  }
  PROWL_TRY(check_count(link.tags.size() + link.factions.size() + 1, Link::kMaxNames)
                .at("tags and factions"));
  (line.starts_with("tag") ? link.tags : link.factions)
      .emplace_back(name.substr(1, name.size() - 2));
  return {};
}

Result<std::vector<Link>> read_links(std::string_view text) {
  std::vector<Link> links;
  for (Lines lines(text); const auto line = lines.next_filled();) {
    const std::string place = fmt::format("line {}", lines.number());
    if (!links.empty() && is_limit_line(trim(*line))) {
      PROWL_TRY(read_limit(trim(*line), links.back()).at(place));
      continue;
    }
    PROWL_TRY(check_count(links.size() + 1, kMaxLinks));
    links.push_back(PROWL_TRY(read_link(*line).at(place)));
  }
  return links;
}

}  // namespace prowl::tiled
