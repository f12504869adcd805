#pragma once

#include <deque>
#include <set>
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
    /// Where another field can go.
    std::size_t head = 0;
    /// Attributes or scalar members, with any quotes.
    std::vector<std::pair<std::string_view, Span>> fields;
    std::vector<const Part*> children;
    const Part* parent = nullptr;
  };

  explicit MapText(std::string text);
  MapText(const MapText&) = delete;
  MapText& operator=(const MapText&) = delete;

  bool is_xml() const { return is_xml_; }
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
  /// Null if there is none.
  static const Part* child(const Part& part, std::string_view name);
  /// The elements with this tag, or all if it is empty; or the items of the list with this key.
  std::vector<const Part*> children(const Part& part, std::string_view tag, std::string_view key) const;
  /// An element's tag, or an object's type.
  std::string_view type_of(const Part& part) const { return is_xml_ ? part.name : field(part, "type"); }

  void replace(Span span, std::string with) { changes_.emplace_back(span, std::move(with)); }
  /// Each of the object's members becomes a field of the part.
  void set(const Part& part, const TiledObject& fields);
  void remove(const Part& item) { lists_[item.parent].removed.insert(&item); }
  /// To the elements of the owner, or to its list with this key. In XML it goes before `next`, if that is
  /// given.
  void add(const Part& owner, std::string_view tag, std::string_view key, const TiledObject& item,
           const Part* next = nullptr);

  /// With the changes made.
  std::string changed() &&;

 private:
  struct List {
    std::set<const Part*> removed;
    std::vector<std::string> added;
  };

  Part& open(Part* parent, std::string_view name, std::size_t begin);
  void scan_xml();
  void scan_json();
  std::size_t past_string(std::size_t quote) const;
  std::string in_its_encoding(const std::string& text) const;
  void change_xml_list(const Part& owner, const List& list);
  void change_json_list(const Part& owner, const List& list);

  std::string text_;
  bool is_xml_;
  std::string_view line_end_;
  std::deque<Part> parts_;
  std::vector<std::pair<Span, std::string>> changes_;
  std::map<const Part*, List> lists_;
};

}  // namespace shadowbox
