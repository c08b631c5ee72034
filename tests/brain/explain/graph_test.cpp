#include "brain/explain/graph.h"

#include <gmock/gmock.h>

#include "brain/subject.h"

namespace prowl {
namespace {

using testing::HasSubstr;

TEST(Graph, ShowsNodesAndTransitionsWithUsersTextAsText) {
  const auto brain = must(compile(
      R"(behavior: {machine: {states: {a: {do: {act: '"]<b>'}, transitions: {if: health < 1, to: b}}, b: }}})"));
  EXPECT_THAT(draw_mermaid(*brain), HasSubstr("n3(\"act #34;]#60;b#62;\")"));
  EXPECT_THAT(draw_mermaid(*brain), HasSubstr("n2 -.->|\"if health #60; 1\"| n4"));
  EXPECT_THAT(draw_dot(*brain), HasSubstr(R"(n3 [label="act \"]<b>")"));
  EXPECT_THAT(list_tables(*must(compile("behavior: {selector: [{if: stuck, chase: }, dodge]}"))),
              HasSubstr("   2     2  succeed  3        1>2              chase\n"));
}

}  // namespace
}  // namespace prowl
