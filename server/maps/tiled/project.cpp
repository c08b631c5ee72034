#include "maps/tiled/project.h"

#include <set>

#include "base/text.h"

namespace prowl::tiled {

Status Classes::read(const File& project) {
  Element root = PROWL_TRY(parse_plain_json(project));
  has_project_ = true;
  for (Element& type : root.children) {
    if (type.tag != "propertyTypes" || type.get("type") != "class") continue;
    Properties members;
    for (Element& member : type.children) {
      if (member.tag != "members") continue;
      if (member.get("type") != "class") {
        members.push_back(plain_property(member, member.get("value")));
        continue;
      }
      Element* value = member.child("value");
      Properties inner = value == nullptr ? Properties() : members_of(*value);
      inner.push_back({"", std::string(member.get("propertyType"))});
      for (Property& each : inner) each.make_member_of(member.get("name"));
      std::ranges::move(inner, std::back_inserter(members));
    }
    if (!type.get("name").empty()) members_.emplace(type.get("name"), std::move(members));
  }
  return {};
}

// Appends the defaults for what has the class `type` and the properties `own`, weakest first.
Status Classes::expand(std::string_view type, const Properties& own, int depth,
                       Properties& all) const {
  constexpr int kDeepest = 16;
  if (depth > kDeepest) {
    return invalid("the project's classes are nested past the limit of {}", kDeepest);
  }
  const auto charge = [&](const Property& property) -> Status {
    copied_bytes_ += sizeof(Property) + property.name.size() + property.value.size();
    if (copied_bytes_ <= kMaxDefaultBytes) return {};
    return failure(Code::resource_exhausted,
                   "the defaults of classes are past the limit of {} bytes", kMaxDefaultBytes);
  };
  for (const Property& property : own) {
    if (!property.is_class()) continue;
    Properties inner;
    PROWL_TRY(expand(property.value, {}, depth + 1, inner));
    for (Property& member : inner) {
      member.make_member_of(property.owner().substr(0, property.name.size() - 1));
      PROWL_TRY(charge(member));
      all.push_back(std::move(member));
    }
  }
  const auto found = members_.find(type);
  if (found == members_.end()) return {};
  PROWL_TRY(expand("", found->second, depth, all));
  for (const Property& member : found->second) {
    PROWL_TRY(charge(member));
    if (!member.is_class()) all.push_back(member);
  }
  return {};
}

Status Classes::add_defaults(std::string_view type, const Properties* inherited,
                             Properties& properties) const {
  Properties all;
  if (!members_.empty()) PROWL_TRY(expand(type, properties, 0, all));
  if (inherited != nullptr && !all.empty()) {
    copied_bytes_ += inherited->size() * sizeof(Property);
    std::set<std::string_view> names;
    for (const Property& property : *inherited) names.insert(property.name);
    std::erase_if(all, [&](const Property& each) { return names.contains(each.name); });
  }
  std::erase_if(properties, [](const Property& each) { return each.is_class(); });
  properties.insert(properties.begin(), std::move_iterator(all.begin()),
                    std::move_iterator(all.end()));
  return {};
}

}  // namespace prowl::tiled
