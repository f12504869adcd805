#include "core/io/json/json_reader.hpp"

#include <fmt/core.h>

#include "core/geometry/boxes.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/scene/bodies.hpp"

namespace shadowbox {
namespace {

const Json nothing;
constexpr std::size_t max_warnings = 20;

bool is_container(const Json& json) {
  return json.type == Json::Type::array || json.type == Json::Type::object;
}

std::string described(const Json& json) {
  if (json.type == Json::Type::array) return "a list of " + counted(json.items.size(), "value");
  if (json.type == Json::Type::object) return "an object";
  return json.type == Json::Type::string ? in_quotes(json.text) : json.text.substr(0, 60);
}

/// Lets both spellings of colour through.
std::string normalised(std::string_view key) {
  std::string normal = lower_case(trimmed(key));
  if (normal == "colour" || normal == "colour_key") normal.erase(4, 1);
  return normal;
}

template <class Read>
Vec2 read_pair(const Value& value, std::string_view what, Read read) {
  const std::vector<Value> pair = value.items(2, what);
  return {read(pair[0]), read(pair[1])};
}

}  // namespace

void Value::refuse(std::string_view cause) const {
  if (!reading_->error)
    reading_->error = Error{fmt::format("{}: {}", place_.empty() ? "the top level" : place_, cause)};
}

void Value::expected(std::string_view what) const {
  refuse(fmt::format("found {}, expected {}", described(*json_), what));
}

std::string Value::text() const {
  if (is_container(*json_)) expected("text");
  return json_->text;
}

std::string Value::spelling() const { return is_container(*json_) ? json_text(*json_) : json_->text; }

Vec2 Value::point() const {
  return read_pair(*this, "[x, y]",
                   [](const Value& item) { return item.whole(-max_coordinate, max_coordinate); });
}

Vec2 Value::size() const {
  return read_pair(*this, "[width, height]", [](const Value& item) { return item.whole(1, max_coordinate); });
}

Color Value::color() const {
  if (json_->type != Json::Type::array) return take(parse_color(spelling()));
  const std::vector<Value> parts = items(3, "[red, green, blue] or a colour such as #ff00ff");
  const auto part = [&](std::size_t i) { return static_cast<std::uint8_t>(parts[i].whole(0, 255)); };
  return {part(0), part(1), part(2)};
}

std::string Value::path() const {
  std::string written = text();
  if (written.empty() || written.starts_with(builtin_prefix)) return written;
  std::ranges::replace(written, '\\', '/');
  if (reading_->paths == Paths::in_folder)
    written = (std::filesystem::path("/") / written).lexically_normal().relative_path().string();
  return (reading_->folder / written).lexically_normal().string();
}

std::vector<Value> Value::items() const {
  std::vector<Value> values;
  if (json_->type != Json::Type::array) {
    expected("a list");
    return values;
  }
  values.reserve(json_->items.size());
  for (const Json& item : json_->items)
    values.emplace_back(item, fmt::format("{}[{}]", place_, values.size()), *reading_);
  return values;
}

std::vector<Value> Value::items(std::size_t count, std::string_view what) const {
  if (json_->type == Json::Type::array && json_->items.size() == count) return items();
  expected(what);
  return {count, Value(nothing, place_, *reading_)};
}

void Value::each_item(const std::function<void(const Value&)>& take) const {
  if (json_->type != Json::Type::array && json_->type != Json::Type::packed) return expected("a list");
  std::size_t count = 0;
  const auto taken = shadowbox::each_item(*json_, [&](const Json& item) -> Result<void> {
    take({item, fmt::format("{}[{}]", place_, count++), *reading_});
    return reading_->error ? *reading_->error : Result<void>{};
  });
  if (!taken) refuse(taken.error().message);
}

std::vector<Value> Value::members() const {
  std::vector<Value> values;
  if (json_->type != Json::Type::object) {
    expected("an object");
    return values;
  }
  values.reserve(json_->items.size());
  for (const Json& item : json_->items)
    values.emplace_back(item, fmt::format("{}.{}", place_, item.key), *reading_);
  return values;
}

Object::Object(Value value) : value_(std::move(value)) {
  if (value_.json().type != Json::Type::object) {
    value_.expected("an object");
    return;
  }
  for (const Json& item : value_.json().items) keys_.push_back(normalised(item.key));
}

std::string Object::place_of(std::string_view key) const {
  return value_.place().empty() ? std::string(key) : fmt::format("{}.{}", value_.place(), key);
}

std::optional<Value> Object::optional(std::string_view key) {
  asked_.push_back(key);
  const auto found = std::ranges::find(keys_, key);
  if (found == keys_.end()) return std::nullopt;
  Value member(value_.json().items[static_cast<std::size_t>(found - keys_.begin())], place_of(key),
               value_.reading());
  if (std::find(found + 1, keys_.end(), key) != keys_.end())
    member.refuse("found this key twice, expected it once");
  if (member.json().type == Json::Type::null) return std::nullopt;
  return member;
}

std::optional<Value> Object::optional_since(int version, std::string_view key) {
  if (value_.reading().version >= version) return optional(key);
  misfits_.emplace_back(
      key, fmt::format("{}: this key has a meaning only from version {}", place_of(key), version));
  return std::nullopt;
}

Value Object::required(std::string_view key, std::string_view expected) {
  if (auto member = optional(key)) return *std::move(member);
  Value missing(nothing, place_of(key), value_.reading());
  std::string hint;
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (keys_[i] != key && resembles(keys_[i], key))
      hint = fmt::format(" (is {} a typo for it?)", in_quotes(value_.json().items[i].key));
  }
  missing.refuse(fmt::format("found nothing, expected {}{}", expected, hint));
  return missing;
}

bool Object::try_new_key(std::string_view key, const std::function<void(const Value&)>& read) {
  Reading& reading = value_.reading();
  if (reading.error) return false;
  const auto member = optional(key);
  if (member) read(*member);
  if (!reading.error) return member.has_value();
  asked_.pop_back();
  misfits_.emplace_back(key, reading.error->message);
  if (!reading.misfit) reading.misfit = reading.error;
  reading.error.reset();
  return false;
}

UnknownKeys Object::rest(UnknownKeys* displaced) const {
  UnknownKeys unknown;
  std::vector<std::string>& warnings = value_.reading().warnings;
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (std::ranges::find(asked_, keys_[i]) != asked_.end()) continue;
    const Json& item = value_.json().items[i];
    const auto misfit = std::ranges::find(misfits_, keys_[i], &decltype(misfits_)::value_type::first);
    const bool is_displaced = misfit != misfits_.end();
    UnknownKeys& home = is_displaced && displaced != nullptr ? *displaced : unknown;
    std::string key = item.key;
    const auto is_taken = [&] {
      return std::ranges::count(home, key, &UnknownKey::key) > 0 ||
             (displaced == nullptr && std::ranges::count(keys_, normalised(key)) > 0);
    };
    while (is_displaced && is_taken()) key.insert(0, "user.");
    home.push_back({key, json_text(item)});
    if (warnings.size() == max_warnings)
      warnings.emplace_back("there are more unknown keys, which are kept too");
    if (warnings.size() > max_warnings) continue;
    if (is_displaced) {
      warnings.push_back(fmt::format("{}; so it is not used, and is kept as {}{}", misfit->second,
                                     displaced != nullptr ? "the property " : "", in_quotes(key)));
      continue;
    }
    warnings.push_back(fmt::format("{}{}unknown key {} is kept but not used; the nearest known key is {}",
                                   value_.place(), value_.place().empty() ? "" : ": ", in_quotes(item.key),
                                   in_quotes(nearest_word(item.key, asked_))));
  }
  return unknown;
}

}  // namespace shadowbox
