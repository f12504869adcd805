#include "core/formats/scene_link.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/formats/encodings.hpp"
#include "core/formats/image_size.hpp"
#include "core/io/backdrop_file.hpp"
#include "core/io/json/json_writer.hpp"
#include "core/io/saving.hpp"
#include "core/platform/files.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/named_files.hpp"
#include "core/scene/script_code.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_linked_bytes = std::size_t{16} << 20U;
constexpr std::size_t most_linked_files = 1000;
constexpr std::int64_t most_linked_pixels = std::int64_t{1} << 26U;
constexpr std::string_view link_key = "link";

void drop_link_key(Scene& scene) {
  std::erase_if(scene.about.unknown, [](const UnknownKey& own) { return lower_case(own.key) == link_key; });
}

std::string link_data(const std::string& json) {
  std::string data = to_base64(compressed(json, "zlib"));
  std::erase(data, '=');
  std::ranges::replace(data, '+', '-');
  std::ranges::replace(data, '/', '_');
  return data;
}

/// The text of each script that the scene or its run plays by, by its path.
std::map<std::string, std::string> scripts_of(const Scene& scene, const std::optional<SavedRun>& run) {
  std::map<std::string, std::string> texts;
  const auto add = [&](const Script& script) {
    if (!script.code || script.path.starts_with(builtin_prefix)) return;
    for (const auto& file : script.code->files()) {
      if (file->stamp.exists) texts[file->path] = file->text;
    }
  };
  add(scene.rules.script);
  for (std::size_t i = 0; run && i < run->log.edits.size(); ++i)
    add(run->log.edits[i].edit.script.value_or(Script{}));
  return texts;
}

bool stays_below(const fs::path& name) {
  constexpr std::ptrdiff_t deepest = 16;
  constexpr std::size_t longest = 1000;
  return name.native().size() <= longest && std::ranges::distance(name) <= deepest && name.has_filename() &&
         !name.has_root_path() &&
         name.string().find_first_of(std::string_view("\\\0", 2)) == std::string::npos &&
         std::ranges::none_of(name, [](const fs::path& part) { return part == ".." || part == "."; });
}

void read_linked_files(const std::optional<Value>& files, bool are_base64, LinkContents& link) {
  for (const Value& file : files ? files->members() : std::vector<Value>{}) {
    if (link.files.size() == most_linked_files) return file.refuse("over the limit of 1,000 files");
    if (!stays_below(file.json().key))
      return file.refuse("expected a path that stays inside the link, of at most 16 parts and 1,000 bytes");
    link.files[file.json().key] = are_base64 ? file.take(from_base64(file.text())) : file.text();
  }
}

}  // namespace

Result<PackedLink> pack_link(const Scene& scene, const std::optional<SavedRun>& run, Moment moment) {
  const std::map<std::string, std::string> scripts = scripts_of(scene, run);
  const std::set<std::string> images = images_of(scene, run);
  std::set<std::string> paths = images;
  for (const auto& [path, text] : scripts) paths.insert(path);
  const fs::path folder = folder_above_all(paths);

  JsonList link = JsonList::object(Spacing::tight);
  if (moment.tick > 0) link.add("tick", std::to_string(moment.tick));
  if (moment.phase) link.add("phase", std::to_string(*moment.phase));
  JsonList texts = JsonList::object(Spacing::tight);
  for (const auto& [path, text] : scripts) texts.add(written_path(path, folder), json_string(text));
  if (!texts.empty()) link.add("scripts", texts.text());

  Scene alone = scene;
  if (!alone.about.next.starts_with(builtin_prefix)) alone.about.next.clear();
  const auto packed = [&](const JsonList& extras) -> Result<std::string> {
    drop_link_key(alone);
    if (!extras.empty()) alone.about.unknown.push_back({std::string(link_key), extras.text()});
    const auto json = checked_scene_json(alone, folder, run);
    if (!json) return json.error();
    std::string data = json->size() < most_linked_bytes ? link_data(*json) : "";
    if (data.empty() || data.size() > longest_link) return Error{"the scene is too large for a link"};
    return data;
  };

  JsonList art = JsonList::object(Spacing::tight);
  std::uintmax_t art_bytes = 0;
  for (const std::string& path : images) art_bytes += FileStamp::of(path).size;
  // An image that is not compressed already may shrink a good deal.
  const bool may_fit = art_bytes <= 20 * longest_link_with_art && paths.size() <= most_linked_files;
  for (const std::string& path : may_fit ? images : std::set<std::string>{}) {
    if (const auto bytes = read_file(path))
      art.add(written_path(path, folder), json_string(to_base64(*bytes)));
  }
  if (!art.empty()) {
    const auto whole = packed(JsonList(link).add("images", art.text()));
    if (whole && whole->size() <= longest_link_with_art && unpack_link(*whole)) return PackedLink{*whole};
  }
  const auto bare = packed(link);
  if (!bare) return bare.error();
  if (const auto again = unpack_link(*bare); !again) return again.error();
  return PackedLink{*bare, !may_fit || !art.empty()};
}

Result<LinkContents> unpack_link(std::string_view data) {
  if (data.size() > longest_link) return Error{"it is over the limit of 1,000,000 characters"};
  std::string digits(data);
  std::ranges::replace(digits, '-', '+');
  std::ranges::replace(digits, '_', '/');
  const auto packed = from_base64(digits);
  if (!packed) return packed.error();
  // Deflate shrinks nothing to less than a 1,032nd.
  LinkContents link{std::string(std::min(packed->size() * 1040, most_linked_bytes) + 1, '\0')};
  const auto size = decompress_into(*packed, "zlib",
                                    {reinterpret_cast<unsigned char*>(link.json.data()), link.json.size()});
  if (!size) return size.error();
  if (*size == link.json.size()) return Error{"unpacked, it is over the limit of 16 MiB"};
  link.json.resize(*size);

  const auto parsed =
      parse_json(link.json, {"bodies", [](const Json&) { return Result<void>{}; }}, backdrop_lists);
  if (!parsed) return parsed.error();
  Reading reading;
  if (const auto value = Object({parsed->root, "", reading}).optional(link_key)) {
    Object extras(*value);
    if (const auto tick = extras.optional("tick"))
      link.moment.tick = static_cast<Tick>(tick->whole(0, static_cast<std::int32_t>(max_ticks)));
    if (const auto phase = extras.optional("phase"))
      link.moment.phase = static_cast<std::size_t>(phase->whole(0, std::numeric_limits<std::int32_t>::max()));
    read_linked_files(extras.optional("scripts"), false, link);
    read_linked_files(extras.optional("images"), true, link);
  }
  if (reading.error) return *reading.error;
  std::int64_t pixels = 0;
  for (const auto& [name, bytes] : link.files) {
    const Vec2 sides = image_size(bytes).value_or(Vec2{});
    pixels += std::int64_t{sides.x} * sides.y;
  }
  if (pixels > most_linked_pixels) return Error{"its images are over the limit of 67,108,864 pixels in all"};
  return link;
}

Result<SceneFile> linked_scene(const LinkContents& link, const fs::path& folder) {
  auto file = parse_scene(link.json, folder, Paths::in_folder);
  if (!file) return file;
  drop_link_key(file->scene);
  std::erase_if(file->warnings,
                [](const std::string& warning) { return warning.starts_with(R"(unknown key "link")"); });
  return file;
}

}  // namespace shadowbox
