#include "web/sites.h"

#include <algorithm>

#include <arpa/inet.h>

#include "base/text.h"

namespace prowl {
namespace {

bool is_made_of(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

bool is_host_name(std::string_view text) {
  return is_made_of(text, "abcdefghijklmnopqrstuvwxyz0123456789.-_");
}

bool is_ip_address(std::string_view text) {
  const bool is_v6 = text.starts_with('[') && text.ends_with(']');
  const std::string bare(is_v6 ? text.substr(1, text.size() - 2) : text);
  in6_addr address{};
  return inet_pton(is_v6 ? AF_INET6 : AF_INET, bare.c_str(), &address) == 1;
}

std::string_view without_port(std::string_view authority) {
  const std::size_t colon = authority.rfind(':');
  const bool has_port =
      colon != std::string_view::npos && is_made_of(authority.substr(colon + 1), "0123456789");
  return has_port ? authority.substr(0, colon) : authority;
}

/// Gives it as a browser would send it.
Result<std::string> parse_origin(std::string origin) {
  if (origin.ends_with('/')) origin.pop_back();
  if (origin.starts_with("http://") && origin.ends_with(":80")) origin.resize(origin.size() - 3);
  if (origin.starts_with("https://") && origin.ends_with(":443")) origin.resize(origin.size() - 4);
  const std::string_view text = origin;
  const std::size_t mark = text.find("://");
  if (mark != std::string_view::npos && is_host_name(text.substr(0, mark))) {
    const std::string_view host = without_port(text.substr(mark + 3));
    if (is_host_name(host) || is_ip_address(host)) return origin;
  }
  return invalid("{} is not an origin, as in https://game.example or http://localhost:5173",
                 quote(origin));
}

Result<std::string> parse_host(std::string host) {
  if (is_host_name(host)) return host;
  return invalid("{} is not a host's name, as in game.example, with no scheme or port",
                 quote(host));
}

Result<std::vector<std::string>> parse_list(std::string_view text,
                                            Result<std::string> (*parse)(std::string)) {
  std::vector<std::string> items;
  if (trim(text) == "none") return items;
  for (const std::string_view item : split(text, ", \t\r\n")) {
    items.push_back(item == "*" ? "*" : PROWL_TRY(parse(lower_case(item))));
  }
  return items;
}

bool lists(const std::vector<std::string>& allowed, std::string_view item) {
  return std::ranges::any_of(allowed,
                             [&](const std::string& one) { return one == "*" || one == item; });
}

}  // namespace

Result<std::vector<std::string>> parse_origins(std::string_view text) {
  return parse_list(text, parse_origin);
}

Result<std::vector<std::string>> parse_hosts(std::string_view text) {
  return parse_list(text, parse_host);
}

Status check_site(const GatewayOptions& options, std::string_view host, std::string_view origin) {
  const std::string authority = lower_case(host);
  const std::string_view name = without_port(authority);
  if (name != "localhost" && !is_ip_address(name) && !lists(options.allowed_hosts, name)) {
    return failure(Code::permission_denied,
                   "Host: {} is not a name of this server; add it to allowed_hosts", quote(name));
  }
  const std::string page = lower_case(origin);
  // A proxy in front may have ended TLS.
  const bool is_own = page == "https://" + authority ||
                      (options.tls.certificate.empty() && page == "http://" + authority);
  if (page.empty() || is_own || lists(options.allowed_origins, page)) return {};
  return failure(Code::permission_denied,
                 "Origin: a page from {} may not use this server; add it to allowed_origins",
                 quote(page));
}

// Each tracing library has headers of its own, and the gateway passes over those it does not know.
std::string allowed_headers(std::string_view asked) {
  std::string allowed =
      "Authorization, Content-Type, Connect-Protocol-Version, Connect-Timeout-Ms, X-User-Agent, "
      "traceparent, tracestate, baggage";
  for (const std::string_view word : split(asked, ", \t")) {
    const std::string name = lower_case(word);
    if (is_made_of(name, "abcdefghijklmnopqrstuvwxyz0123456789.-_")) allowed += ", " + name;
  }
  return allowed;
}

}  // namespace prowl
