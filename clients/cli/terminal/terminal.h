#pragma once

#include <string>
#include <string_view>

namespace prowl::cli {

/// What standard output can show.
struct Terminal {
  bool is_live = false;  ///< Whether it is a terminal, and so can be redrawn.
  bool has_color = false;
  int columns = 160;
  int rows = 80;

  static Terminal measure();

  /// The text in a style given as SGR codes, such as "1;31", if there is colour.
  std::string styled(std::string_view style, std::string_view text) const;
};

/// Takes over the terminal while it lives, and puts it back as it was.
class FullScreen {
 public:
  FullScreen();
  ~FullScreen();
  FullScreen(const FullScreen&) = delete;
  FullScreen& operator=(const FullScreen&) = delete;

  /// Replaces what is shown with these lines.
  static void redraw(std::string_view lines);
};

}  // namespace prowl::cli
