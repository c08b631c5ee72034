// What the names in an expression mean, and what to say of one that means nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "brain/read/parse_expression.h"
#include "brain/read/vocabulary.h"

namespace prowl {

/// A name that needs no more than one instruction.
struct KnownName {
  std::string name;
  Type type;
  Instruction load;
  std::uint64_t words = 0;
  std::string spelling;  ///< If it may differ.

  const std::string& written() const { return spelling.empty() ? name : spelling; }
};

/// Those that one expression can use. The brain must outlive it.
class ExpressionNames {
 public:
  ExpressionNames(const Brain& brain, const ExpressionSetting& setting);

  /// Null if there is none.
  const KnownName* find(std::string_view name) const;
  /// The longest start of a dotted name that is known, or null.
  const KnownName* root_of(std::string_view name) const;
  /// `words` are those of the enum that it would be compared with, if any.
  Error unknown(std::string_view name, std::uint64_t words) const;

 private:
  const Brain& brain_;
  bool has_it_;
  std::vector<KnownName> known_;
};

/// What `owner.name` reads, where the owner is of this type. Null stands for a fact.
Result<const AttributeName*> find_attribute(Type type, std::string_view owner,
                                            std::string_view name, bool has_brackets);

/// Checks that an expression could spell this name.
Status check_spelling(std::string_view name);
/// Checks that an expression could use this name for something of the brain's own.
Status check_new_name(std::string_view name, const Brain& brain);

}  // namespace prowl
