#include "sim/state/traits.h"

#include <map>

#include "brain/brain.h"

namespace prowl {
namespace {

std::string_view name_in(std::string_view tag) { return tag; }
std::string_view name_in(const Fact& fact) { return fact.name; }

template <class Item>
Status settle_names(std::vector<Item>& items, std::vector<NameKey>& keys, std::size_t limit) {
  PROWL_TRY(check_count(items.size(), 2 * limit));
  std::map<std::string, Item> by_name;
  for (const Item& item : items) {
    PROWL_TRY(check_name(name_in(item)));
    by_name.insert_or_assign(lower_case(name_in(item)), item);
  }
  PROWL_TRY(check_count(by_name.size(), limit));
  items.clear();
  keys.clear();
  for (auto& [name, item] : by_name) {
    keys.push_back(name_key(name));
    items.push_back(std::move(item));
  }
  return {};
}

template <class Item>
void replace_named(std::vector<Item>& items, const std::vector<std::string>& removed,
                   const std::vector<Item>& added) {
  for (const std::string& name : removed) {
    const NameKey key = name_key(name);
    std::erase_if(items, [&](const Item& item) { return name_key(name_in(item)) == key; });
  }
  items.insert(items.end(), added.begin(), added.end());
}

}  // namespace

Status EntityTraits::settle() {
  PROWL_TRY(settle_names(tags, tag_keys, kMaxTags).at("tags"));
  PROWL_TRY(settle_names(facts, fact_keys, kMaxEntityFacts).at("facts"));
  for (const auto& [name, value] : facts) {
    PROWL_TRY(check_range(value, -Variable::kMaxNumber, Variable::kMaxNumber)
                  .at("facts: " + quote(name)));
  }
  if (!look.empty()) PROWL_TRY(check_name(look).at("look"));
  PROWL_TRY(check_range(slots, 0, kMaxSlots).at("slots"));
  if (former_speed.value_or(0) != 0)
    PROWL_TRY(check_range(*former_speed, kMinSpeed, kMaxSpeed).at("speed"));
  hash = MessageHasher().add(*this).value();
  return {};
}

Result<EntityTraits> changed(EntityTraits before, const SetTraits& set) {
  PROWL_TRY(check_count(set.add_tags.size(), kMaxTags).at("add_tags"));
  PROWL_TRY(check_count(set.remove_tags.size(), kMaxTags).at("remove_tags"));
  PROWL_TRY(check_count(set.facts.size(), kMaxEntityFacts).at("facts"));
  PROWL_TRY(check_count(set.remove_facts.size(), kMaxEntityFacts).at("remove_facts"));
  replace_named(before.tags, set.remove_tags, set.add_tags);
  replace_named(before.facts, set.remove_facts, set.facts);
  if (set.look) before.look = *set.look;
  before.hidden = set.hidden.value_or(before.hidden);
  before.slots = set.slots.value_or(before.slots);
  PROWL_TRY(before.settle());
  return before;
}

}  // namespace prowl
