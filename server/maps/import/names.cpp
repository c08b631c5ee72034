#include "maps/import/names.h"

#include <algorithm>

#include "base/text.h"

namespace prowl::tiled {
namespace {

bool denies_collision(std::string_view name) {
  return has_word(name, {"nocolli", "noncolli", "withoutcolli", "nonsolid", "nonblock"});
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name.substr(0, kMaxNameBytes));
  std::erase_if(plain, [](unsigned char c) {
    return c < 128 && (c < 'a' || c > 'z') && (c < '0' || c > '9');
  });
  return plain;
}

bool is_among(std::string_view name, std::span<const std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool has_word(std::string_view name, std::initializer_list<std::string_view> words) {
  const std::string plain = plain_name(name);
  return std::ranges::any_of(words,
                             [&](auto word) { return plain.find(word) != std::string::npos; });
}

bool is_solid_class(std::string_view type) {
  return is_one_of(plain_name(type), {"collision", "collisions", "collisionline", "collider",
                                      "solid", "blocked", "obstacle", "wall"});
}

// Not `walls`: that is as often the wallpaper, drawn over cells that can be walked on.
bool is_solid_layer(std::string_view name) {
  if (denies_collision(name)) return false;
  return has_word(name, {"collision", "collid"}) ||
         is_one_of(plain_name(name), {"solid", "solids", "blocked", "blocking", "obstacle",
                                      "obstacles", "impassable", "unwalkable"});
}

bool is_telling_name(std::string_view name) {
  return !denies_collision(name) &&
         has_word(name,
                  {"wall", "colli", "solid", "block", "obstacle", "barrier", "border", "bounds",
                   "boundar", "fence", "hitbox", "impass", "nowalk", "unwalk", "nonwalk"});
}

}  // namespace prowl::tiled
