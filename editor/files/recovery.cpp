#include "editor/files/recovery.hpp"

#include "core/platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

namespace shadowbox {
namespace {

bool is_outdated(const OpenedScene& lost) {
  const FileStamp now = FileStamp::of(lost.path);
  return now.exists && now != lost.stamp;
}

/// Enough to tell one lost scene from another.
std::string described(const Autosave& lost) {
  const auto age = std::filesystem::file_time_type::clock::now() - lost.time();
  const auto minutes = static_cast<std::size_t>(
      std::max<std::int64_t>(std::chrono::duration_cast<std::chrono::minutes>(age).count(), 1));
  const std::string when = minutes < 120 ? counted(minutes, "minute") : counted(minutes / 60, "hour");
  const auto opened = lost.read();
  const std::string name = opened ? opened->file.scene.about.name : "";
  const std::string what = !lost.source().empty() ? lost.source().string()
                                                  : (name.empty() ? "an untitled scene" : in_quotes(name));
  return fmt::format(
      "Shadowbox stopped with unsaved changes to {}. They are from about {} ago{}.{}", what, when,
      opened ? ", when it had " + counted(opened->file.scene.bodies.size(), "body", "bodies") : "",
      opened && opened->stamp && is_outdated(*opened) ? " The file has been saved again since." : "");
}

}  // namespace

std::vector<Autosave> Recovery::abandoned() const {
  return autosaver_.state().empty() ? std::vector<Autosave>{} : Autosave::abandoned(autosaver_.state());
}

bool Recovery::is_of_open_file(const Autosave& lost) const {
  return !file_.source().empty() && !lost.source().empty() &&
         real_path(lost.source()) == real_path(file_.source());
}

bool Recovery::offer_all() {
  std::vector<Autosave> lost = abandoned();
  std::stable_partition(lost.begin(), lost.end(),
                        [this](const Autosave& each) { return is_of_open_file(each); });
  offer(lost, 0);
  return !lost.empty();
}

bool Recovery::resume(const std::filesystem::path& folder) {
  const std::vector<Autosave> lost = abandoned();
  const auto own = std::ranges::find(lost, folder, &Autosave::folder);
  if (own != lost.end()) recover(*own, lost.size() - 1);
  return own != lost.end();
}

void Recovery::offer_for_open_file() {
  std::vector<Autosave> lost = abandoned();
  std::erase_if(lost, [this](const Autosave& each) { return !is_of_open_file(each); });
  offer(lost, 0);
}

void Recovery::offer(const std::vector<Autosave>& lost, std::size_t place) {
  if (lost.empty()) return;
  place %= lost.size();
  const auto take = [this, lost, place] {
    saver_.protect_changes([this, lost, place] { recover(lost[place], lost.size() - 1); });
  };
  const auto discard = [this, rest = lost, place]() mutable {
    rest[place].discard();
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(place));
    offer(rest, place);
  };
  Question question{
      "Recover unsaved work?", described(lost[place]), {{"Recover", take}, {"Discard", discard}}};
  if (lost.size() > 1) {
    question.title += fmt::format("  {} of {}", place + 1, lost.size());
    question.choices.push_back({"Next", [this, lost, place] { offer(lost, place + 1); }});
  }
  question.choices.push_back({"Later"});
  prompts_.questions.push_back(std::move(question));
}

void Recovery::recover(const Autosave& lost, std::size_t others) {
  auto opened = lost.read();
  if (!opened) return prompts_.alert("The work cannot be recovered", opened.error().message);
  const bool outdated = is_outdated(*opened);
  opener_.adopt(*std::move(opened));
  file_.map = lost.read_map();
  file_.seen = FileStamp::of(file_.path);
  editing_.mark_unsaved();
  debugger_.set_mode(Mode::edit);
  if (autosaver_.keep()) lost.discard();
  prompts_.tell(
      fmt::format("Recovered.{}{}", outdated ? " The file on disk may be newer, so Save will ask." : "",
                  others > 0 ? fmt::format(" File > Recover unsaved work has {} more.", others) : ""),
      outdated);
}

}  // namespace shadowbox
