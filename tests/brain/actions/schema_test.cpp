// The actions in the brains' JSON Schema are written from their `ActionType`s.
#include <cstdlib>
#include <fstream>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "brain/actions/action_type.h"
#include "support/corpus.h"

namespace prowl {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kSchemaPath = "config/brain.schema.json";

Json defined(const std::string& name) { return {{"$ref", "#/$defs/" + name}}; }

struct SchemaOfSetting {
  Json operator()(const ActionSetting::Number& /*number*/) const { return defined("number"); }
  Json operator()(const ActionSetting::Duration& /*duration*/) const { return defined("duration"); }
  Json operator()(ActionSetting::Where /*where*/) const { return defined("where"); }
  Json operator()(ActionSetting::Who /*who*/) const { return {{"type", "string"}}; }
  Json operator()(ActionSetting::OfIt of_it) const {
    return defined(of_it.type == Type::boolean ? "condition" : "number");
  }
  Json operator()(ActionSetting::Into /*into*/) const { return {{"type", "string"}}; }
  Json operator()(Among* /*among*/) const { return {{"enum", kEnumerators<Among>}}; }
  Json operator()(ActionSetting::Ticks /*ticks*/) const { return defined("duration"); }
  Json operator()(ActionSetting::Chance /*chance*/) const { return defined("number"); }
  Json operator()(ActionSetting::Speed /*speed*/) const { return defined("number"); }
  Json operator()(bool* /*flag*/) const { return {{"type", "boolean"}}; }
  Json operator()(Style* /*style*/) const { return {{"enum", kStyleNames}}; }
  Json operator()(const Place** /*place*/) const { return {{"type", "string"}}; }
  Json operator()(std::string* /*name*/) const { return {{"type", "string"}}; }
  Json operator()(std::vector<Cell>* /*waypoints*/) const { return defined("waypoints"); }
  Json operator()(std::vector<Heading>* /*steps*/) const {
    return {{"type", "array"}, {"minItems", 1}, {"items", {{"type", "string"}}}};
  }
};

/// Adds its name to `bare_names` if it needs no settings.
Json schema_of(const ActionType& type, Json& bare_names) {
  Action action;
  std::string name;
  Json settings = {{"type", "object"}};
  Json shorthand;
  for (const ActionSetting& setting : settings_of(type, action, name)) {
    Json& property = settings["properties"][std::string(setting.key)];
    if (!setting.about.empty()) property["description"] = setting.about;
    const Json value = std::visit(SchemaOfSetting(), setting.target);
    property.update(value);
    if (setting.is_shorthand) shorthand = value;
    if (setting.is_shorthand && std::holds_alternative<Style*>(setting.target))
      shorthand = {{"anyOf", Json::array({value, SchemaOfSetting()(ActionSetting::Who{})})}};
    if (setting.is_required && setting.excludes.empty())
      settings["required"].push_back(setting.key);
    if (!setting.is_required || setting.excludes.empty()) continue;
    for (const std::string_view key : {setting.key, setting.excludes})
      settings["oneOf"].push_back({{"required", Json::array({key})}});
  }
  settings["additionalProperties"] = false;
  if (!settings.contains("required") && !settings.contains("oneOf")) {
    settings["type"] = {"object", "null"};
    bare_names.push_back(type.name);
  }
  Json schema = {{"description", type.about}};
  schema.update(shorthand.is_null() ? settings
                                    : Json{{"anyOf", Json::array({shorthand, settings})}});
  return schema;
}

TEST(Schema, HasEachActionAsItIsDescribed) {
  const Json found = Json::parse(load(kSchemaPath).content);
  Json wanted = found;
  Json& ways = wanted["$defs"]["behavior"]["anyOf"];
  Json bare_names = Json::array();
  for (const ActionType* type : action_types()) {
    ways[2]["properties"][std::string(type->name)] = schema_of(*type, bare_names);
  }
  for (const char* instant : {"call_allies", "forget"}) bare_names.push_back(instant);
  ways[0]["enum"] = bare_names;

  if (std::getenv("PROWL_UPDATE_SCHEMA") != nullptr)
    std::ofstream(kSchemaPath) << wanted.dump(2) << '\n';
  EXPECT_TRUE(found == wanted) << "To write it, run this test once with PROWL_UPDATE_SCHEMA=1.\n"
                               << Json::diff(found, wanted).dump(2);
}

}  // namespace
}  // namespace prowl
