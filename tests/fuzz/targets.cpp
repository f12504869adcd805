#include "tests/fuzz/targets.hpp"

#include <sstream>
#include <stdexcept>

#include "core/formats/encodings.hpp"
#include "core/formats/format_table.hpp"
#include "core/formats/import.hpp"
#include "core/formats/recorded_scene.hpp"
#include "core/formats/scene_link.hpp"
#include "core/io/key_script.hpp"
#include "core/io/saving.hpp"
#include "core/io/scene_file.hpp"
#include "core/run/timeline.hpp"
#include "core/scene/validation.hpp"
#include "core/sources/link/frame_recording.hpp"
#include "core/sources/link/linked_bodies.hpp"
#include "core/sources/link/messages.hpp"
#include "core/sources/recording/recorded_run.hpp"
#include "tests/fuzz/map_patch.hpp"

namespace shadowbox {
namespace {

const std::filesystem::path fuzz_folder = SHADOWBOX_FUZZ_FOLDER;
/// A few bytes can ask for a million bodies or ticks. Those are read, but to go on would starve the fuzzer.
constexpr std::size_t most_bodies_played = 300;
constexpr Tick most_ticks_played = 64;

void require(bool holds, const std::string& complaint) {
  if (!holds) throw std::logic_error(complaint);
}

template <class T>
void require(const Result<T>& result, const std::string& complaint) {
  if (!result) require(false, complaint + ": " + result.error().message);
}

void exercise(const Scene& scene, const std::optional<SavedRun>& run) {
  require(validate(scene), "an accepted scene is not valid");
  if (scene.bodies.size() > most_bodies_played) return;
  const std::string saved = scene_json(scene, fuzz_folder, run);
  const auto again = parse_scene(saved, fuzz_folder);
  require(again, "a saved scene does not open");
  const std::string saved_again = scene_json(again->scene, fuzz_folder, again->run);
  require(saved_again == saved, "saving again changed\n" + saved + "to\n" + saved_again);

  const auto world = std::make_shared<const World>(scene);
  if (!check_playable(*world)) return;
  Timeline(world, run ? run->log : RunLog{*parse_key_script("R*2 DR UL U - J RJ*3 D*2")})
      .compute_to(most_ticks_played);
}

Result<void> take_scene(std::string bytes) {
  const auto file = parse_scene(std::move(bytes), fuzz_folder);
  if (!file) return file.error();
  exercise(file->scene, file->run);
  return {};
}

/// The bytes are only the value of `run`, so that no effort goes into the scene round it.
Result<void> take_run(std::string bytes) {
  return take_scene(R"({"field": {"size": [200, 100]}, "rules": {"model": "swept", "step": 10}, "bodies": [
    {"kind": "player", "position": [0, 0], "size": [20, 30]}, {"kind": "ball", "position": [30, 8], "size": [16, 16]},
    {"kind": "wall", "position": [90, 0], "points": [[0, 40], [40, 40], [40, 0]]},
    {"kind": "goal", "position": [70, 0], "size": [9, 99]}], "run": )" +
                    std::move(bytes) + "\n}");
}

/// The bytes are tried as an address, and then as what one unpacks to.
Result<void> take_address(
    std::string bytes) {  // NOLINT(performance-unnecessary-value-param): as all the targets
  auto link = unpack_link(bytes);
  if (!link) link = unpack_link(to_base64(compressed(bytes, "zlib")));
  if (!link) return link.error();
  const auto file = linked_scene(*link, fuzz_folder);
  if (!file) return file.error();
  std::set<std::string> paths = images_of(file->scene, file->run);
  for (const auto& [name, content] : link->files)
    paths.insert((fuzz_folder / name).lexically_normal().string());
  for (const std::string& path : paths)
    require(*std::filesystem::path(path).lexically_relative(fuzz_folder).begin() != "..",
            "a link leads outside its folder");
  exercise(file->scene, file->run);
  return {};
}

Result<void> take_key_script(std::string bytes) {
  const auto keys = parse_key_script(bytes);
  if (!keys) return keys.error();
  if (keys->size() > 10'000) return {};
  const auto again = parse_key_script(key_script(*keys));
  require(again && *again == *keys, "a script changed when it was written and read again");
  return {};
}

/// The files that the seeds refer to are in `beside`.
template <const std::string_view& example>
Result<void> take_map(std::string bytes) {
  const auto imported = parse_map(*format_named(example), std::move(bytes), fuzz_folder / "beside" / "map");
  if (!imported) return imported.error();
  exercise(imported->scene, {});
  return {};
}

Result<void> take_map_to_patch(std::string bytes) {
  return patch_map_with_edits(std::move(bytes), fuzz_folder / "beside" / "map");
}

Result<void> take_project(std::string bytes) {
  const std::filesystem::path path = fuzz_folder / "beside" / project_file_name;
  const auto project = parse_project(std::move(bytes), path);
  if (!project) return project.error();
  const auto again = parse_project(project_json(*project), path);
  require(again, "a saved project does not open");
  require(project_json(*again) == project_json(*project), "saving a project again changed it");
  const auto imported =
      parse_tiled_map(R"(<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="tiles.tsx"/><layer name="L" width="4" height="2"><data encoding="csv">0,0,0,0,1,2,1,2</data></layer>
    <objectgroup><object type="Platform" width="32" height="4"/></objectgroup></map>)",
                      fuzz_folder / "beside" / "map", {.project = *project});
  if (!imported) return imported.error();
  exercise(imported->scene, {});
  return {};
}

Result<void> take_recording(std::string bytes) {
  const std::size_t half = bytes.size() / 2;
  RecordedRun run("recording", {});
  Result<void> read = run.source().feed(std::string_view(bytes).substr(0, half));
  if (read) read = run.source().feed(std::string_view(bytes).substr(half));
  if (read) read = run.source().finish();
  for (Tick tick = run.first() + 1; tick <= std::min(run.length(), run.first() + most_ticks_played); ++tick) {
    const TickRecord record = run.record(tick);
    const SnapshotPtr by_phases = record.before->after(record.log.phases, *record.after);
    const auto agrees = [&](BodyIndex body) {
      return by_phases->is_gone(body) ? run.at(tick)->is_gone(body)
                                      : by_phases->bounds(body) == run.at(tick)->bounds(body);
    };
    require(std::ranges::all_of(by_phases->displaced(), agrees),
            "a tick ends differently when it is sought again");
  }
  std::vector<std::string> notes;
  if (const auto scene = read ? scene_at(run, run.length(), notes) : Error{}) exercise(*scene, {});
  return read;
}

/// A greeting, and then a frame on each line.
Result<void> take_link(std::string bytes) {
  std::istringstream lines(std::move(bytes));
  std::string line;
  std::getline(lines, line);
  if (const auto greeting = parse_greeting(line); !greeting) return greeting.error();
  LinkedBodies bodies({});
  std::vector<KeyedFrame> frames;
  std::optional<std::pair<LinkedBodies::Bookmark, std::uint64_t>> kept;
  TickLog log{.keeps_phases = true};
  while (frames.size() < most_ticks_played && std::getline(lines, line)) {
    const auto read = frames.empty() ? bodies.take_start(line) : bodies.take_tick(line, {}, &log);
    if (!read) return read.error();
    frames.push_back({line});
    if (bodies.now().won || bodies.now().lost) break;
    if (frames.size() == 2) kept = {bodies.bookmark(), bodies.now().digest()};
  }
  if (!kept) return {};
  bodies.go_back(kept->first);
  require(bodies.now().digest() == kept->second, "the bodies differ once they are put back");
  RecordedRun saved("recording", {});
  require(saved.source().feed(recording_of(frames, "a.jsonl")), "the saved frames do not open");
  return {};
}

constexpr std::string_view tiled_name = "a.tmx";
constexpr std::string_view ldtk_name = "a.ldtk";
constexpr std::string_view sokoban_name = "a.xsb";
constexpr std::string_view world_name = "a.world";
constexpr FuzzTarget targets[] = {{"scene", take_scene},           {"run", take_run},
                                  {"address", take_address},       {"key_script", take_key_script},
                                  {"tiled", take_map<tiled_name>}, {"map_patch", take_map_to_patch},
                                  {"ldtk", take_map<ldtk_name>},   {"sokoban", take_map<sokoban_name>},
                                  {"world", take_map<world_name>}, {"project", take_project},
                                  {"recording", take_recording},   {"link", take_link}};

}  // namespace

std::filesystem::path FuzzTarget::seeds() const { return fuzz_folder / "seeds" / name; }

std::span<const FuzzTarget> fuzz_targets() { return targets; }

}  // namespace shadowbox
