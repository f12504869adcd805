#include "core/formats/tiled/map_text.hpp"

#include <algorithm>
#include "core/io/json/json_writer.hpp"
#include "core/io/unicode.hpp"

namespace shadowbox {

namespace {

constexpr std::string_view blanks = " \t\r\n";

}  // namespace

MapText::MapText(std::string text)
    : text_(std::move(text)),
      is_xml_(text_.find('<') < text_.find('{')),
      line_end_(text_.find("\r\n") != std::string::npos ? "\r\n" : "\n") {
  is_xml_ ? scan_xml() : scan_json();
  if (parts_.empty()) parts_.emplace_back();
}

MapText::Part& MapText::open(Part* parent, std::string_view name, std::size_t begin) {
  Part& part = parts_.emplace_back(Part{.name = name, .whole = {begin}, .parent = parent});
  if (parent != nullptr) parent->children.push_back(&part);
  return part;
}

void MapText::scan_xml() {
  const auto until = [this](std::size_t found) { return std::min(found, text_.size()); };
  std::vector<Part*> way;
  for (std::size_t at = until(text_.find('<')); at + 1 < text_.size(); at = until(text_.find('<', at))) {
    const std::string_view rest = std::string_view(text_).substr(at);
    if (rest[1] == '!' || rest[1] == '?' || rest[1] == '/') {
      const std::size_t end =
          until(text_.find(rest.starts_with("<!--") ? "-->" : (rest.starts_with("<![CDATA[") ? "]]>" : ">"),
                           at)) +
          1;
      if (rest[1] == '/' && !way.empty()) {
        way.back()->inside.end = at;
        way.back()->whole.end = end;
        way.pop_back();
      }
      at = end;
      continue;
    }
    const std::size_t name_end = until(text_.find_first_of(" \t\r\n/>", at));
    Part& part = open(way.empty() ? nullptr : way.back(), text({at + 1, name_end}), at);
    for (part.head = name_end; (at = until(text_.find_first_not_of(blanks, part.head))) < text_.size() &&
                               text_[at] != '/' && text_[at] != '>';) {
      const std::size_t quote = until(text_.find_first_of("\"'", at));
      part.head = until(until(text_.find(text_[quote], quote + 1)) + 1);
      part.fields.emplace_back(text({at, until(text_.find_first_of(" \t\r\n=", at))}),
                               Span{quote, part.head});
    }
    const bool closes = text_[at] != '>';
    part.inside = closes ? Span{at, at} : Span{at + 1, at + 1};
    part.whole.end = until(at + 2);
    if (!closes) way.push_back(&part);
  }
}

std::size_t MapText::past_string(std::size_t quote) const {
  std::size_t at = quote + 1;
  while (at < text_.size() && text_[at] != '"') at += text_[at] == '\\' ? 2U : 1U;
  return std::min(at + 1, text_.size());
}

void MapText::scan_json() {
  std::vector<Part*> way;
  std::optional<std::string_view> key;
  for (std::size_t at = text_.find('{');
       (at = text_.find_first_not_of(" \t\r\n,:", at)) != std::string::npos;) {
    const char letter = text_[at];
    const std::size_t begin = at++;
    if (letter == '/') {
      at = text_[at] == '*' ? std::min(text_.find("*/", at + 1), text_.size()) + 2 : text_.find('\n', at);
    } else if (letter == '{' || letter == '[') {
      way.push_back(
          &open(way.empty() ? nullptr : way.back(), std::exchange(key, std::nullopt).value_or(""), begin));
      way.back()->head = way.back()->inside.begin = at;
    } else if (letter == '}' || letter == ']') {
      way.back()->inside.end = begin;
      way.back()->whole.end = at;
      way.pop_back();
      if (way.empty()) return;
    } else {
      at = letter == '"' ? past_string(begin)
                         : std::min(text_.find_first_of(" \t\r\n,]}/", begin), text_.size());
      if (key) {
        way.back()->fields.emplace_back(*std::exchange(key, std::nullopt), Span{begin, at});
      } else if (text_[way.back()->whole.begin] == '{') {
        key = text({begin + 1, at - 1});
      }
    }
  }
}

std::optional<MapText::Span> MapText::find(const Part& part, std::string_view key) const {
  for (const auto& [name, span] : part.fields) {
    if (name == key) return is_xml_ || text_[span.begin] == '"' ? Span{span.begin + 1, span.end - 1} : span;
  }
  return std::nullopt;
}

double MapText::number(const Part& part, std::string_view key, double otherwise) const {
  const auto value = parse_number(field(part, key));
  return value ? *value : otherwise;
}

const MapText::Part* MapText::child(const Part& part, std::string_view name) {
  const auto found = std::ranges::find(part.children, name, &Part::name);
  return found == part.children.end() ? nullptr : *found;
}

std::vector<const MapText::Part*> MapText::children(const Part& part, std::string_view tag,
                                                    std::string_view key) const {
  const Part* owner = is_xml_ ? &part : child(part, key);
  std::vector<const Part*> found = owner != nullptr ? owner->children : std::vector<const Part*>{};
  std::erase_if(found, [&](const Part* each) { return is_xml_ && !tag.empty() && each->name != tag; });
  return found;
}

/// With its line ends. Other letters than ASCII's become numbers, unless the file shows that it is UTF-8.
std::string MapText::in_its_encoding(const std::string& text) const {
  const std::string head = lower_case(std::string_view(text_).substr(0, 60));
  const bool is_unicode =
      !is_xml_ || head.find("encoding") == std::string::npos || head.find("utf-8") != std::string::npos;
  std::string written;
  for (const char32_t letter : letters_of(text)) {
    if (letter == '\n' || (letter > 127 && !is_unicode)) {
      written +=
          letter == '\n' ? std::string(line_end_) : fmt::format("&#{};", static_cast<unsigned>(letter));
    } else {
      append_letter(written, letter);
    }
  }
  return written;
}

void MapText::set(const Part& part, const TiledObject& fields) {
  for (const Json& member : fields.json.items) {
    bool replaced = false;
    const std::string plain = member.type == Json::Type::flag ? (member.text == "true" ? "1" : "0")
                                                              : xml_text(member.text, replaced);
    const std::string value = in_its_encoding(is_xml_ ? '"' + plain + '"' : json_text(member));
    const auto known = std::ranges::find(part.fields, member.key, &decltype(part.fields)::value_type::first);
    if (known != part.fields.end()) replace(known->second, value);
    if (known == part.fields.end())
      replace({part.head, part.head}, is_xml_ ? fmt::format(" {}={}", member.key, value)
                                              : fmt::format("\"{}\":{}, ", member.key, value));
  }
}

void MapText::add(const Part& owner, std::string_view tag, std::string_view key, const TiledObject& item,
                  const Part* next) {
  std::size_t depth = 1;
  for (const Part* above = owner.parent; above != nullptr; above = above->parent) ++depth;
  bool replaced = false;
  std::string written =
      in_its_encoding(is_xml_ ? tiled_xml(tag, item.json, depth, replaced) : tiled_json(item.json, 2));
  if (is_xml_) written = std::string(line_end_) + written.substr(0, written.size() - line_end_.size());
  if (is_xml_ && next != nullptr) {
    const std::size_t place = text_.find_last_not_of(blanks, next->whole.begin - 1) + 1;
    return replace({place, place}, written);
  }
  const Part* list = is_xml_ ? &owner : child(owner, key);
  list != nullptr ? lists_[list].added.push_back(std::move(written))
                  : replace({owner.head, owner.head}, fmt::format("\"{}\":[{}], ", key, written));
}

void MapText::change_xml_list(const Part& owner, const List& list) {
  for (const Part* item : list.removed)
    replace({text_.find_last_not_of(blanks, item->whole.begin - 1) + 1, item->whole.end}, "");
  std::string added;
  for (const std::string& item : list.added) added += item;
  if (added.empty()) return;
  if (owner.inside.end + 2 == owner.whole.end)
    return replace({owner.inside.end, owner.whole.end},
                   fmt::format(">{}{} </{}>", added, line_end_, owner.name));
  const std::size_t place = text_.find_last_not_of(blanks, owner.inside.end - 1) + 1;
  replace({place, place}, added);
}

void MapText::change_json_list(const Part& owner, const List& list) {
  // An item goes with the comma before it, unless none before it stays.
  bool any_stays = false;
  for (std::size_t i = 0; i < owner.children.size(); ++i) {
    const Span item = owner.children[i]->whole;
    const bool goes = list.removed.contains(owner.children[i]);
    if (goes)
      replace(any_stays ? Span{owner.children[i - 1]->whole.end, item.end}
                        : Span{item.begin,
                               i + 1 < owner.children.size() ? owner.children[i + 1]->whole.begin : item.end},
              "");
    any_stays = any_stays || !goes;
  }
  const std::size_t place = owner.children.empty() ? owner.inside.begin : owner.children.back()->whole.end;
  for (const std::string& item : list.added)
    replace({place, place},
            fmt::format("{}{}    {}", std::exchange(any_stays, true) ? "," : "", line_end_, item));
}

std::string MapText::changed() && {
  for (const auto& [owner, list] : lists_)
    is_xml_ ? change_xml_list(*owner, list) : change_json_list(*owner, list);
  std::ranges::stable_sort(changes_, {}, [](const auto& change) {
    return std::pair{change.first.begin, change.first.end};
  });
  std::string whole;
  std::size_t done = 0;
  for (const auto& [span, with] : changes_) {
    if (span.begin < done) continue;  // It is inside something that has gone.
    (whole += text({done, span.begin})) += with;
    done = span.end;
  }
  return whole += text({done, text_.size()});
}

}  // namespace shadowbox
