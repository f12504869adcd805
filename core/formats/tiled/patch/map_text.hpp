#pragma once

#include <deque>
#include <set>
#include <utility>
#include "core/formats/tiled/tiled_tree.hpp"

namespace shadowbox {

/// A Tiled map's own bytes, as XML or JSON, and changes to a few places in them. All else stays exactly as it
/// is, which no parser that builds a tree can promise. The text must be one that has been imported, in an
/// encoding that extends ASCII.
class MapText {
 public:
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  /// An element; or an object or a list, under its key.
  struct Part {
    std::string_view name;
    Span whole;
    /// Between its tags or brackets. An element that closes itself has none, and this is where its `/>`
    /// begins.
    Span inside;
    /// Of an element: its first text that is not blank, which is all that an import reads. It may be empty.
    Span content;
    /// Where another field can go.
    std::size_t head = 0;
    /// Attributes or scalar members, with any quotes.
    std::vector<std::pair<std::string_view, Span>> fields;
    std::vector<const Part*> children;
    const Part* parent = nullptr;
  };

  explicit MapText(std::string text);
  /// One element or object, which is to go into `whole` with this many others round it.
  MapText(const MapText& whole, std::string_view fragment, std::size_t depth);
  MapText(const MapText&) = delete;
  MapText& operator=(const MapText&) = delete;

  bool is_xml() const { return is_xml_; }
  /// False for JSON in which one of a map's lists is no list of objects, and so cannot be added to.
  bool is_regular() const { return is_regular_; }
  const Part& root() const { return parts_.front(); }
  std::string_view text(Span span) const {
    return std::string_view(text_).substr(span.begin, span.end - span.begin);
  }
  /// Without its quotes, and with any escapes as they are.
  std::optional<Span> find(const Part& part, std::string_view key) const;
  std::string_view field(const Part& part, std::string_view key) const {
    return text(find(part, key).value_or(Span{}));
  }
  double number(const Part& part, std::string_view key, double otherwise = 0) const;
  /// For ids, which may be larger than any other number. It is 0 if the part has none.
  std::int64_t id(const Part& part, std::string_view key = "id") const;
  /// A field's text, as an import reads it.
  std::string unescaped(const Part& part, const char* key) const;
  std::size_t depth_of(const Part& part) const;
  /// Null if there is none.
  static const Part* child(const Part& part, std::string_view name);
  /// The elements with this tag, or all if it is empty; or the items of the list with this key.
  std::vector<const Part*> children(const Part& part, std::string_view tag, std::string_view key) const;
  /// An element's tag, or an object's type.
  std::string_view type_of(const Part& part) const { return is_xml_ ? part.name : field(part, "type"); }

  void replace(Span span, std::string with) {
    trace(with);
    changes_.emplace_back(span, std::move(with));
  }
  /// Each of the object's members becomes a field of the part.
  void set(const Part& part, const TiledObject& fields);
  /// Gives an object the points of its `polygon` or `polyline`.
  void set_points(const Part& object, const char* key, const std::vector<Point>& points);
  void remove(const Part& item) {
    trace(text(item.whole));
    lists_[item.parent].removed.insert(&item);
  }
  /// The item as this file would have it, with `depth` elements round it.
  std::string written(std::string_view tag, const TiledObject& item, std::size_t depth) const;
  /// Adds such text to the elements of the owner, or to its list with this key: last, or before `next`, which
  /// must stay.
  void add(const Part& owner, std::string_view key, std::string item, const Part* next = nullptr);
  void add(const Part& owner, std::string_view tag, std::string_view key, const TiledObject& item,
           const Part* next = nullptr) {
    add(owner, key, written(tag, item, depth_of(owner) + 1), next);
  }

  /// Counts text as written. Whatever goes in by the functions above is counted already.
  void trace(std::string_view written) { trace_ = trace_ * 31 + std::hash<std::string_view>{}(written); }
  /// A hash of all that has been written since this was last asked.
  std::size_t take_trace() { return std::exchange(trace_, 0); }

  /// With the changes made.
  std::string changed() &&;

 private:
  struct List {
    std::set<const Part*> removed;
    std::vector<std::string> added;
  };

  Part& open(Part* parent, std::string_view name, std::size_t begin);
  void scan();
  void scan_xml();
  void scan_json();
  std::string_view key_at(Span quoted);
  std::size_t past_string(std::size_t quote) const;
  std::string in_its_encoding(const std::string& text) const;
  std::size_t start_of_blanks(std::size_t end) const;
  std::string_view blanks_before(const Part& part) const;
  void set_field(const Part& part, std::string_view key, std::string value);
  void add_json_members(const Part& object, const std::vector<std::string>& members);
  void change_xml_list(const Part& owner, const List& list);
  void change_json_list(const Part& owner, const List& list);

  std::string text_;
  bool is_xml_;
  bool is_unicode_;
  std::string_view line_end_;
  std::size_t depth_ = 0;
  bool is_regular_ = true;
  std::size_t trace_ = 0;
  /// Keys that are not spelt in the text as they read.
  std::deque<std::string> decoded_keys_;
  std::deque<Part> parts_;
  std::vector<std::pair<Span, std::string>> changes_;
  std::map<const Part*, List> lists_;
  /// What JSON's objects gain: members with their keys, and the items of lists that they lack.
  std::map<const Part*, std::vector<std::string>> new_members_;
  std::map<const Part*, std::map<std::string, std::vector<std::string>>> new_lists_;
};

}  // namespace shadowbox
