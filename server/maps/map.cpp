#include "maps/map.h"

#include "base/text.h"
#include "maps/moving_ai.h"
#include "maps/text_map.h"

namespace prowl {

Result<Map> read_map(std::span<const File> files) {
  if (files.empty()) return invalid("a map needs a file");
  const File& file = files.front();
  const std::string name = lower_case(file.name);
  Map map;
  if (name.ends_with(".txt")) {
    map.grid = PROWL_TRY(read_text_map(file));
  } else if (name.ends_with(".map")) {
    map.grid = PROWL_TRY(read_moving_ai_map(file));
  } else {
    return invalid("{}: unknown map format; the name must end in .txt or .map",
                   printable(file.name));
  }
  return map;
}

}  // namespace prowl
