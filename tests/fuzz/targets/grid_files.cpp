// Text, Moving AI, CSV and PNG maps, `.scen` files, and collision rules.
#include "fuzz/bundle.h"
#include "fuzz/claims.h"
#include "fuzz/target.h"
#include "maps/export.h"
#include "maps/image.h"
#include "maps/moving_ai.h"

namespace prowl {
namespace {

/// Checksums and compression keep nearly every change from a PNG's pixels. So a `.pixels` file
/// holds a width in one byte and then RGBA values, and is read as the PNG of those.
File as_png(std::string_view bytes) {
  const std::size_t width = 1 + (bytes.empty() ? 0 : static_cast<std::uint8_t>(bytes[0]) % 16);
  const std::size_t height = 1 + (bytes.size() / sizeof(Color) / width);
  Image image{static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)};
  image.pixels.resize(width * height);
  if (!bytes.empty()) bytes.substr(1).copy(reinterpret_cast<char*>(image.pixels.data()), SIZE_MAX);
  return {"a.png", sure(encode_png(image))};
}

bool run(std::string_view input) {
  MapSource source = unbundle_map(input);
  File& file = source.files.front();
  if (file.name.ends_with(".scen")) return accepted(read_moving_ai_queries(file, {{}, 9, 7}));
  if (file.name.ends_with(".pixels")) file = as_png(file.content);
  const Result<Map> map = load_map(source);
  if (map) claim_sound(*map);
  return accepted(map);
}

}  // namespace

FuzzTarget fuzz_target() {
  const std::vector<File> room = {{"a.txt", "#####\n#..##\n#....\n#####\n"}};
  const GridSpec grid = sure(read_map(room)).grid;
  const std::string with_legend =
      "==a.txt\n\u2588P m \n \u25881\n==rule\nlegend:\u25881=wall\nlegend:P=@start\nlegend: "
      "m=mud:2.5";
  std::vector<std::string> seeds = {
      bundle(room),
      bundle(shipped_under("maps/meadow.txt")),
      bundle(shipped_under("maps/tiled/village-tiles.png")),
      "==a.csv\n\xEF\xBB\xBF-1;7;3\r\n5;-1;0\r\n==rule\ntiles:3,5-9",
      "==a.csv\n0\t1\n2\t0\n==rule\nnone",
      "==a.csv\n,,,\n0,1e0,,\n1.0,0,,\n,,,\n==rule\npadding\nauto and not tiles:1",
      "==a.txt\n0110\n1001\n",
      "==a.txt\n0, 1\n1, 0\n",
      with_legend,
      "==a.map\ntype octile\nheight 1\nwidth 4\nmap\n.ES@",
      "==a.map\ntype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GSW\r\n@OT.",
      "==a.scen\nversion 1\n0\tmy map.map\t9\t7\t1\t2\t3\t4\t2.82843\r\n\n1 a.map 9 7 5 6 7 0 0",
      "==a.pixels\n\1\xFF\xFF\xFF\xFF\1\1\1\xFF\x80\x80\x80\1\n==rule\nlight\nempty\ndark"};
  for (const char* name : {"a.map", "a.csv", "a.png"}) {
    seeds.push_back(bundle({{name, sure(write_map(grid, name))}}));
  }
  return {"grid_files", seeds, "auto layer property objects shapes sides usual", run};
}

}  // namespace prowl
