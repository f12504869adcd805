#include "editor/files/open_file.hpp"

#include <algorithm>
#include "core/formats/tiled/map_link.hpp"
#include "core/platform/files.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

ClassTypes classes_for(const fs::path& map) {
  const auto project = project_for(map);
  return project && *project ? (*project)->types : ClassTypes{};
}

/// By name, which outlasts a reordering of the levels, unless another level would answer to it.
std::string level_key(const MapContents& contents) {
  if (contents.levels.size() == 1) return "";
  const std::string& name = contents.levels[contents.level];
  const bool sure = std::ranges::count(contents.levels, name) == 1 && !name.empty() &&
                    trimmed(name) == name && !parse_whole(name, 1, max_coordinate);
  return sure ? name : std::to_string(contents.level + 1);
}

/// Absent if the file cannot be read.
std::optional<std::size_t> hash_of_file(const fs::path& path) {
  const auto bytes = read_file(path);
  return bytes ? std::optional{std::hash<std::string>{}(*bytes)} : std::nullopt;
}

}  // namespace

std::vector<fs::path> FollowedMap::take_changed_sources() {
  const std::vector<FileStamp> before = std::exchange(seen, stamps_now());
  hashes_.resize(seen.size());
  std::vector<fs::path> changed;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (i < before.size() && before[i] == seen[i]) continue;
    const fs::path& source = origin.contents.sources[i];
    const std::optional<std::size_t> now = hash_of_file(source);
    if (std::exchange(hashes_[i], now) != now) changed.push_back(source);
  }
  return changed;
}

FollowedMap::FollowedMap(const OpenedScene& opened)
    : origin(*opened.map),
      imported(opened.file.scene),
      classes(classes_for(origin.path)),
      seen(stamps_now()) {
  origin.options.level = level_key(origin.contents);
  for (const fs::path& source : origin.contents.sources) hashes_.push_back(hash_of_file(source));
  if (const auto& link = origin.contents.link) on_disk = {link, &link->bytes};
}

void FollowedMap::reload(const OpenedScene& opened, const Document& document) {
  FollowedMap fresh(opened);
  fresh.earlier_ = std::move(earlier_);
  fresh.earlier_.push_back({origin.contents.link, std::move(imported), since_});
  fresh.since_ = document.current_serial();
  fresh.is_saved_to = is_saved_to && fresh.on_disk && *fresh.on_disk == *on_disk;
  *this = std::move(fresh);
}

void FollowedMap::reimport(Scene again, const Document& document) {
  earlier_.push_back({origin.contents.link, std::exchange(imported, std::move(again)), since_});
  since_ = document.current_serial();
  classes = classes_for(origin.path);
}

void FollowedMap::unlink(const Document& document) {
  earlier_.push_back({std::exchange(origin.contents.link, nullptr), imported, since_});
  since_ = document.current_serial();
}

FollowedMap::Base FollowedMap::base_of(const Document& document) const {
  if (document.has_done(since_)) return {origin.contents.link, &imported};
  for (auto version = earlier_.rbegin(); version != earlier_.rend(); ++version) {
    if (document.has_done(version->since)) return {version->link, &version->imported};
  }
  return {};
}

std::vector<FileStamp> FollowedMap::stamps_now() const {
  std::vector<FileStamp> stamps;
  for (const fs::path& source : origin.contents.sources) stamps.push_back(FileStamp::of(source));
  return stamps;
}

bool FollowedMap::differs_from(const Scene& scene) const {
  return scene.bodies != imported.bodies || scene.field != imported.field || scene.about != imported.about ||
         scene.types != imported.types;
}

Rules FollowedMap::with_tuning(Rules fresh, const Rules& tuned) const {
  for (const Parameter& parameter : parameters()) {
    if (parameter.get(tuned) != parameter.get(imported.rules)) parameter.set(fresh, parameter.get(tuned));
  }
  return validate(fresh) ? fresh : tuned;
}

OpenFile OpenFile::of(const OpenedScene& opened) {
  // Save writes a scene, so it must not land on the file that holds a run.
  OpenFile file{opened.file.run ? fs::path() : opened.path, opened.title,
                opened.map ? std::vector<std::string>{} : opened.file.warnings, opened.file.had_comments,
                opened.stamp};
  file.seen = opened.stamp.value_or(FileStamp{});
  if (opened.map) file.map.emplace(opened);
  return file;
}

fs::path OpenFile::folder() const {
  std::error_code error;
  return !source().empty() && fs::is_directory(source().parent_path(), error) ? source().parent_path()
                                                                              : fs::current_path(error);
}

std::string OpenFile::why_unsearchable(const Scene& scene) const {
  if (!map || map->origin.contents.no_walls.empty() ||
      std::ranges::count(scene.bodies, Kind::wall, &Body::kind) > 0)
    return "";
  return "Not searched, since no walls were found in this map. File > Import options says what is solid";
}

}  // namespace shadowbox
