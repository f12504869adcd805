#include "core/io/json/json.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/io/json/json_writer.hpp"
#include "core/io/unicode.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {
namespace {

constexpr std::size_t max_depth = 64;
constexpr std::size_t max_values = 2'000'000;

/// Turns comments and trailing commas into spaces, which keeps every line and column where it was.
class Blanker {
 public:
  explicit Blanker(std::string& text) : text_(text) {}

  Result<void> run() {
    while (at_ < text_.size()) {
      const std::string_view next = std::string_view(text_).substr(at_, 2);
      if (next == "//") {
        blank_comment(std::min(text_.find_first_of("\r\n", at_), text_.size()));
      } else if (next == "/*") {
        const std::size_t end = text_.find("*/", at_ + 2);
        if (end == std::string::npos) return refuse(at_, "found a comment that is never closed, expected */");
        blank_comment(end + 2);
      } else if (next.starts_with('\0')) {
        return refuse(at_, "found a zero byte, expected text");
      } else if (auto taken = take_token(); !taken) {
        return taken;
      }
    }
    return {};
  }

  bool had_comments() const { return had_comments_; }

 private:
  Error refuse(std::size_t offset, std::string_view cause) const {
    return {fmt::format("{}: {}", place_in(text_, offset), cause)};
  }

  void blank_comment(std::size_t end) {
    had_comments_ = true;
    for (; at_ < end; ++at_) {
      if (text_[at_] != '\n' && text_[at_] != '\r') text_[at_] = ' ';
    }
  }

  Result<void> take_token() {
    const std::size_t start = at_++;
    const char letter = text_[start];
    if (letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r') return {};
    if (letter == '"') {
      while (at_ < text_.size() && text_[at_] != '"') at_ += text_[at_] == '\\' ? 2U : 1U;
      ++at_;
    } else if (letter == '[' || letter == '{') {
      if (++depth_ > max_depth) return refuse(start, "nesting is over the limit of 64 levels");
    } else if (letter == ']' || letter == '}') {
      if (depth_ > 0) --depth_;
      if (comma_ != 0) text_[comma_] = ' ';
    } else if (letter >= 'A' && letter <= 'Z') {
      lower_literal(start);
    }
    comma_ = letter == ',' && previous_ != '[' && previous_ != '{' ? start : 0;
    previous_ = letter;
    return {};
  }

  /// `True`, as Python prints it, is a keyword in another letter case.
  void lower_literal(std::size_t start) {
    for (const std::string_view literal : {"true", "false", "null"}) {
      if (lower_case(std::string_view(text_).substr(start, literal.size())) != literal) continue;
      text_.replace(start, literal.size(), literal);
    }
  }

  std::string& text_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  std::size_t comma_ = 0;  // Where the last token is, if it is a comma that may trail.
  char previous_ = 0;
  bool had_comments_ = false;
};

/// Receives nlohmann's SAX events.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, const JsonStream& stream, Words packed)
      : text_(text), stream_(stream), packed_keys_(packed), open_(1) {}

  Result<Json> result() && {
    if (error_) return *std::move(error_);
    return std::move(open_[0].items[0]);
  }

  bool null() { return add(Json::Type::null, "null"); }
  bool boolean(bool value) { return add(Json::Type::flag, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(Json::Type::number, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(Json::Type::number, std::to_string(value)); }
  bool number_float(double /*value*/, std::string spelling) {
    std::ranges::replace(spelling, ',', '.');  // nlohmann writes the locale's decimal point into it.
    return add(Json::Type::number, std::move(spelling));
  }
  bool string(std::string& value) {
    return packed_depth_ > 0 ? pack(json_string(value)) : add(Json::Type::string, std::move(value));
  }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(std::string& name) {
    if (packed_depth_ > 0) return pack(json_string(name) + ": ");
    key_ = std::move(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Json::Type::object); }
  bool start_array(std::size_t /*size*/) { return open(Json::Type::array); }
  bool end_object() { return close('}'); }
  bool end_array() { return close(']'); }

  bool parse_error(std::size_t offset, const std::string& /*token*/,
                   const nlohmann::json::exception& failure) {
    // nlohmann's own text reads "[id] parse error at PLACE: syntax error while parsing X - CAUSE".
    std::string cause = failure.what();
    const std::size_t dash = cause.find(" - ");
    cause.erase(0, dash != std::string::npos ? dash + 3 : cause.find("] ") + 2);
    if (const std::size_t echo = cause.find("; last read: "); echo != std::string::npos) {
      const std::size_t expected = cause.rfind("'; expected ");
      cause.erase(echo,
                  expected == std::string::npos || expected < echo ? std::string::npos : expected + 1 - echo);
    }
    const std::size_t at = std::clamp<std::size_t>(offset, 1, text_.size() + 1) - 1;
    if (cause == "invalid literal")
      cause = "found a bare word, expected a number, text in quotes, true, false or null";
    const std::string_view near = excerpt(at);
    error_ = Error{fmt::format("{}: {}{}", place_in(text_, at), cause.substr(0, 200),
                               near.empty() ? "" : fmt::format(", in `{}`", near))};
    return false;
  }

 private:
  /// The few whole letters of its line that are round a place.
  std::string_view excerpt(std::size_t at) const {
    const auto printable = [&](std::size_t i) {
      return i < text_.size() && static_cast<unsigned char>(text_[i]) >= ' ';
    };
    const auto mid_letter = [&](std::size_t i) { return i < text_.size() && is_continuation(text_[i]); };
    std::size_t start = at;
    std::size_t end = at;
    while (start > 0 && printable(start - 1) && (at - start < 30 || mid_letter(start))) --start;
    while (printable(end) && (end - at < 16 || mid_letter(end))) ++end;
    return trimmed(text_.substr(start, end - start));
  }

  bool pack(std::string_view token) {
    if (!packed_.empty() && packed_.back() != '[' && packed_.back() != '{' && packed_.back() != ' ')
      packed_ += ", ";
    packed_ += token;
    return true;
  }

  bool open(Json::Type type) {
    if (packed_depth_ > 0 ||
        (type == Json::Type::array && std::ranges::find(packed_keys_, key_) != packed_keys_.end())) {
      ++packed_depth_;
      return pack(type == Json::Type::array ? "[" : "{");
    }
    if (open_.size() == 2)
      streaming_ = type == Json::Type::array && stream_.take && lower_case(key_) == stream_.key;
    if (streaming_ && open_.size() == 2) values_outside_stream_ = values_;
    open_.push_back({type, std::exchange(key_, {})});
    return true;
  }

  bool close(char bracket) {
    if (packed_depth_ > 0) {
      packed_ += bracket;
      return --packed_depth_ > 0 || add(Json::Type::packed, std::exchange(packed_, {}));
    }
    Json done = std::move(open_.back());
    open_.pop_back();
    return add(std::move(done));
  }

  bool add(Json::Type type, std::string text) {
    return packed_depth_ > 0 ? pack(text) : add({type, std::exchange(key_, {}), std::move(text)});
  }

  bool add(Json value) {
    if (streaming_ && open_.size() == 3) {
      values_ = values_outside_stream_;
      if (auto taken = stream_.take(value); !taken) error_ = taken.error();
    } else if (++values_ > max_values) {
      const std::string& place = open_.size() > 2 ? open_[2].key : key_;
      error_ = Error{fmt::format("{}: over the limit of 2,000,000 values",
                                 place.empty() ? "the top level" : in_quotes(place))};
    } else {
      open_.back().items.push_back(std::move(value));
    }
    return !error_;
  }

  std::string_view text_;
  const JsonStream& stream_;
  Words packed_keys_;
  std::string packed_;
  std::size_t packed_depth_ = 0;
  std::vector<Json> open_;  // A holder for the root, then each container not yet closed.
  std::string key_;
  bool streaming_ = false;
  std::size_t values_ = 0;
  std::size_t values_outside_stream_ = 0;
  std::optional<Error> error_;
};

}  // namespace

Result<void> each_item(const Json& array, const std::function<Result<void>(const Json&)>& take) {
  if (array.type == Json::Type::packed) {
    const auto parsed = parse_json(fmt::format("{{\"items\":{}}}", array.text), {"items", take});
    return parsed ? Result<void>{} : parsed.error();
  }
  for (const Json& item : array.items) {
    if (auto taken = take(item); !taken) return taken;
  }
  return {};
}

Result<ParsedJson> parse_json(std::string bytes, const JsonStream& stream, Words packed) {
  auto text = decode_text(std::move(bytes));
  if (!text) return text.error();
  Blanker blanker(*text);
  if (auto blanked = blanker.run(); !blanked) return blanked.error();
  if (trimmed(*text).empty()) return Error{"line 1, column 1: found an empty file, expected JSON"};
  TreeBuilder builder(*text, stream, packed);
  nlohmann::json::sax_parse(*text, &builder);
  auto root = std::move(builder).result();
  if (!root) return root.error();
  return ParsedJson{*std::move(root), blanker.had_comments()};
}

}  // namespace shadowbox
