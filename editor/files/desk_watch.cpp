// What the desk does unasked: autosaving, recovering, and following changes on disk.

#include <fmt/core.h>

#include "editor/files/desk.hpp"

namespace shadowbox {
namespace {

/// Enough to tell one lost scene from another.
std::string described(const Autosave& lost) {
  const auto age = std::filesystem::file_time_type::clock::now() - FileStamp::of(lost.scene_path()).time;
  const auto minutes = static_cast<std::size_t>(
      std::max<long>(std::chrono::duration_cast<std::chrono::minutes>(age).count(), 1));
  const std::string when = minutes < 120 ? counted(minutes, "minute") : counted(minutes / 60, "hour");
  const auto file = load_scene(lost.scene_path());
  const std::string name = file ? file->scene.about.name : "";
  const std::string what = !lost.origin().empty() ? lost.origin().string()
                                                  : (name.empty() ? "an untitled scene" : in_quotes(name));
  return fmt::format("Shadowbox stopped with unsaved changes to {}. They are from about {} ago{}.", what,
                     when,
                     file ? ", when it had " + counted(file->scene.bodies.size(), "body", "bodies") : "");
}

}  // namespace

void Desk::drop_autosave() {
  if (autosave_) autosave_->discard();
  autosave_.reset();
  autosaved_revision_.reset();
}

void Desk::autosave() {
  const Document& document = session_.document();
  if (!document.modified()) return drop_autosave();
  if (folders_.state.empty() || autosaved_revision_ == document.revision()) return;
  const auto failed = [this](const Error& error) {
    session_.prompts.tell("Autosave failed: " + error.message, true);
  };
  if (!autosave_) {
    auto made = Autosave::create(folders_.state);
    if (!made) return failed(made.error());
    autosave_ = *std::move(made);
  }
  if (const auto written = autosave_->write(document.scene(), path_); !written)
    return failed(written.error());
  autosaved_revision_ = document.revision();
}

void Desk::offer_recovery() {
  if (folders_.state.empty()) return;
  auto lost = Autosave::abandoned(folders_.state);
  if (!lost.empty()) offer(std::move(lost.front()));
}

void Desk::offer(const std::shared_ptr<Autosave>& lost) {
  const auto discard = [this, lost] {
    lost->discard();
    offer_recovery();
  };
  session_.prompts.questions.push_back(
      {"Recover unsaved work?",
       described(*lost),
       {{"Recover", [this, lost] { protect_changes([this, lost] { recover(*lost); }); }},
        {"Discard", discard},
        {"Later"}}});
}

void Desk::recover(const Autosave& lost) {
  auto file = load_scene(lost.scene_path());
  if (!file) return session_.prompts.alert("The work cannot be recovered", file.error().message);
  const auto original = load_scene(lost.origin());
  file->had_comments = original && original->had_comments;
  adopt({*std::move(file), lost.origin(), "untitled"});
  session_.document().mark_unsaved();
  session_.set_mode(Mode::edit);
  autosave();
  if (autosaved_revision_) lost.discard();
}

bool Desk::notice_change_on_disk() {
  if (path_.empty() || session_.prompts.waiting() || !session_.edited().gesture().empty()) return false;
  const FileStamp now = FileStamp::of(path_);
  if (now == stamp_) return false;
  stamp_ = now;
  if (!now.exists) {
    session_.prompts.tell(path_.string() + " is gone from the disk; Save writes it again", true);
    return true;
  }
  if (!session_.document().modified() && session_.what_if() == nullptr) {
    reload();
    return true;
  }
  session_.prompts.questions.push_back(
      {"Reload the scene?",
       fmt::format("{} was changed by another program. Reloading drops the changes made here.",
                   path_.string()),
       {{"Reload", [this] { reload(); }}, {"Keep mine", [this] { session_.document().mark_unsaved(); }}}});
  return true;
}

/// Comes as one step, so that Undo brings back what was here.
void Desk::replace_scene(std::string step_name, const Scene& fresh) {
  session_.end_what_if(false);
  Edit edit{.about = fresh.about,
            .field = fresh.field,
            .unknown_rules = fresh.rules.unknown,
            .rules = values_of(fresh.rules)};
  for (const Body& body : session_.scene().bodies) edit.removed.push_back(body.id);
  for (const Body& body : fresh.bodies) edit.inserted.push_back({no_body, body});
  session_.selection = {};
  session_.change(std::move(step_name), edit);
}

void Desk::reload() {
  auto file = load_scene(path_);
  if (!file) return session_.prompts.tell("Not reloaded. " + file.error().message, true);
  replace_scene("Reload from disk", file->scene);
  session_.document().mark_saved();
  warnings_ = file->warnings;
  had_comments_ = file->had_comments;
  session_.prompts.tell("Reloaded " + path_.string());
}

}  // namespace shadowbox
