#include "scenario/input_reader.h"

#include <limits>

#include <fmt/ranges.h>

#include "base/duration.h"
#include "base/enums.h"
#include "scenario/cells.h"
#include "scenario/places_and_spawners.h"
#include "scenario/spawns.h"
#include "sim/spatial/plane.h"

namespace prowl {
namespace {

constexpr double kMaxWrittenNumber = 1e15;

template <class T, class... Any>
concept OneOf = (std::same_as<T, Any> || ...);

/// The API's prefix, as in `EFFECT_SLOW`, may be there or not.
template <class Enum>
Result<Enum> parse_enumerator(std::string_view text) {
  Result<Enum> whole = parse_enum<Enum>(text, kEnumerators<Enum>);
  const std::size_t cut = text.rfind('_');
  if (whole || cut == std::string_view::npos || lower_case(text) == text) return whole;
  return parse_enum<Enum>(text.substr(cut + 1), kEnumerators<Enum>);
}

/// Reads the fields of one message from one map.
class InputReader {
 public:
  /// The spawn of a spawner `is_pattern`, and needs no id.
  InputReader(const Node& node, const World& world, bool is_pattern = false)
      : node_(node), world_(world), is_pattern_(is_pattern) {}

  template <class T>
  Status read(T& message) && {
    T::describe_message(message, *this);
    PROWL_TRY(node_.allow_keys(keys_));
    PROWL_TRY(status_);
    for (const std::string_view name : needed_) PROWL_TRY(check_given(name));
    return {};
  }

  template <class T>
  void operator()(const MessageField& field, T& value) {
    if (field.name.empty()) return;
    const bool is_required =
        field.trait == FieldTrait::required || field.number == MessageField::kBare ||
        (field.number == MessageField::kBeside && !may_name_many() && !is_pattern_);
    if (is_required) needed_.push_back(field.name);
    const bool says_where =
        OneOf<T, Cell, Vec2, std::optional<Vec2>, std::optional<EntityId>, std::optional<Rect>> ||
        field.name == "place" || field.name == "within_place";
    if (says_where && !is_required) spots_.push_back(field.name);
    const Node* given = offer(field.name);
    if (given == nullptr) return;
    may_be_off_map_ = field.trait == FieldTrait::may_be_off_map;
    note(take(*given, value));
    if constexpr (std::same_as<T, bool>) value ^= field.trait == FieldTrait::negated_in_api;
  }

  template <class Variant>
  void one_of(Variant& variant, std::span<const MessageField> kinds) {
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      const Node* given = offer_case(kinds[i].name);
      if (given == nullptr) continue;
      emplace_at(variant, i);
      std::visit([&](auto& held) { this->note(this->take(*given, held)); }, variant);
    }
  }

  void require(std::string_view name, bool is_needed = true, std::string_view /*advice*/ = {}) {
    if (is_needed) needed_.push_back(name);
  }

  template <class Enum, class... Payload>
  void api_case(std::string_view name, Enum& kind, Enum value, Payload&... payload) {
    const Node* given = offer_case(name);
    if (given == nullptr) return;
    kind = value;
    (note(take(*given, payload)), ...);
    if (sizeof...(payload) > 0 || given->is_null()) return;
    const bool is_true = given->is_scalar() && lower_case(*given->text()) == "true";
    if (!is_true) note(given->allow_keys(std::span<const std::string_view>()));
  }

 private:
  bool may_name_many() const { return node_.find("ids") != nullptr; }

  /// A scenario writes `at` for a cell everywhere else, so it may here too.
  const Node* find(std::string_view name) const {
    const Node* given = node_.find(name);
    return given == nullptr && name == "cell" ? node_.find("at") : given;
  }

  const Node* offer(std::string_view name) {
    keys_.push_back(name);
    if (name == "cell") keys_.emplace_back("at");
    return find(name);
  }

  const Node* offer_case(std::string_view name) {
    cases_.push_back(name);
    return offer(name);
  }

  /// A name that is no field's is that of a `oneof`. That takes just one of the message's cases, or
  /// else of its ways to say where.
  Status check_given(std::string_view name) const {
    if (name != "at" && std::ranges::count(keys_, name) > 0) {
      if (find(name) == nullptr) PROWL_TRY(node_.require(name));
      return {};
    }
    const auto is_given = [&](std::string_view choice) { return find(choice) != nullptr; };
    const std::vector<std::string_view>& choices = cases_.empty() ? spots_ : cases_;
    if (choices.empty() || std::ranges::count_if(choices, is_given) == 1) return {};
    return node_.error(fmt::format("give exactly one of: {}", fmt::join(choices, ", ")));
  }

  void note(Status status) {
    if (status_) status_ = std::move(status);
  }

  template <class T>
  Status take(const Node& node, T& value) {
    if constexpr (Optional<T>) {
      return take(node, value.emplace());
    } else if constexpr (std::same_as<T, std::vector<NamedValue>>) {
      value = PROWL_TRY(read_values(node, levels()));
    } else if constexpr (std::same_as<T, std::vector<Fact>>) {
      value = PROWL_TRY(read_facts(node));
    } else if constexpr (Repeatable<T>) {
      return take_all(node, value);
    } else if constexpr (std::same_as<T, std::string>) {
      value = PROWL_TRY(node.text());
    } else if constexpr (std::same_as<T, bool>) {
      value = PROWL_TRY(node.read(parse_boolean));
    } else if constexpr (std::same_as<T, double>) {
      value = PROWL_TRY(node.read(parse_number, -kMaxWrittenNumber, kMaxWrittenNumber));
    } else if constexpr (Enumeration<T>) {
      value = PROWL_TRY(node.read(parse_enumerator<T>));
    } else if constexpr (std::is_enum_v<T> || std::same_as<T, std::uint64_t>) {
      value = static_cast<T>(PROWL_TRY(node.read(parse_unsigned)));
    } else if constexpr (std::is_integral_v<T>) {
      using Limits = std::numeric_limits<T>;
      value = static_cast<T>(PROWL_TRY(read_whole(node, Limits::min(), Limits::max())));
    } else if constexpr (OneOf<T, Cell, Vec2, Rect>) {
      return take_spot(node, value);
    } else if constexpr (std::same_as<T, Place>) {
      if (node.find("points") != nullptr || node.find("area") != nullptr)
        return InputReader(node, world_).read(value);
      value = PROWL_TRY(read_place(node, world_));
    } else {
      return InputReader(node, world_, std::derived_from<T, Spawn>).read(value);
    }
    return {};
  }

  /// A list of values with names may be written as a map.
  template <class T>
  Status take_all(const Node& node, std::vector<T>& items) {
    if constexpr (requires(T item) {
                    item.name;
                    item.value;
                  }) {
      for (const Node& entry : node.entries()) {
        items.emplace_back().name = entry.written_key();
        PROWL_TRY(take(entry, items.back().value));
      }
      if (node.is_map()) return {};
    }
    for (const Node& item : PROWL_TRY(node.items())) PROWL_TRY(take(item, items.emplace_back()));
    return {};
  }

  /// A count of ticks may be written as a duration.
  Result<std::int64_t> read_whole(const Node& node, std::int64_t min, std::int64_t max) const {
    Result<std::int64_t> whole = node.read(parse_integer, min, max);
    if (whole || !node.key().ends_with("ticks")) return whole;
    return std::int64_t{PROWL_TRY(node.read(parse_ticks_from_zero, world_.settings().tick_rate))};
  }

  const Levels& levels() const { return world_.grid()->levels(); }

  Status take_spot(const Node& node, Cell& cell) const {
    cell = PROWL_TRY(read_cell(node, world_));
    return {};
  }

  Status take_spot(const Node& node, Vec2& point) {
    if (!node.is_list() || node.items()->size() < 2 || node.items()->size() > 3)
      return node.error("expected a point, as in [3.5, 4.5]");
    const std::span<const Node> parts = *node.items();
    PROWL_TRY(take(parts[0], point.x));
    PROWL_TRY(take(parts[1], point.y));
    const auto find_level = [&](std::string_view name) { return levels().find(name); };
    int z = may_be_off_map_ ? z_ : 0;
    if (parts.size() == 3) z = PROWL_TRY(parts[2].read(find_level));
    if (!may_be_off_map_) {
      point = PROWL_TRY(levels().in_grid(point, z).at(node.place()));
      z_ = z;
      return {};
    }
    // A point that only gives a direction is on the level of the one before it.
    if (z != z_)
      return node.error(fmt::format("it is on level {}, and must be on level {}", z, z_));
    point = point + as_point(levels().shift(z));
    return {};
  }

  Status take_spot(const Node& node, Rect& rect) {
    PROWL_TRY(node.allow_keys({"at", "width", "height"}));
    PROWL_TRY(take(*PROWL_TRY(node.require("at")), rect.origin));
    PROWL_TRY(node.read_into(rect.width, "width", parse_integer, 1, kMaxSide));
    PROWL_TRY(node.read_into(rect.height, "height", parse_integer, 1, kMaxSide));
    PROWL_TRY(levels().in_grid(levels().own(rect)).at(node.place()));
    return {};
  }

  const Node& node_;
  const World& world_;
  bool is_pattern_;
  bool may_be_off_map_ = false;  // the field in hand
  int z_ = 0;                    // of the latest point
  std::vector<std::string_view> keys_;
  std::vector<std::string_view> cases_;
  std::vector<std::string_view> spots_;
  std::vector<std::string_view> needed_;
  Status status_;
};

}  // namespace

std::vector<std::string_view> input_names() {
  std::vector<std::string_view> names;
  for (const MessageField& kind : kInputKinds) {
    if (!kind.name.empty()) names.push_back(kind.name);
  }
  return names;
}

Result<Input> read_input(const Node& node, const World& world) {
  Input input;
  emplace_at(input,
             std::ranges::find(kInputKinds, node.key(), &MessageField::name) - kInputKinds.begin());
  PROWL_TRY(std::visit([&](auto& kind) { return InputReader(node, world).read(kind); }, input));
  return input;
}

}  // namespace prowl
