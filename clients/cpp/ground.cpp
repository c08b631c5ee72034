#include "cpp/ground.h"

#include <utility>

#include "cpp/client.h"
#include "cpp/make.h"

namespace prowl {
namespace {

MapPlace unpack_place(const v1::Place& sent) {
  MapPlace place{sent.name(), sent.type(), sent.kind(), unpack_cells(sent.points())};
  for (const v1::Rect& cells : sent.area()) {
    place.area.push_back({{cells.x(), cells.y()}, cells.width(), cells.height()});
    place.area_levels.push_back(cells.z());
  }
  place.point_levels = unpack_levels(sent.points());
  for (const v1::PlaceProperty& each : sent.properties())
    place.properties[each.name()] = each.value();
  return place;
}

Result<v1::GridResult> ask(const Client& client, const std::string& world_id, v1::GridQuery query) {
  v1::QueryGridRequest request;
  request.set_world_id(world_id);
  *request.add_queries() = std::move(query);
  v1::QueryGridResponse response = PROWL_TRY(client.call(request));
  if (response.results().empty()) return failure(Code::internal, "the server gave no answer");
  v1::GridResult& result = *response.mutable_results(0);
  if (!result.has_error()) return std::move(result);
  return Error{static_cast<Code>(result.error().code()), result.error().message()};
}

}  // namespace

bool MapPlace::covers(Cell cell, int z) const {
  for (std::size_t i = 0; i < area.size(); ++i) {
    const int level = i < area_levels.size() ? area_levels[i] : 0;
    if (level == z && area[i].contains(cell)) return true;
  }
  return false;
}

std::vector<int> unpack_levels(const v1::Cells& packed) {
  std::vector<int> levels(packed.z().begin(), packed.z().end());
  levels.resize(packed.x_size());
  return levels;
}

std::vector<Cell> unpack_cells(const v1::Cells& packed) {
  std::vector<Cell> cells(packed.x_size());
  for (int i = 0; i < packed.x_size(); ++i) cells[i] = {packed.x(i), packed.y(i)};
  return cells;
}

Result<std::vector<MapPlace>> Client::places(const std::string& world_id) const {
  v1::ListPlacesRequest request;
  request.set_world_id(world_id);
  std::vector<MapPlace> found;
  do {
    const v1::ListPlacesResponse page = PROWL_TRY(call(request));
    for (const v1::Place& place : page.places()) found.push_back(unpack_place(place));
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return found;
}

Result<bool> Client::sees(const std::string& world_id, Cell from, Cell to, int z) const {
  v1::GridQuery query;
  *query.mutable_line_of_sight()->mutable_from() = make::cell(from, z);
  *query.mutable_line_of_sight()->mutable_to() = make::cell(to, z);
  return PROWL_TRY(ask(*this, world_id, std::move(query))).line_of_sight();
}

Result<std::vector<Cell>> Client::field_of_view(const std::string& world_id, Cell from,
                                                std::uint32_t range, int z) const {
  v1::GridQuery query;
  *query.mutable_field_of_view()->mutable_from() = make::cell(from, z);
  query.mutable_field_of_view()->set_range(range);
  const v1::GridResult result = PROWL_TRY(ask(*this, world_id, std::move(query)));
  return unpack_cells(result.field_of_view());
}

}  // namespace prowl
