#include "editor/panels/dialogs/dialogs.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

class Browser {
 public:
  Browser(Widgets& ui, BrowserState& state, Prompts& prompts, fs::path home, FileRequest request)
      : prompts_(prompts), ui_(ui), state_(state), home_(std::move(home)), request_(std::move(request)) {
    if (state_.open) return;
    state_ = {.open = true, .name = request_.suggested_name};
    enter(request_.folder);
  }

  void show() {
    ui_.text(request_.title, theme::text, Type::strong);
    folder_row();
    listing();
    ui_.label(saves() ? "Name" : "File", "A name in this folder, or a whole path");
    if (std::exchange(state_.wants_keyboard, false) || ImGui::IsWindowAppearing())
      ImGui::SetKeyboardFocusHere();
    bool accepted = ui_.live_text("name", state_.name, "");
    ui_.text(state_.error, theme::touching);

    if (ui_.checkbox("all", "All files", state_.all_files)) {
      state_.all_files = !state_.all_files;
      enter(state_.folder);
    }
    Widgets::align_right(ui_.px(2 * 90 + 6));
    accepted = ui_.button("accept", {.text = saves() ? "Save" : "Open", .lit = true, .width = ui_.px(90)}) ||
               accepted || opened_twice_;
    ImGui::SameLine();
    if (ui_.button("cancel", {.text = "Cancel", .width = ui_.px(90)}) || ui_.pressed(key::escape))
      return prompts_.file_request.reset();
    if (accepted) accept();
  }

 private:
  bool saves() const { return !request_.suggested_name.empty(); }

  void enter(const fs::path& folder) {
    std::error_code error;
    fs::directory_iterator entry(folder, error);
    state_.error = error ? fmt::format("{}: {}", folder.string(), error.message()) : "";
    state_.wants_keyboard = true;
    if (error && !state_.folder.empty()) return;
    state_.folder = (folder / "").lexically_normal().parent_path();
    state_.entries.clear();
    for (; entry != fs::directory_iterator(); entry.increment(error)) {
      std::error_code unreadable;
      const BrowserState::Entry found{entry->path().filename().string(), entry->is_directory(unreadable)};
      const bool suits =
          found.is_folder ||
          std::ranges::count(request_.extensions, lower_case(entry->path().extension().string())) > 0;
      if (state_.all_files || (suits && !found.name.starts_with('.'))) state_.entries.push_back(found);
    }
    std::ranges::sort(state_.entries, {}, [](const auto& each) {
      return std::pair{!each.is_folder, lower_case(each.name)};
    });
  }

  void folder_row() {
    if (ui_.button("up", {.icon = icon::arrow_up, .tip = "The folder above"}))
      enter(state_.folder.parent_path());
    ImGui::SameLine();
    if (ui_.button("home", {.icon = icon::home, .tip = "Your home folder"})) enter(home_);
    ImGui::SameLine();
    if (const auto typed = ui_.text_field("folder", state_.folder.string())) enter(resolved(*typed));
  }

  void listing() {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imgui(theme::backdrop));
    ImGui::BeginChild("entries", to_imgui(Point{0, -3 * (Widgets::row_height() + ui_.px(5))}));
    ImGui::PopStyleColor();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    std::optional<fs::path> chosen_folder;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(state_.entries.size()), static_cast<float>(Widgets::row_height()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const BrowserState::Entry& entry = state_.entries[static_cast<std::size_t>(i)];
        const bool clicked = ui_.row(std::to_string(i).c_str(), entry.name == state_.name,
                                     {Widgets::room(), Widgets::row_height()});
        const bool twice = ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
        if (!entry.is_folder && (clicked || twice)) state_.name = entry.name;
        if (entry.is_folder && twice) chosen_folder = state_.folder / entry.name;
        if (entry.is_folder && clicked && !saves()) state_.name = entry.name;
        opened_twice_ = opened_twice_ || (twice && !entry.is_folder);
        const Rect area = Widgets::last_item();
        ui_.draw_text(entry.is_folder ? icon::folder : icon::file, {area.min.x + ui_.px(16), area.centre().y},
                      {0.5, 0.5}, entry.is_folder ? theme::y_axis : theme::muted);
        ui_.draw_text(ui_.fitted(entry.name, area.size().x - ui_.px(40)),
                      {area.min.x + ui_.px(32), area.centre().y}, {0, 0.5}, theme::text);
      }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    if (!chosen_folder) return;
    ImGuiPort::release_widget();
    if (!saves()) state_.name.clear();
    enter(*chosen_folder);
  }

  fs::path resolved(std::string_view typed) const {
    typed = trimmed(typed);
    if (typed == "~" || typed.starts_with("~/"))
      return home_ / typed.substr(std::min<std::size_t>(typed.size(), 2));
    return (state_.folder / typed).lexically_normal();
  }

  void accept() {
    fs::path path = resolved(state_.name);
    std::error_code error;
    if (fs::is_directory(path, error)) {
      state_.name = request_.suggested_name;
      return enter(path);
    }
    if (saves() && lower_case(path.extension().string()) != request_.extensions[0])
      path += request_.extensions[0];
    const bool exists = fs::exists(path, error);
    if (!saves() && !exists) {
      state_.error = "There is no file " + path.string();
      state_.wants_keyboard = true;
    } else if (const auto allowed = request_.check ? request_.check(path) : Result<void>{}; !allowed) {
      prompts_.alert("That file is not replaced", allowed.error().message + ".");
    } else if (saves() && exists) {
      prompts_.questions.push_back(
          {"Replace the file?",
           path.string() + " already exists.",
           {{"Replace", [&prompts = prompts_, path] { prompts.choose_file(path); }}, {"Cancel"}}});
    } else {
      state_.open = false;
      prompts_.choose_file(path);
    }
  }

  Prompts& prompts_;
  Widgets& ui_;
  BrowserState& state_;
  fs::path home_;
  FileRequest request_;
  bool opened_twice_ = false;
};

}  // namespace

void file_browser(Widgets& ui, BrowserState& state, Prompts& prompts, const std::filesystem::path& home) {
  const Widgets::Scope scope(ui, "browser");
  if (const auto& request = prompts.file_request)
    Browser(ui, state, prompts, home.empty() ? "/" : home, *request).show();
}

}  // namespace shadowbox
