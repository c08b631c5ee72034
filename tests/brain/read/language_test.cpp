// Expressions, variables, errors, limits, and the tools that read a brain.
#include <cstdlib>
#include <fstream>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "base/document.h"
#include "brain/explain/graph.h"
#include "brain/read/parse_expression.h"
#include "brain/subject.h"
#include "support/corpus.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kDeclared =
    "parameters: {nap: 2s, post: [3, 4]}\nvariables: {n: 6, mood: [calm, angry], tone: [low], ok: "
    "true}\n";

TEST(Expression, HasTheUsualOperatorsAndItsOwnTypes) {
  Subject npc(std::string(kDeclared) + "behavior: idle");
  const auto value = [&](std::string_view text) {
    const Expression expression = must(parse_expression(text, *npc.brain));
    return to_value(*npc.brain, expression.type, {npc.scope().value(expression)});
  };
  EXPECT_EQ(value("1 + 2 * 3 - -n / (5 - 2) - 1"), Value(8.0));
  EXPECT_EQ(value("not n > 6 and ok or false"), Value(true));
  EXPECT_EQ(value("n/0 + 50% + abs(-1) + clamp(n, 0, 2) + min(1, 2) + MAX(1, 2)"), Value(6.5));
  EXPECT_EQ(value("nap * 2 + 300ms - 1 tick"), Value("42 ticks"));
  EXPECT_EQ(value("nap / 1s"), Value(2.0));
  EXPECT_EQ(value("if(mood != angry, angry, calm)"), Value("angry"));
  EXPECT_EQ(value("distance(here, post)"), Value(7.0));
  EXPECT_EQ(value("cell(-1, -1) == cell(-1, -1) and cell(-1, 0) != here"), Value(true));
  EXPECT_EQ(value("target.distance > 1000000 and distance(cell(-5, 0), here) > 1000000"),
            Value(true));
}

TEST(Expression, TheShortcutForOneComparisonAgreesWithTheStack) {
  Subject npc(std::string(kDeclared) + "behavior: idle");
  for (const char* text :
       {"n < 6", "n <= 6", "n > 6", "n >= 6", "n == 6", "n > -1", "ok", "not ok", "mood == calm"}) {
    const Expression expression = must(parse_expression(text, *npc.brain));
    ASSERT_TRUE(expression.test.exists()) << text;
    for (const double n : {-1.0, 5.999, 6.0, 6.001}) {
      npc.set("n", n);
      npc.set("ok", n > 0);
      EXPECT_EQ(npc.scope().holds(expression), npc.scope().value(expression) != 0) << text << n;
    }
  }
}

TEST(Expression, AMistakeIsFoundAtLoadTime) {
  const auto error = [](const std::string& text) {
    return message_of(compile(std::string(kDeclared) + "behavior:\n  check: '" + text + "'"));
  };
  EXPECT_EQ(error("target.distnace < 3"),
            "b.yaml:5:3: check: nothing is named \"target.distnace\"; did you mean "
            "\"target.distance\"? For a fact of that name, write target.fact(distnace)");
  EXPECT_THAT(error("n"), HasSubstr("expected true or false, but \"n\" is a number"));
  EXPECT_THAT(error("nap > 3"), HasSubstr("not (a duration, a number)"));
  EXPECT_THAT(error("mood == low"), HasSubstr("never equal"));
  EXPECT_THAT(error("ok && ok"), HasSubstr("the operators are `and`"));
  EXPECT_THAT(error("n = 3"), HasSubstr("`==`"));
  EXPECT_THAT(error("(n > 1"), HasSubstr("expected `)` at the end"));
  EXPECT_THAT(error("mim(n, 1) > 0"), HasSubstr("did you mean \"min\"?"));
  EXPECT_THAT(error("success_rate > 0"), HasSubstr("with `learn`"));
  EXPECT_THAT(error(std::string(400, '(')), HasSubstr("nested over 32 deep"));
  EXPECT_THAT(error(std::string(400, '-')), HasSubstr("nested over 32 deep"));
  EXPECT_THAT(error(std::string(1'001, '1')), HasSubstr("limit of 1000 bytes"));
}

TEST(Variables, DriftAndDecayByTheSecondWithinTheirRange) {
  Subject npc(
      "variables: {tired: {value: 0, rate: 5/s, max: 8}, mood: {value: 1, decay: 10}}\nbehavior: "
      "idle");
  npc.set("mood", -20.0);
  npc.run(10);
  EXPECT_EQ(std::pair(npc.get("tired"), npc.get("mood")), std::pair(Value(5.0), Value(-10.0)));
  npc.senses.elapsed = 100;
  npc.tick();
  EXPECT_EQ(std::pair(npc.get("tired"), npc.get("mood")), std::pair(Value(8.0), Value(1.0)));
}

TEST(Variables, TheGameSetsAllOrNone) {
  Subject npc(std::string(kDeclared) + "behavior: idle");
  const auto set = [&](const char* name, const Value& value) {
    const std::array<NamedValue, 2> values = {{{"n", 1.0}, {name, value}}};
    return message_of(set_variables(*npc.brain, Memory(npc.words), values));
  };
  EXPECT_THAT(set("mod", true), HasSubstr("did you mean \"mood\"?"));
  EXPECT_THAT(set("mood", "low"), HasSubstr("mood: \"low\" is not one of: calm, angry"));
  EXPECT_THAT(set("nap", 3.0), HasSubstr("nap: expected a duration"));
  EXPECT_THAT(set("n", std::nan("")), HasSubstr("outside the range"));
  EXPECT_EQ(npc.get("n"), Value(6.0));
  EXPECT_EQ(set("nap", "0.5s"), "(no error)");
  EXPECT_EQ(npc.get("nap"), Value("5 ticks"));
}

TEST(Variables, AReloadKeepsThoseThatStillFit) {
  Subject old(
      "parameters: {given: 1, usual: 1}\nvariables: {a: 5, big: 50, retyped: 1, m: [x, y], w: "
      "[u]}\nbehavior: idle");
  old.set("given", 1.0);
  old.set("m", "y");
  Subject fresh(
      "parameters: {usual: 2, given: 2}\nvariables: {m: [z, y], w: [v], retyped: false, big: "
      "{value: 0, max: 9}, a: 0}\nbehavior: idle");
  carry_over(*old.brain, Memory(old.words), *fresh.brain, Memory(fresh.words));
  EXPECT_THAT(explain(*fresh.brain, fresh.scope()).variables,
              ElementsAre(NamedValue{"usual", 2.0}, NamedValue{"given", 1.0}, NamedValue{"m", "y"},
                          NamedValue{"w", "v"}, NamedValue{"retyped", false},
                          NamedValue{"big", 0.0}, NamedValue{"a", 5.0}));
}

TEST(Compile, AnActionTakesItsSettings) {
  Subject npc("behavior: {evade: {style: line, chance: 80%, speed: 2x, distance: 7, as: bolt}}");
  npc.senses.target = {.exists = true, .distance = 2};
  EXPECT_EQ(npc.tick(), "bolt");
  const Gait& gait = *npc.choice.intent.gait;
  EXPECT_EQ(std::tuple(gait.style, gait.chance, gait.speed_factor, npc.choice.intent.far),
            std::tuple(Style::line, 0.8, 2, 7));
  EXPECT_EQ(must(compile("behavior: chase"))->nodes[1].as<Action>().gait.style, Style::smart);
  EXPECT_EQ(must(compile("behavior: {chase: direct}"))->nodes[1].as<Action>().gait.style,
            Style::direct);
}

TEST(Compile, WithNoTargetAChaserWaitsAndSaysWhy) {
  Subject npc("behavior: chase");
  npc.tick();
  EXPECT_EQ(npc.choice.intent.movement, Movement::idle);
  EXPECT_EQ(*npc.choice.label, (Label{"chase", "there is no target", "b"}));
}

TEST(Compile, AnErrorNamesThePlaceTheCauseAndTheNearMiss) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"chace: {}", "b.yaml:3:3: chace: no behaviour is named \"chace\"; did you mean \"chase\"?"},
      {"chase: {stile: line}", "b.yaml:3:11: stile: unknown key"},
      {"chase: {stile: line}", "did you mean \"style\"?"},
      {"{whlie: stuck, chase: }", "did you mean \"while\"?"},
      {"chase: {chance: 80}", "as 0.8 or as 80%"},
      {"chase:\n  style: line", "b.yaml:4:3: style: a second key"},
      {"if: stuck", "a condition by itself is a `check`"},
      {"wait: 3", "it needs a unit"},
      {"mix: {options: [{chase: }]}", "`share` is missing"},
      {"mix: {options: []}", "a share above 0"},
      {"patrol: {steps: [n], waypoints: [[1, 1]]}", "not both"},
      {"keep_distance: {min: 5, max: 3}", "max: 3 is outside the range 5 to"},
      {"machine: {states: {rest: {transitions: {to: rst}}}}", "did you mean \"rest\"?"},
      {"machine: {states: {a: {enter: chase}}}", "`chase` can take time"},
      {"machine: {states: {a: {states: {a: }}}}", "already has a state of this name"},
      {"goap: {goals: {g: {wants: fed}}, actions: {}}", "\"fed\" is neither one of the `facts`"},
      {"use: a\nsubtrees: {a: [use: b], b: {use: a}}", "\"a\" would contain itself"},
      {"set: {p: 1}\nparameters: {p: 0}", "only the game sets a parameter"},
      {"set: {m: c}\nvariables: {m: [a], n: [c]}", "a word that this variable does not list"},
      {"idle\nvariables: {health: 1}", "already means something"},
      {"idle\nsenses: {sight: 9, lose_sight: 5}", "from 9 to 128"},
      {"", "b.yaml:2:1: behavior: expected one behaviour"}};
  for (const auto& [text, message] : cases)
    EXPECT_THAT(message_of(compile("behavior:\n  " + text)), HasSubstr(message));
  EXPECT_EQ(message_of(compile_brain({"b.yaml", "behavior: idle"}, 20)),
            "b.yaml:1:1: `name` is missing");
  EXPECT_EQ(compile(std::string(kMaxBrainBytes, ' ')).error().code, Code::resource_exhausted);
}

TEST(Compile, SubtreesCannotGetRoundTheLimits) {
  const auto tower = [](const std::string& level, const std::string& bottom) {
    std::string text = "behavior: {use: s0}\nsubtrees:\n  s40: " + bottom;
    for (int i = 0; i < 40; ++i)
      text += fmt::format("\n  s{}: ", i) + fmt::format(fmt::runtime(level), i < 20 ? i + 1 : 40);
    return message_of(compile(text));
  };
  const std::string twice = "[use: s{0}, use: s{0}]";
  EXPECT_THAT(tower(twice, "idle"), HasSubstr("limit of 2000 nodes"));
  EXPECT_THAT(tower("[[use: s{}]]", "idle"), HasSubstr("nested past the limit of 48"));
  EXPECT_THAT(tower(twice, "{patrol: {steps: [" +
                               fmt::format("{}", fmt::join(std::vector(9'000, 'n'), ",")) + "]}}"),
              HasSubstr("limit of 50000 parts"));
  EXPECT_THAT(
      tower(twice, "{goap: {goals: {g: {wants: stuck}}, actions: {a: {gives: stuck, do: idle}}}}"),
      HasSubstr("limit of 4096 bytes"));
}

TEST(Compile, WarnsOfWhatCanNeverRun) {
  EXPECT_THAT(must(compile("behavior: {selector: [chase, wander]}"))->warnings,
              ElementsAre(HasSubstr("`reactive_selector`")));
  EXPECT_THAT(must(compile("behavior: [patrol, idle]\nsubtrees: {a: idle}"))->warnings,
              ElementsAre(HasSubstr("b.yaml:2:12: behavior: this never ends"),
                          HasSubstr("nothing uses this")));
}

TEST(Docs, EveryWholeBrainInTheManualCompilesAndTheTutorialEndsAtTheLion) {
  const std::string manual = load("docs/brains.md").content;
  std::vector<std::string> graphs;
  for (std::size_t at = 0; (at = manual.find("```yaml\n", at)) != std::string::npos;) {
    at += std::strlen("```yaml\n");
    const std::string text = manual.substr(at, manual.find("```", at) - at);
    if (text.find("behavior:") == std::string::npos) continue;
    graphs.push_back(draw_dot(*must(compile_brain({"brains.md", text}, 20))));
  }
  EXPECT_THAT(graphs, testing::Contains(
                          draw_dot(*must(compile_brain(load("config/brains/lion.yaml"), 20)))));
}

std::string as_json(const Node& node) {
  if (node.is_null()) return "null";
  if (node.is_scalar()) {
    const std::string text = must(node.text());
    return text == "true" || text == "false" || parse_number(text, -1e9, 1e9) ? text : quote(text);
  }
  std::vector<std::string> parts;
  for (const Node& child : node.is_map() ? node.entries() : must(node.items())) {
    parts.push_back((node.is_map() ? quote(child.key()) + ": " : "") + as_json(child));
  }
  return fmt::format("{}{}{}", node.is_map() ? '{' : '[', fmt::join(parts, ", "),
                     node.is_map() ? '}' : ']');
}

bool fits_schema(const std::vector<File>& brains) {
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("prowl-schema-{}", getpid());
  create_directory(folder);
  std::string command = "/usr/bin/jsonschema config/brain.schema.json";
  for (const File& brain : brains) {
    const auto path = folder / std::filesystem::path(brain.name).stem();
    std::ofstream(path) << as_json(must(Node::parse(brain, kMaxBrainBytes)));
    command += fmt::format(" -i '{}'", path.string());
  }
  // NOLINTNEXTLINE(bugprone-command-processor): the test names every file itself
  const bool fits = std::system(command.c_str()) == 0;
  remove_all(folder);
  return fits;
}

TEST(Schema, TakesEveryShippedBrainAndKnowsEveryKindAndNoOther) {
  std::vector<File> brains;
  for (const auto& entry : std::filesystem::directory_iterator("config/brains")) {
    const File& yaml = brains.emplace_back(load(entry.path()));
    const File json{"b.json", as_json(must(Node::parse(yaml, kMaxBrainBytes)))};
    EXPECT_EQ(draw_dot(*must(compile_brain(json, 20, nullptr))),
              draw_dot(*must(compile_brain(yaml, 20, nullptr))));
  }
  EXPECT_TRUE(fits_schema(brains));
  EXPECT_FALSE(fits_schema({{"typo", "{name: b, behavior: [chase: {stile: line}]}"}}));
  const std::string schema = load("config/brain.schema.json").content;
  for (const std::string_view kind : std::span(kKindNames).first(kKindNames.size() - 1)) {
    if (kind == "action") continue;
    EXPECT_THAT(schema, HasSubstr(fmt::format("\"{}\": {{", kind)));
  }
}

}  // namespace
}  // namespace prowl
