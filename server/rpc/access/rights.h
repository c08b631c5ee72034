// Who may call what. An RPC with no row here cannot be served.
#pragma once

#include <array>
#include <string_view>

#include "rpc/access/caller.h"

namespace prowl {

struct Right {
  std::string_view method;  ///< As gRPC names it.
  std::array<bool, kRoleNames.size()> roles;

  bool allows(Role role) const { return roles[static_cast<std::size_t>(role)]; }
  std::string_view short_name() const { return method.substr(method.rfind('/') + 1); }
};

// clang-format off
inline constexpr std::array kRights = {
    //                                              admin  game   observer player
    Right{"/prowl.v1.WorldService/CreateWorld",    {true,  true,  false,   false}},
    Right{"/prowl.v1.WorldService/ListWorlds",     {true,  true,  true,    true}},
    Right{"/prowl.v1.WorldService/GetWorld",       {true,  true,  true,    true}},
    Right{"/prowl.v1.WorldService/UpdateWorld",    {true,  true,  false,   false}},
    Right{"/prowl.v1.WorldService/DeleteWorld",    {true,  false, false,   false}},
    Right{"/prowl.v1.WorldService/GetGrid",        {true,  true,  true,    true}},
    Right{"/prowl.v1.WorldService/ListPlaces",     {true,  true,  true,    true}},
    Right{"/prowl.v1.WorldService/ListSpawners",   {true,  true,  true,    false}},
    Right{"/prowl.v1.WorldService/EditGrid",       {true,  true,  false,   false}},
    Right{"/prowl.v1.WorldService/LoadBrain",      {true,  true,  false,   false}},
    Right{"/prowl.v1.WorldService/GetBrain",       {true,  true,  true,    false}},
    Right{"/prowl.v1.WorldService/SendInputs",     {true,  true,  false,   true}},
    Right{"/prowl.v1.WorldService/ListEntities",   {true,  true,  true,    true}},
    Right{"/prowl.v1.WorldService/ExplainEntity",  {true,  true,  true,    false}},
    Right{"/prowl.v1.FrameService/Subscribe",      {true,  true,  true,    true}},
    Right{"/prowl.v1.FrameService/MoveAreas",      {true,  true,  true,    true}},
    Right{"/prowl.v1.FrameService/Step",           {true,  true,  false,   false}},
    Right{"/prowl.v1.FrameService/Drive",          {true,  true,  false,   true}},
    Right{"/prowl.v1.PathService/FindPath",        {true,  true,  true,    true}},
    Right{"/prowl.v1.PathService/FindPaths",       {true,  true,  true,    true}},
    Right{"/prowl.v1.PathService/StreamPaths",     {true,  true,  true,    true}},
    Right{"/prowl.v1.PathService/QueryGrid",       {true,  true,  true,    true}},
    Right{"/prowl.v1.ArchiveService/ExportWorld",  {true,  true,  false,   false}},
    Right{"/prowl.v1.ArchiveService/ImportWorld",  {true,  true,  false,   false}},
    Right{"/prowl.v1.DebugService/GetTimeline",    {true,  true,  true,    false}},
    Right{"/prowl.v1.DebugService/ListMoments",    {true,  true,  true,    false}},
    Right{"/prowl.v1.DebugService/GetPastFrame",   {true,  true,  true,    false}},
    Right{"/prowl.v1.DebugService/SetBreakpoints", {true,  true,  false,   false}},
    Right{"/prowl.v1.DebugService/GetSpawn",       {true,  true,  true,    false}},
};
// clang-format on

/// The row of a method, or null.
constexpr const Right* find_right(std::string_view method) {
  const auto* row = std::ranges::find(kRights, method, &Right::method);
  return row == kRights.end() ? nullptr : row;
}

}  // namespace prowl
