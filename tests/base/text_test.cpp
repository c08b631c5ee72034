#include "base/text.h"

#include <array>

#include <gmock/gmock.h>

#include "base/duration.h"
#include "support/results.h"

namespace prowl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Text, LinesReadAlikeWithAnyEnding) {
  for (const std::string_view text : {"a\n\nb\n", "a\r\n\r\nb",
                                      "\xEF\xBB\xBF"
                                      "a \r\rb\t\r"}) {
    Lines lines(text);
    std::vector<std::string_view> read;
    while (const auto line = lines.next()) read.push_back(*line);
    EXPECT_THAT(read, ElementsAre("a", "", "b"));
  }
}

TEST(Text, QuotedTextCannotForgeALineOrSteerATerminal) {
  EXPECT_EQ(quote("a\nb\x1b[2J\xff"), R"("a\nb\x1b[2J\xff")");
  EXPECT_LT(quote(std::string(100'000, 'x')).size(), 300U);
}

TEST(Text, ANameIsShortPrintableTextInAnyScript) {
  EXPECT_TRUE(check_name("Löwe \"№1\" 獅子\\"));
  EXPECT_TRUE(check_name(std::string(kMaxNameBytes, 'x')));
  for (const std::string& name :
       {std::string(), std::string("a\nb"), std::string("\xff"), std::string(129, 'x')}) {
    EXPECT_FALSE(check_name(name)) << quote(name);
  }
}

TEST(Text, ANumberIsReadWholeOrRefused) {
  EXPECT_EQ(must(parse_integer(" +12 ", 0, 20)), 12);
  EXPECT_EQ(must(parse_unsigned("18446744073709551615")), UINT64_MAX);
  EXPECT_EQ(message_of(parse_integer("1.5", 0, 9)), "\"1.5\" is not a whole number from 0 to 9");
  for (const char* text : {"", "1,5", "nan", "inf", "3x", "11"}) {
    EXPECT_FALSE(parse_number(text, 0, 10)) << text;
  }
}

TEST(Text, AChoiceIgnoresCaseAndListsTheOptionsWhenWrong) {
  constexpr std::array<std::string_view, 2> kChoices = {"strict", "one-wall"};
  EXPECT_EQ(must(parse_choice("One_Wall", kChoices)), 1U);
  EXPECT_EQ(message_of(parse_choice("x", kChoices)), "\"x\" is not one of: strict, one-wall");
}

TEST(Duration, BecomesTheNearestNumberOfTicks) {
  EXPECT_EQ(must(parse_ticks("400ms", 20)), 8U);
  EXPECT_EQ(must(parse_ticks("1.5 s", 20)), 30U);
  EXPECT_EQ(must(parse_ticks("1min", 20)), 1200U);
  EXPECT_EQ(must(parse_ticks("7 ticks", 20)), 7U);
  EXPECT_EQ(must(parse_ticks("1ms", 20)), 1U);
}

TEST(Duration, ABareNumberIsAmbiguous) {
  EXPECT_THAT(message_of(parse_ticks("3", 20)), HasSubstr("needs a unit"));
}

}  // namespace
}  // namespace prowl
