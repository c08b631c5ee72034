#include "cli/path/path_views.h"

#include <cmath>

#include <fmt/format.h>

#include "cli/terminal/output.h"
#include "path/query.h"
#include "rpc/codec/wire.h"

namespace prowl::cli {
namespace {

std::string_view reason_of(const v1::Path& path) {
  return wire_name(path.partial_reason(), std::span(kPartialReasonNames).subspan(1));
}

const char* state_of(const v1::TraceEvent& event) { return event.closed() ? "closed" : "open"; }

std::string trace_json(const v1::Trace& trace) {
  std::string text;
  for (const v1::TraceEvent& event : trace.events()) {
    text +=
        fmt::format(R"({}{{"cell": {}, "state": "{}", "f": {}, "g": {}, "h": {}, "parent": {}}})",
                    text.empty() ? "" : ", ", json_cell(decode(event.cell())), state_of(event),
                    json_number(event.f()), json_number(event.g()), json_number(event.h()),
                    json_cell(decode(event.parent())));
  }
  return fmt::format(R"(, "trace": [{}], "trace_truncated": {})", text, trace.truncated());
}

}  // namespace

std::string path_json(const v1::Path& path, const v1::PathQuery& query) {
  std::string line = fmt::format(R"({{"status": "{}")", wire_name(path.status(), kPathStatusNames));
  if (path.has_cells()) {
    line += fmt::format(R"(, "cost": {}, "cells": {})", json_number(path.cost()),
                        json_cells(decode(path.cells())));
  }
  if (path.status() == v1::PATH_STATUS_PARTIAL) {
    line += fmt::format(R"(, "reason": "{}")", reason_of(path));
  }
  if (path.status() == v1::PATH_STATUS_FOUND) {
    if (query.goals_size() > 1) line += fmt::format(R"(, "goal": {})", path.goal_index());
    if (!path.optimal()) line += R"(, "optimal": false)";
  }
  std::vector<std::string> links;
  for (const v1::LinkTaken& link : path.links()) {
    links.push_back(
        fmt::format(R"({{"step": {}, "name": {}}})", link.step(), json_string(link.name())));
  }
  if (!links.empty()) line += fmt::format(R"(, "links": [{}])", fmt::join(links, ", "));
  if (path.truncated()) line += R"(, "truncated": true)";
  if (query.trace()) line += trace_json(path.trace());
  return line + "}\n";
}

std::string path_headline(const v1::Path& path) {
  std::string line(wire_name(path.status(), kPathStatusNames));
  if (!path.has_cells()) return line + "\n";
  if (path.status() == v1::PATH_STATUS_PARTIAL) line += fmt::format(" ({})", reason_of(path));
  const bool is_doubtful = path.status() == v1::PATH_STATUS_FOUND && !path.optimal();
  return line + fmt::format(": cost {:.10g}, by {} with {} expansions{}\n",
                            std::round(path.cost() * 1e6) / 1e6,
                            wire_name(path.algorithm(), kAlgorithmNames), path.expansions(),
                            is_doubtful ? "; it may not be optimal" : "");
}

std::string path_details(const v1::Path& path) {
  std::string text;
  if (path.has_cells()) text = fmt::format("{}\n", fmt::join(decode(path.cells()), " "));
  if (path.truncated()) text += "the path goes on\n";
  for (const v1::LinkTaken& link : path.links()) {
    text += fmt::format("takes the link {} at step {}\n", link.name(), link.step());
  }
  for (const v1::TraceEvent& event : path.trace().events()) {
    text += fmt::format("{:<6} {:<11} f {:<9.6g} g {:<9.6g} h {:<9.6g} from {}\n", state_of(event),
                        fmt::format("{}", decode(event.cell())), event.f(), event.g(), event.h(),
                        decode(event.parent()));
  }
  if (path.trace().truncated()) text += "the trace goes on\n";
  return text;
}

}  // namespace prowl::cli
