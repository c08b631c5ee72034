#include "base/document.h"

#include <gmock/gmock.h>

#include "support/results.h"

namespace prowl {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Result<Node> parse(const std::string& text) { return Node::parse({"doc.yaml", text}, 4'000); }

TEST(Document, YamlAndJsonReadAlike) {
  for (const char* text : {"at: [3, -4]\n", "# old Mac\rat: [3, -4]\r", R"({"at": [3, -4]})",
                           "\uFEFFAT:\r\n- 3\r\n- -4\r\n", "---\nversion: 1\nat: [3, -4]\n---\n"}) {
    const Node root = must(parse(text));
    EXPECT_EQ(must(must(root.require("at"))->cell()), (Cell{3, -4})) << text;
  }
}

TEST(Document, AnErrorNamesTheFileLineColumnAndKey) {
  const Node root = must(parse("a: 1\nb:\n  speed: fast\n"));
  EXPECT_EQ(message_of(root.find("b")->find("speed")->read(parse_number, 0, 9)),
            "doc.yaml:3:3: speed: \"fast\" is not a number from 0 to 9");
  EXPECT_EQ(message_of(root.allow_keys({"a", "c"})),
            "doc.yaml:2:1: b: unknown key; expected one of: a, c");
  EXPECT_THAT(message_of(parse("a: 1\nb: [1,\n")), StartsWith("doc.yaml:3:1: not valid YAML"));
}

TEST(Document, NothingWrittenIsSilentlyDropped) {
  EXPECT_EQ(message_of(parse("a: 1\nA: 2")), "doc.yaml:2:1: a: this key is given twice");
  EXPECT_THAT(message_of(parse("a: 1\n---\nb: 2")), HasSubstr("one document"));
}

TEST(Document, ATagIsRefusedWithTheAdviceToWriteNot) {
  for (const char* text :
       {"while: ! seen\n", "while: !seen\n", "a:\n  - if: !seen\n    wander: {}\n", "a: [b, !c]\n",
        "a: [!c, b]", "a: &x ! b", "a: !(b and c)", "a: ! [b]", "a: !x {b: 1}", "! a: b", "a: !!b",
        "\uFEFFa: ! b", "\u00E9: 'x'\r\nb: {\u00E9: ! c}\r\n", "a: !\n", "a: ! 'b'",
        "a: !b.c > 1"}) {
    EXPECT_THAT(message_of(parse(text)), HasSubstr("write `not` to negate")) << text;
  }
  EXPECT_THAT(message_of(parse("a: 1\nwhile: ! seen\n")), StartsWith("doc.yaml:2:8: "));
  EXPECT_THAT(message_of(parse({"\xFF\xFE"
                                "a\0:\0 \0!\0 \0b\0",
                                14})),
              HasSubstr("`not`"));
  for (const char* text :
       {"a: '! b'", "a: \"!b\"", "a: b != c", "a: !!str 5", "a: |\n  !b\n", "a: &x 'b' # !"}) {
    EXPECT_TRUE(parse(text)) << text;
  }
}

TEST(Document, AMergeKeyAddsWhatTheMapLacks) {
  const Node root =
      must(parse("a: &a {x: 1, y: 2}\nb: &b {<<: *a, y: 3, z: 4}\nc: {Z: 5, <<: [*b, *a]}"));
  std::string seen;
  for (const Node& entry : root.find("c")->entries())
    seen += entry.written_key() + must(entry.text());
  EXPECT_EQ(seen, "Z5x1y3");
  EXPECT_THAT(message_of(parse("a: {<<: 3}")), HasSubstr("expected a map to merge"));
  EXPECT_THAT(message_of(parse("a: &a {<<: *a}")), HasSubstr("nested over 64 deep"));
}

TEST(Document, AStrayCommaIsAnError) {
  EXPECT_EQ(message_of(parse(R"({"a": 1},)")), "doc.yaml:1:9: not valid YAML: a stray character");
  for (const char* text : {",", "a: 1\n---\n,", "[1],,", "---\n, a"}) {
    EXPECT_FALSE(parse(text)) << text;
  }
}

TEST(Document, ATabInTheIndentationIsNamedAsTheCause) {
  for (const char* text : {"a:\n\tb: 1\n", "a:\n\t- b\n", "a:\n  \tb: 1\n\n"}) {
    EXPECT_THAT(message_of(parse(text)), HasSubstr("line 2 is indented with a tab")) << text;
  }
  EXPECT_TRUE(parse("{\n\t\"a\":\t1\n}"));
  for (const char* text : {"{\n\t\"a\": 1\n\t\"b\": 2\n}", "\t# why\na:\t[1,\n"}) {
    EXPECT_THAT(message_of(parse(text)), testing::Not(HasSubstr("a tab"))) << text;
  }
}

TEST(Document, ANoBreakSpaceIsNamedAsTheCause) {
  for (const char* text : {"a:\n\u00A0\u00A0b: 1\n", "a:\u00A01\nb: 2\n", "a:\u00A01", "a: 1\u00A0",
                           "a:\n  b:\u00A01\n", "a: {b: 1,\u00A0c: 2}", "a:\n-\u00A0b\n- c\n"}) {
    EXPECT_THAT(message_of(parse(text)), HasSubstr("has a no-break space")) << text;
  }
  EXPECT_TRUE(parse("# a\u00A0comment\na: 'in\u00A0quotes'\n"));
}

TEST(Document, ANewerVersionIsRefused) {
  EXPECT_EQ(message_of(parse("version: 2")), "doc.yaml:1:1: version: this Prowl reads version 1");
}

TEST(Document, AliasesCannotOutgrowTheLimits) {
  EXPECT_THAT(message_of(parse("a: &a [*a]")), HasSubstr("nested over 64 deep"));
  std::string bomb = "k0: &k0 [1, 1]\n";
  for (int i = 1; i < 40; ++i) bomb += fmt::format("k{0}: &k{0} [*k{1}, *k{1}]\n", i, i - 1);
  EXPECT_THAT(message_of(parse(bomb)), HasSubstr("limit of 1000 values"));
  EXPECT_FALSE(parse("a: " + std::string(3'990, '[')));
  EXPECT_EQ(message_of(parse(std::string(4'001, '#'))),
            "doc.yaml: 4001 bytes are past the limit of 4000");
}

}  // namespace
}  // namespace prowl
