#pragma once

// One way to read the elements of XML and the objects of JSON, since Tiled writes the same things in both.

#include "core/io/json/json.hpp"

#include <shadowbox/scene.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <set>

namespace pugi {
struct xml_node_struct;
}

namespace shadowbox {

struct SourceFile;

/// An element or an object, or nothing, which has no fields. A field is an attribute or a scalar member. A
/// wrong one is refused through the files that the node came from, and reads as its fallback.
class MapElement {
 public:
  MapElement() = default;
  MapElement(SourceFile* file, pugi::xml_node_struct* element, const Json* json)
      : file_(file), element_(element), json_(json) {}

  explicit operator bool() const { return element_ != nullptr || json_ != nullptr; }
  bool is_xml() const { return element_ != nullptr; }
  /// Null for XML.
  const Json* json() const { return json_; }
  /// An element's tag, or an object's "type".
  std::string_view tag() const;
  /// The text between an element's tags, or a scalar's or packed array's own.
  std::string_view content() const;

  std::optional<std::string_view> find(const char* key) const;
  std::string_view text(const char* key, std::string_view fallback = "") const {
    return find(key).value_or(fallback);
  }
  /// Within ±1,000,000.
  double number(const char* key, double fallback = 0) const;
  /// Without a fallback the field is required.
  std::int32_t whole(const char* key, std::int32_t min, std::int32_t max,
                     std::optional<std::int32_t> fallback = {}) const;
  bool flag(const char* key, bool fallback) const;
  /// `#RRGGBB` or `#AARRGGBB`.
  std::optional<Color> color(const char* key) const;
  /// Made absolute from this node's own file. Empty if the field is.
  std::string path(const char* key) const;
  /// The folder of this node's own file.
  std::filesystem::path folder() const;
  /// A JSON list of this many numbers, or zeros.
  std::vector<double> numbers(const char* key, std::size_t count) const;

  MapElement child(const char* key) const;
  /// The elements with this tag, or all if it is empty; or the items of the list with this key.
  std::vector<MapElement> children(const char* xml_tag, const char* json_key) const;
  std::vector<MapElement> items(const char* key) const { return children(key, key); }
  /// For a list that may be packed. The nodes last only for the call.
  void each_item(const char* key, const std::function<void(const MapElement&)>& take) const;

  void refuse(std::string_view cause) const;
  /// The result's value, or else refuses this node with its error.
  template <class T>
  T take(Result<T> result, std::string_view key, T fallback = {}) const {
    if (result) return *std::move(result);
    refuse_field(key, result.error());
    return fallback;
  }

 private:
  void refuse_field(std::string_view key, const Error& error) const;

  SourceFile* file_ = nullptr;
  pugi::xml_node_struct* element_ = nullptr;
  const Json* json_ = nullptr;
};

/// Within ±1,000,000.
Result<double> parse_number(std::string_view text);

/// The files of one map. They share the first error, and a budget that bounds the memory of reading them.
class SourceFiles {
 public:
  SourceFiles();
  ~SourceFiles();

  /// The map's own root. It is nothing after an error.
  MapElement parse(std::string bytes, const std::filesystem::path& path);
  /// The root of the file that a node refers to.
  MapElement open(const std::string& path, const MapElement& referrer);
  /// Counts memory that is about to be taken on a node's account. False once anything has been refused.
  bool spend(std::uint64_t bytes, const MapElement& cause);
  /// Likewise for cells, which have a limit of their own.
  bool spend_cells(std::int64_t columns, std::int64_t rows, const MapElement& cause);

  std::optional<Error> error;
  /// Those that were opened.
  std::vector<std::filesystem::path> paths;
  /// Every path that was read from any of them, images too.
  std::set<std::string> named;

 private:
  MapElement add(std::string bytes, const std::filesystem::path& path, std::string prefix);

  std::vector<std::unique_ptr<SourceFile>> files_;
  std::map<std::string, MapElement> opened_;
  std::uint64_t spent_ = 0;
  std::size_t cells_ = 0;
};

}  // namespace shadowbox
