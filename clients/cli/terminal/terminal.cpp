#include "cli/terminal/terminal.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/terminal/output.h"

namespace prowl::cli {

Terminal Terminal::measure() {
  Terminal terminal;
  terminal.is_live = isatty(STDOUT_FILENO) == 1;
  terminal.has_color = terminal.is_live && std::getenv("NO_COLOR") == nullptr;
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
    terminal.columns = size.ws_col;
    terminal.rows = size.ws_row;
  }
  return terminal;
}

std::string Terminal::styled(std::string_view style, std::string_view text) const {
  return has_color ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

// The other screen, with no cursor and no wrapping of long lines.
FullScreen::FullScreen() {
  std::signal(SIGTSTP, SIG_IGN);  // Ctrl-Z would leave the shell on that screen
  show("\x1b[?1049h\x1b[?25l\x1b[?7l");
}

FullScreen::~FullScreen() {
  std::fputs("\x1b[?7h\x1b[?25h\x1b[?1049l", stdout);
  std::fflush(stdout);
}

void FullScreen::redraw(std::string_view lines) {
  std::string screen;
  for (Lines each(lines); const auto line = each.next();) {
    screen += fmt::format("\x1b[{}H{}\x1b[K", each.number(), *line);
  }
  show(screen + "\x1b[J");
}

}  // namespace prowl::cli
