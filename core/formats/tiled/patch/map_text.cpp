#include "core/formats/tiled/patch/map_text.hpp"

#include <fmt/ranges.h>
#include <algorithm>
#include <limits>
#include "core/io/json/json_writer.hpp"
#include "core/io/unicode.hpp"

namespace shadowbox {

namespace {

constexpr std::string_view blanks = " \t\r\n";

bool starts_as_xml(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return trimmed(text).starts_with('<');
}

bool declares_another_encoding(std::string_view xml) {
  const std::string head = lower_case(xml.substr(0, std::min<std::size_t>(xml.find('>'), 100)));
  return head.find("encoding") != std::string::npos && head.find("utf-8") == std::string::npos;
}

/// Whether it is inside a user's property, where any key may mean anything.
bool is_in_a_value(const MapText::Part& part) {
  for (const MapText::Part* above = part.parent; above != nullptr; above = above->parent) {
    if (above->name == "properties") return true;
  }
  return false;
}

bool is_list_of_parts(std::string_view key) {
  return key == "layers" || key == "objects" || key == "chunks" || key == "tilesets";
}

}  // namespace

MapText::MapText(std::string text)
    : text_(std::move(text)),
      is_xml_(starts_as_xml(text_)),
      is_unicode_(is_utf8(text_) && !(is_xml_ && declares_another_encoding(text_))),
      line_end_(text_.find("\r\n") != std::string::npos ? "\r\n" : "\n") {
  scan();
}

MapText::MapText(const MapText& whole, std::string_view fragment, std::size_t depth)
    : text_(fragment),
      is_xml_(whole.is_xml_),
      is_unicode_(whole.is_unicode_),
      line_end_(whole.line_end_),
      depth_(depth) {
  scan();
}

void MapText::scan() {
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
  std::size_t past_markup = 0;
  for (std::size_t at = until(text_.find('<')); at + 1 < text_.size(); at = until(text_.find('<', at))) {
    const std::string_view rest = std::string_view(text_).substr(at);
    if (!way.empty() && way.back()->content.end == 0) {
      constexpr std::string_view section = "<![CDATA[";
      if (!trimmed(text({past_markup, at})).empty()) {
        way.back()->content = {past_markup, at};
      } else if (rest.starts_with(section)) {
        way.back()->content = {at + section.size(), until(text_.find("]]>", at))};
      }
    }
    if (rest[1] == '!' || rest[1] == '?' || rest[1] == '/') {
      std::string_view closing = rest[1] == '?' ? "?>" : ">";
      if (rest.starts_with("<!--")) closing = "-->";
      if (rest.starts_with("<![CDATA[")) closing = "]]>";
      const std::size_t end = until(until(text_.find(closing, at)) + closing.size());
      if (rest[1] == '/' && !way.empty()) {
        way.back()->inside.end = at;
        way.back()->whole.end = end;
        way.pop_back();
      }
      past_markup = at = end;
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
    past_markup = closes ? part.whole.end : part.inside.begin;
    if (!closes) way.push_back(&part);
  }
}

std::size_t MapText::past_string(std::size_t quote) const {
  std::size_t at = quote + 1;
  while (at < text_.size() && text_[at] != '"') at += text_[at] == '\\' ? 2U : 1U;
  return std::min(at + 1, text_.size());
}

std::string_view MapText::key_at(Span quoted) {
  const std::string_view plain = text({quoted.begin + 1, quoted.end - 1});
  if (plain.find('\\') == std::string_view::npos && is_utf8(plain)) return plain;
  SourceFiles files;
  return decoded_keys_.emplace_back(files.parse(std::string(text(quoted)), {}).content());
}

void MapText::scan_json() {
  std::vector<Part*> way;
  std::optional<std::string_view> key;
  for (std::size_t at = text_.find_first_of("{/");
       (at = text_.find_first_not_of(" \t\r\n,:", at)) != std::string::npos;) {
    const char letter = text_[at];
    const std::size_t begin = at++;
    if (letter == '/') {
      at = text_[at] == '*' ? std::min(text_.find("*/", at + 1), text_.size()) + 2 : text_.find('\n', at);
    } else if (letter == '{' || letter == '[') {
      way.push_back(
          &open(way.empty() ? nullptr : way.back(), std::exchange(key, std::nullopt).value_or(""), begin));
      way.back()->head = way.back()->inside.begin = at;
      if (letter == '{' && is_list_of_parts(way.back()->name) && !is_in_a_value(*way.back()))
        is_regular_ = false;
    } else if (way.empty()) {
      return;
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
        key = key_at({begin, at});
      } else if ((is_list_of_parts(way.back()->name) || way.back()->name == "properties") &&
                 !is_in_a_value(*way.back())) {
        is_regular_ = false;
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

std::int64_t MapText::id(const Part& part, std::string_view key) const {
  const auto value = parse_whole(field(part, key), 0, std::numeric_limits<std::int32_t>::max());
  return value ? *value : 0;
}

std::string MapText::unescaped(const Part& part, const char* key) const {
  SourceFiles files;
  return std::string(files.parse(std::string(text(part.whole)), {}).text(key));
}

std::size_t MapText::depth_of(const Part& part) const {
  std::size_t depth = depth_;
  for (const Part* above = part.parent; above != nullptr; above = above->parent) ++depth;
  return depth;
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

/// With the file's line ends. Other letters than ASCII's become numbers, unless the file is UTF-8.
std::string MapText::in_its_encoding(const std::string& text) const {
  std::string written;
  for (const char32_t letter : letters_of(text)) {
    const auto code = static_cast<unsigned>(letter);
    if (letter == '\n') {
      written += line_end_;
    } else if (code < 128 || is_unicode_) {
      append_letter(written, letter);
    } else if (is_xml_) {
      written += fmt::format("&#{};", code);
    } else if (code < 0x10000) {
      written += fmt::format("\\u{:04x}", code);
    } else {
      written += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0U + (code >> 10U), 0xDC00U + (code & 0x3FFU));
    }
  }
  return written;
}

std::size_t MapText::start_of_blanks(std::size_t end) const {
  return text_.find_last_not_of(blanks, end - 1) + 1;
}

std::string_view MapText::blanks_before(const Part& part) const {
  return text({start_of_blanks(part.whole.begin), part.whole.begin});
}

void MapText::set_field(const Part& part, std::string_view key, std::string value) {
  const auto known = std::ranges::find(part.fields, key, &decltype(part.fields)::value_type::first);
  if (known != part.fields.end()) {
    replace(known->second, std::move(value));
  } else if (is_xml_) {
    replace({part.head, part.head}, fmt::format(" {}={}", key, value));
  } else if (const Part* nested = child(part, key)) {
    replace(nested->whole, std::move(value));
  } else {
    trace(value);
    new_members_[&part].push_back(in_its_encoding(json_string(key)) + ':' + value);
  }
}

void MapText::set(const Part& part, const TiledObject& fields) {
  for (const Json& member : fields.json.items) {
    bool replaced = false;
    const std::string plain = member.type == Json::Type::flag ? (member.text == "true" ? "1" : "0")
                                                              : xml_text(member.text, replaced);
    set_field(part, member.key, in_its_encoding(is_xml_ ? '"' + plain + '"' : json_text(member)));
  }
}

void MapText::set_points(const Part& object, const char* key, const std::vector<Point>& points) {
  if (!is_xml_) return set(object, TiledObject().points(key, points));
  std::string pairs;
  for (const Point point : points)
    pairs += fmt::format("{}{},{}", pairs.empty() ? "" : " ", point.x, point.y);
  const TiledObject list = TiledObject().text("points", pairs);
  const Part* old = child(object, key);
  old != nullptr ? set(*old, list) : add(object, key, "", list);
}

std::string MapText::written(std::string_view tag, const TiledObject& item, std::size_t depth) const {
  bool replaced = false;
  const std::string whole = is_xml_ ? tiled_xml(tag, item.json, depth, replaced) : tiled_json(item.json, 2);
  return in_its_encoding(std::string(trimmed(whole)));
}

void MapText::add(const Part& owner, std::string_view key, std::string item, const Part* next) {
  trace(item);
  if (next != nullptr && is_xml_) {
    const std::size_t place = start_of_blanks(next->whole.begin);
    replace({place, place}, std::string(blanks_before(*next)) + item);
  } else if (next != nullptr) {
    replace({next->whole.begin, next->whole.begin}, fmt::format("{},{}", item, blanks_before(*next)));
  } else if (const Part* list = is_xml_ ? &owner : child(owner, key)) {
    lists_[list].added.push_back(std::move(item));
  } else {
    new_lists_[&owner][std::string(key)].push_back(std::move(item));
  }
}

void MapText::change_xml_list(const Part& owner, const List& list) {
  for (const Part* item : list.removed) replace({start_of_blanks(item->whole.begin), item->whole.end}, "");
  const std::string own_indent = std::string(line_end_) + std::string(depth_of(owner), ' ');
  const std::string indent =
      owner.children.empty() ? own_indent + ' ' : std::string(blanks_before(*owner.children.back()));
  std::string added;
  for (const std::string& item : list.added) added += indent + item;
  if (added.empty()) return;
  if (owner.inside.end + 2 == owner.whole.end)
    return replace({owner.inside.end, owner.whole.end},
                   fmt::format(">{}{}</{}>", added, own_indent, owner.name));
  const std::size_t place = start_of_blanks(owner.inside.end);
  replace({place, place}, added);
}

void MapText::change_json_list(const Part& owner, const List& list) {
  // An item goes with the comma before it, unless none before it stays.
  bool any_stays = false;
  for (std::size_t i = 0; i < owner.children.size(); ++i) {
    const Span item = owner.children[i]->whole;
    if (!list.removed.contains(owner.children[i])) {
      any_stays = true;
    } else if (any_stays) {
      replace({owner.children[i - 1]->whole.end, item.end}, "");
    } else {
      replace({item.begin, i + 1 < owner.children.size() ? owner.children[i + 1]->whole.begin : item.end},
              "");
    }
  }
  const std::size_t place = owner.children.empty() ? owner.inside.begin : owner.children.back()->whole.end;
  for (const std::string& item : list.added) {
    if (std::exchange(any_stays, true))
      replace({place, place},
              fmt::format(",{}", owner.children.empty() ? "" : blanks_before(*owner.children.back())));
    replace({place, place}, item);
  }
}

void MapText::add_json_members(const Part& object, const std::vector<std::string>& members) {
  const bool has_others = !object.fields.empty() || !object.children.empty();
  const std::string_view indent = text({object.head, text_.find_first_not_of(blanks, object.head)});
  for (const std::string& member : members)
    replace({object.head, object.head},
            fmt::format("{}{}{}", indent, member, has_others || &member != &members.back() ? "," : ""));
}

std::string MapText::changed() && {
  for (const auto& [owner, lists] : new_lists_) {
    for (const auto& [key, items] : lists) set_field(*owner, key, fmt::format("[{}]", fmt::join(items, ",")));
  }
  for (const auto& [object, members] : new_members_) add_json_members(*object, members);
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
