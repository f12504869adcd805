#pragma once

// Reads typed values out of parsed JSON, and says where anything is wrong.

#include <shadowbox/scene.hpp>

#include <filesystem>

#include "core/io/json/json.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

/// The version that every scene is saved as, and the newest that can be read.
inline constexpr int scene_format_version = 3;

/// Where a file's paths may lead. `in_folder` is for a stranger's, and takes the folder as the root.
enum class Paths : std::uint8_t { anywhere, in_folder };

/// What all the values of one file share. Only the first error is kept, and after it values read as defaults,
/// so that a reader can be written straight through and look for an error once, at its end.
struct Reading {
  /// What relative paths start from.
  std::filesystem::path folder;
  std::vector<std::string> warnings;
  std::optional<Error> error;
  /// Why a key that format 2 brought was taken for the author's own. From that version on it is an error.
  std::optional<Error> misfit;
  /// The version of the file.
  int version = scene_format_version;
  Paths paths = Paths::anywhere;
};

/// A value and its place, such as `bodies[3].size`.
class Value {
 public:
  Value(const Json& json, std::string place, Reading& reading)
      : json_(&json), place_(std::move(place)), reading_(&reading) {}

  const Json& json() const { return *json_; }
  const std::string& place() const { return place_; }
  Reading& reading() const { return *reading_; }

  void refuse(std::string_view cause) const;
  /// Refuses the value, saying what it is instead.
  void expected(std::string_view what) const;

  /// The result's value, or else refuses this one with its error.
  template <class T>
  T take(Result<T> result) const {
    if (result) return *std::move(result);
    refuse(result.error().message);
    return T{};
  }

  /// Any scalar as it is spelt, since people write 10 and "10" alike.
  std::string text() const;
  bool flag() const { return take(parse_flag(spelling())); }
  std::int32_t whole(std::int32_t min, std::int32_t max) const {
    return take(parse_whole(spelling(), min, max));
  }
  template <class Enum>
  Enum word(Words words) const {
    return static_cast<Enum>(take(parse_word(spelling(), words)));
  }
  Vec2 point() const;
  Vec2 size() const;
  /// "#ff00ff" or [255, 0, 255].
  Color color() const;
  /// A path made absolute, or a built-in name as it is.
  std::string path() const;
  /// A scalar's text, or a container as JSON, for a parser to take or refuse.
  std::string spelling() const;

  std::vector<Value> items() const;
  /// For a long list, which may be packed. It stops at the first error.
  void each_item(const std::function<void(const Value&)>& take) const;
  /// Exactly this many items, even after an error.
  std::vector<Value> items(std::size_t count, std::string_view what) const;
  /// An object's values, whose keys are data rather than keywords.
  std::vector<Value> members() const;

 private:
  const Json* json_;
  std::string place_;
  Reading* reading_;
};

/// An object whose keys are keywords, in any letter case.
class Object {
 public:
  explicit Object(Value value);

  const Value& value() const { return value_; }
  /// Absent when the key is missing or null. The key must outlive this object.
  std::optional<Value> optional(std::string_view key);
  /// As `optional`, for a key that this version of the format brought. In an older file it is the author's
  /// own.
  std::optional<Value> optional_since(int version, std::string_view key);
  Value required(std::string_view key, std::string_view expected = "a value for this required key");
  /// For a key that format 1 did not have, and so may be a user's own. If `read` refuses its value, it is
  /// the author's. Returns whether it was read.
  bool try_new_key(std::string_view key, const std::function<void(const Value&)>& read);
  /// The same, for a value that `read` returns. The target stays as it is unless that fits.
  template <class T, class Read>
  void read_new_key(std::string_view key, T& target, Read read) {
    T found = target;
    if (try_new_key(key, [&](const Value& value) { found = std::invoke(read, value); }))
      target = std::move(found);
  }
  /// Warns of each key that was not read, and returns them. An author's key whose name has since been given a
  /// meaning goes to `displaced` if that is given, and otherwise gets "user." before its name.
  UnknownKeys rest(UnknownKeys* displaced = nullptr) const;

 private:
  std::string place_of(std::string_view key) const;

  Value value_;
  std::vector<std::string> keys_;  // Each member's key, normalised.
  std::vector<std::string_view> asked_;
  /// Each key of ours that is the author's in this file, and why.
  std::vector<std::pair<std::string_view, std::string>> misfits_;
};

}  // namespace shadowbox
