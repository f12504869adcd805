#pragma once

#include <shadowbox/result.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shadowbox {

/// A JSON value that keeps its keys' order and its numbers' spelling.
struct Json {
  /// A packed value is an array that is held as its JSON, in `text`.
  enum class Type : std::uint8_t { null, flag, number, string, array, object, packed };

  Type type = Type::null;
  /// Its name in the object that holds it.
  std::string key;
  /// A string's content, or another scalar as it is spelt.
  std::string text;
  std::vector<Json> items;
};

struct ParsedJson {
  Json root;
  bool had_comments = false;
};

/// Takes the items of one of the root's arrays as they are read, so that a long list never becomes a tree.
struct JsonStream {
  /// In lower case.
  std::string_view key;
  /// An error stops the parse.
  std::function<Result<void>(const Json&)> take;
};

/// Parses a file's bytes as people write them: UTF-8 or UTF-16, comments, trailing commas. Nesting and the
/// size of the tree are limited. An error starts with the line and column.
/// Arrays under the `packed` keys count as one value, and take no more room than their text.
Result<ParsedJson> parse_json(std::string bytes, const JsonStream& stream = {},
                              std::span<const std::string_view> packed = {});

/// Hands over each item of an array, packed or not. An error stops it.
Result<void> each_item(const Json& array, const std::function<Result<void>(const Json&)>& take);

}  // namespace shadowbox
