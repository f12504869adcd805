#include <fmt/core.h>

#include "core/formats/game_levels.hpp"
#include "core/scene/settings.hpp"
#include "core/search/proofs.hpp"
#include "core/search/search_job_impl.hpp"
#include "editor/checking/level_list.hpp"

namespace shadowbox {

template <class Archive>
void serialize(Archive& archive, LevelList::Row& value) {
  auto& [source, title, answers, guessed, error] = value;
  archive(source, title, answers, guessed, error);
}

namespace {

using LevelRows = std::vector<LevelList::Row>;

LevelRows list_levels(const std::filesystem::path& file, const Budget& budget) {
  LevelRows rows;
  if (file.empty()) {
    for (const Preset& preset : presets()) {
      if (preset.group == preset_groups.back())
        rows.push_back({std::string(builtin_prefix) + std::string(preset.name), preset.about.name});
    }
    return rows;
  }
  for (const std::filesystem::path& path : game_files(file)) {
    const std::vector<std::string> names =
        budget.goes_on({}) ? level_names(path.string()) : std::vector<std::string>{};
    if (names.size() < 2) rows.push_back({path.string(), path.filename().string()});
    for (std::size_t i = 0; names.size() > 1 && i < names.size(); ++i)
      rows.push_back({fmt::format("{}#{}", path.string(), i + 1),
                      fmt::format("{}: {}", path.filename().string(), names[i])});
  }
  return rows;
}

void answer_row(LevelList::Row& row, const Budget& budget, const LevelList::Open& open,
                const std::function<void()>& tell) try {
  auto opened = open(row.source);
  if (!opened) return void(row.error = opened.error().message);
  if (opened->map && !opened->map->contents.no_walls.empty())
    return void(row.error = "No walls were found. Open it to say what is solid");
  if (opened->map) row.guessed = opened->map->contents.guessed;
  const World world(std::move(opened->file.scene));
  if (const auto playable = check_playable(world); !playable)
    return void(row.error = playable.error().message);
  const auto note = [&](const Findings& findings) {
    row.answers = brief_answers(findings, world);
    tell();
  };
  note(check(world, budget, {.meanwhile = note, .is_quick = true}));
} catch (const std::runtime_error& failure) {  // A refused tick, or a false example.
  row.answers.reset();
  row.error = failure.what();
}

}  // namespace

void LevelList::start(const std::filesystem::path& file, const Budget& budget, Open open) {
  job_.reset();
  rows_.clear();
  job_ = std::make_unique<SearchJob<LevelRows>>(
      budget,
      [file, opener = std::move(open)](const Budget& watched, const SearchJob<LevelRows>::Publish& publish) {
        LevelRows rows = list_levels(file, watched);
        publish(rows);
        for (std::size_t i = 0; i < rows.size() && watched.goes_on({}); ++i) {
          answer_row(rows[i], watched, opener, [&] { publish(rows); });
          publish(rows);
        }
      });
}

void LevelList::update() {
  if (!job_) return;
  const bool ended = job_->finished();
  if (auto news = job_->take_news()) rows_ = *std::move(news);
  if (ended) job_.reset();
}

}  // namespace shadowbox
