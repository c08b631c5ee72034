#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "brain/behavior.h"

namespace prowl {

/// One key of an action in a brain's file, and where its value goes.
struct ActionSetting {
  /// An expression. A constant must be within the bounds.
  struct Number {
    Expression* value;
    double min = 0;
    double max = 0;
    double usual = 0;
    const Expression* at_least = nullptr;  ///< An earlier setting, in place of `min`.
  };
  /// An expression.
  struct Duration {
    Expression* value;
    int usual_seconds = 0;   ///< With 0, it stays empty.
    std::string_view usual;  ///< Or an expression, in place of that.
  };
  /// A cell, a place or an expression.
  struct Where {
    Expression* value;
    Expression* who = nullptr;  ///< Where it goes if it is an entity.
    /// Given if it takes a region as a whole, and the nearest of several places that share a name.
    Action* to_places = nullptr;
  };
  /// An expression that gives an entity.
  struct Who {
    Expression* value;
  };
  /// An expression over `it`, which is of the type that an earlier `Among` gives.
  struct OfIt {
    Expression* value;
    Type type;
  };
  struct Into {
    Pick* pick;
  };
  /// A duration that is a constant.
  struct Ticks {
    std::uint32_t* value;
  };
  struct Chance {
    double* value;
  };
  struct Speed {
    Gait* gait;
    Expression* pace;  ///< Where it goes if it is no constant.
  };

  using Target =
      std::variant<Number, Duration, Where, Who, OfIt, Into, Among*, Ticks, Chance, Speed, bool*,
                   Style*, const Place**, std::vector<Cell>*, std::vector<Heading>*, std::string*>;

  std::string_view key;
  Target target;
  std::string_view about;    ///< For the schema.
  bool is_required = false;  ///< Unless a key that it excludes is given.
  /// Its value may stand in place of all the settings, as in `chase: direct`.
  bool is_shorthand = false;
  /// The keys that cannot be given with it, between spaces, and the error if one is.
  std::string_view excludes;
  std::string_view conflict;
};

}  // namespace prowl
