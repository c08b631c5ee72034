// Which pages may drive the server. A browser names the page's site in `Origin`, and the name by
// which it found us in `Host`. The first stops a page from elsewhere, and the second one whose
// owner has pointed its own name at this machine.
#pragma once

#include "web/options.h"

namespace prowl {

// These read lists that are separated by commas or spaces. `*` stands for all, and `none` for none.

/// Such as `https://game.example, http://localhost:5173`.
Result<std::vector<std::string>> parse_origins(std::string_view text);
/// Such as `prowl, game.example`.
Result<std::vector<std::string>> parse_hosts(std::string_view text);

/// `origin` is empty if the request has none, as from a program that is not a browser.
Status check_site(const GatewayOptions& options, std::string_view host, std::string_view origin);

/// The headers that a page may send once its site has passed, given the list that it asks for.
std::string allowed_headers(std::string_view asked);

}  // namespace prowl
