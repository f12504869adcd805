#include "core/formats/level/map_element.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <pugixml.hpp>

#include "core/formats/readers.hpp"
#include "core/geometry/boxes.hpp"
#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace fs = std::filesystem;

struct SourceFile {
  SourceFiles* files = nullptr;
  fs::path folder;
  /// What its errors start with.
  std::string prefix;
  /// Kept to find an XML error's line.
  std::string text;
  pugi::xml_document xml;
  Json json;
  /// The packed list whose items are being read, which stands for them in an error.
  const Json* unpacking = nullptr;

  void refuse(std::string_view cause) const {
    if (!files->error) files->error = Error{prefix + std::string(cause)};
  }
};

namespace {

constexpr std::size_t memory_budget = std::size_t{1} << 30U;
constexpr std::array<std::string_view, 4> long_lists{"data", "intGridCsv", "autoLayerTiles", "gridTiles"};

/// The way from one value down to another, such as `.layers[2].objects[0]`.
std::optional<std::string> way_to(const Json& from, const Json* to) {
  if (&from == to) return "";
  for (std::size_t i = 0; i < from.items.size(); ++i) {
    if (const auto rest = way_to(from.items[i], to))
      return from.type == Json::Type::array ? fmt::format("[{}]{}", i, *rest)
                                            : fmt::format(".{}{}", from.items[i].key, *rest);
  }
  return std::nullopt;
}

std::size_t count_values(const Json& json) {
  std::size_t count = 1;
  for (const Json& item : json.items) count += count_values(item);
  return count;
}

/// The most that pugixml's tree can take: a tag may bring a run of text with it.
std::uint64_t xml_tree_bytes(std::string_view text) {
  return 128 * static_cast<std::uint64_t>(std::ranges::count(text, '<')) +
         40 * static_cast<std::uint64_t>(std::ranges::count(text, '='));
}

}  // namespace

Result<double> parse_number(std::string_view text) {
  std::string_view digits = trimmed(text);
  if (digits.starts_with('+')) digits.remove_prefix(1);
  double value = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (failure == std::errc{} && end == digits.data() + digits.size() && std::abs(value) <= max_coordinate)
    return value;
  return Error{fmt::format("found {}, expected a number within the limit of ±1,000,000", in_quotes(text))};
}

std::string_view MapElement::tag() const { return is_xml() ? pugi::xml_node(element_).name() : text("type"); }

std::string_view MapElement::content() const {
  return json_ != nullptr ? std::string_view(json_->text) : pugi::xml_node(element_).text().get();
}

std::optional<std::string_view> MapElement::find(const char* key) const {
  if (const pugi::xml_attribute attribute = pugi::xml_node(element_).attribute(key)) return attribute.value();
  const MapElement member = is_xml() ? MapElement() : child(key);
  return member ? std::optional{member.content()} : std::nullopt;
}

double MapElement::number(const char* key, double fallback) const {
  const auto found = find(key);
  return found ? take(parse_number(*found), key, fallback) : fallback;
}

std::int32_t MapElement::whole(const char* key, std::int32_t min, std::int32_t max,
                               std::optional<std::int32_t> fallback) const {
  if (const auto found = find(key)) return take(parse_whole(*found, min, max), key, fallback.value_or(min));
  if (!fallback) refuse(fmt::format("{}: found nothing, expected a whole number", key));
  return fallback.value_or(min);
}

bool MapElement::flag(const char* key, bool fallback) const {
  const auto found = find(key);
  return found ? take(parse_flag(*found), key, fallback) : fallback;
}

std::optional<Color> MapElement::color(const char* key) const {
  std::string digits(trimmed(text(key)));
  if (digits.empty()) return std::nullopt;
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 8) std::rotate(digits.begin(), digits.begin() + 2, digits.end());
  return take(parse_color(digits), key);
}

std::string MapElement::path(const char* key) const {
  constexpr std::size_t longest = 4096;
  std::string written(text(key));
  if (written.size() > longest) refuse(fmt::format("{}: the path is over the limit of 4,096 bytes", key));
  if (written.empty() || written.size() > longest) return "";
  std::ranges::replace(written, '\\', '/');
  return *file_->files->named.insert((file_->folder / written).lexically_normal().string()).first;
}

fs::path MapElement::folder() const { return file_ != nullptr ? file_->folder : fs::path(); }

std::vector<double> MapElement::numbers(const char* key, std::size_t count) const {
  std::vector<double> values(count);
  const Json* list = child(key).json_;
  if (list == nullptr || list->items.size() != count) {
    refuse(fmt::format("{}: expected a list of {} numbers", key, count));
    return values;
  }
  for (std::size_t i = 0; i < count; ++i) values[i] = take(parse_number(list->items[i].text), key);
  return values;
}

MapElement MapElement::child(const char* key) const {
  if (json_ == nullptr) return {file_, pugi::xml_node(element_).child(key).internal_object(), nullptr};
  const auto found = std::ranges::find(json_->items, std::string_view(key), &Json::key);
  return {file_, nullptr, found == json_->items.end() || found->type == Json::Type::null ? nullptr : &*found};
}

std::vector<MapElement> MapElement::children(const char* xml_tag, const char* json_key) const {
  std::vector<MapElement> nodes;
  for (const pugi::xml_node element : pugi::xml_node(element_).children()) {
    if (element.type() == pugi::node_element &&
        (*xml_tag == 0 || std::string_view(xml_tag) == element.name()))
      nodes.emplace_back(file_, element.internal_object(), nullptr);
  }
  const Json* list = json_ != nullptr ? child(json_key).json_ : nullptr;
  if (list == nullptr) return nodes;
  if (list->type != Json::Type::array && list->type != Json::Type::object)
    refuse(fmt::format("{}: expected a list", json_key));
  for (const Json& item : list->items) nodes.emplace_back(file_, nullptr, &item);
  return nodes;
}

void MapElement::each_item(const char* key, const std::function<void(const MapElement&)>& take) const {
  const MapElement list = child(key);
  if (list.json_ == nullptr) return;
  if (list.json_->type != Json::Type::packed) return list.refuse("expected a list");
  file_->unpacking = list.json_;
  const auto taken = shadowbox::each_item(*list.json_, [&](const Json& item) -> Result<void> {
    take({file_, nullptr, &item});
    return file_->files->error ? Error{} : Result<void>{};
  });
  if (!taken) list.refuse(taken.error().message);
}

void MapElement::refuse_field(std::string_view key, const Error& error) const {
  refuse(fmt::format("{}: {}", key, error.message));
}

void MapElement::refuse(std::string_view cause) const {
  if (file_ == nullptr || file_->files->error) return;
  if (is_xml()) {
    const auto offset =
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(pugi::xml_node(element_).offset_debug() - 1, 0));
    return file_->refuse(
        fmt::format("{}: <{}>: {}", place_in(file_->text, offset), tag().substr(0, 60), cause));
  }
  auto way = way_to(file_->json, json_);
  if (!way) way = way_to(file_->json, file_->unpacking);
  file_->refuse(way.value_or("").empty() ? std::string(cause)
                                         : fmt::format("{}: {}", way->substr(1, 300), cause));
}

SourceFiles::SourceFiles() = default;
SourceFiles::~SourceFiles() = default;

MapElement SourceFiles::parse(std::string bytes, const fs::path& path) {
  return add(std::move(bytes), path, "");
}

MapElement SourceFiles::open(const std::string& path, const MapElement& referrer) {
  if (error) return {};
  if (const auto known = opened_.find(path); known != opened_.end()) return known->second;
  // A pipe or a device could keep the reader waiting for ever.
  std::error_code ignored;
  const bool special = fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
  auto bytes = special ? Error{path + ": this is not a file"} : read_file(path);
  if (!bytes) {
    referrer.refuse(bytes.error().message);
    return {};
  }
  paths.emplace_back(path);
  return opened_[path] = add(*std::move(bytes), path, path + ": ");
}

MapElement SourceFiles::add(std::string bytes, const fs::path& path, std::string prefix) {
  SourceFile& file = *files_.emplace_back(std::make_unique<SourceFile>());
  file.files = this;
  file.folder = path.parent_path();
  file.prefix = std::move(prefix);
  const MapElement whole_file(&file, nullptr, nullptr);
  auto text = decode_map_text(std::move(bytes));
  if (!text)
    file.refuse(text.error().message);
  else if (trimmed(*text).empty())
    file.refuse("found an empty file, expected XML or JSON");
  if (error || !spend(2 * text->size() + sizeof(SourceFile), whole_file)) return {};

  if (!trimmed(*text).starts_with('<')) {
    // Far sooner said now than after parsing them all.
    const bool too_many =
        static_cast<std::size_t>(std::ranges::count(*text, ',')) > max_cells + max_cells / 8;
    auto parsed = too_many ? Error{"the file has more values than the limit of 67,108,864 cells allows"}
                           : parse_json(*std::move(text), {}, long_lists);
    if (!parsed) file.refuse(parsed.error().message);
    if (error || !spend(count_values(parsed->root) * sizeof(Json), whole_file)) return {};
    file.json = std::move(parsed->root);
    return {&file, nullptr, &file.json};
  }
  file.text = *std::move(text);
  if (!spend(xml_tree_bytes(file.text), whole_file)) return {};
  const pugi::xml_parse_result parsed =
      file.xml.load_buffer(file.text.data(), file.text.size(),
                           pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
  if (parsed) return {&file, file.xml.document_element().internal_object(), nullptr};
  const auto offset = static_cast<std::size_t>(parsed.offset);
  const bool at_end = offset + 2 >= file.text.size() || file.text.find('>', offset) == std::string::npos;
  file.refuse(fmt::format("{}: the XML is {}: {}", place_in(file.text, offset), at_end ? "cut off" : "broken",
                          lower_case(parsed.description())));
  return {};
}

bool SourceFiles::spend(std::uint64_t bytes, const MapElement& cause) {
  if ((spent_ += bytes) > memory_budget)
    cause.refuse("the map is too large: reading it is over the limit of 1 GiB of memory");
  return !error;
}

bool SourceFiles::spend_cells(std::int64_t columns, std::int64_t rows, const MapElement& cause) {
  const auto count = static_cast<std::size_t>(std::min<std::int64_t>(columns * rows, max_cells + 1));
  if ((cells_ += count) > max_cells)
    cause.refuse(
        fmt::format("with {}x{} more cells, the layers are over the limit of 256 MiB, or 67,108,864 cells",
                    columns, rows));
  return spend(count * sizeof(std::uint32_t), cause);
}

}  // namespace shadowbox
