// What the page calls. page/program.js is the other side.

#include "app/platform/fonts.hpp"
#include "app/platform/web/browser_tab.hpp"
#include "core/platform/web/page.hpp"
#include "core/search/platform/web/worker_messages.hpp"

/// Makes the canvas's WebGL context the current one. imports.js defines it.
extern "C" void use_page_context();

namespace shadowbox {
namespace {

// page/input.js has these numbers.
static_assert(static_cast<int>(InputEvent::Type::key_down) == 0 &&
              static_cast<int>(InputEvent::Type::pointer) == 4 &&
              static_cast<int>(InputEvent::Type::focus_lost) == 8 &&
              static_cast<int>(InputEvent::Type::pad) == 11 && key::escape == 256 && key::end == 269 &&
              key::f1 == 290);

StoredFiles stored_files;
std::unique_ptr<BrowserTab> this_tab;

void take_message(std::string_view name, const std::string& text, std::string_view bytes, double number) {
  if (name == "restore") return stored_files.restore(text, bytes, number);
  if (name == "forget") return stored_files.forget(text);
  if (name == "put") return put_file(text, bytes);
  if (name == "store") return stored_files.store(text);
  if (name == "task") return take_worker_message(number, text, bytes);
  if (name == "start") {
    use_page_context();
    use_system_fonts();
    this_tab = std::make_unique<BrowserTab>(stored_files, text);
  } else if (name == "begin") {
    // The bytes are the autosave's folder, a line break, and the source.
    const std::size_t split = bytes.find('\n');
    this_tab->begin(text, std::string(bytes.substr(split + 1)), std::string(bytes.substr(0, split)),
                    number != 0 ? Mode::edit : Mode::debug);
  } else if (name == "link") {
    this_tab->follow_link(text);
  } else if (name == "arrive") {
    this_tab->take_arrivals(text);
  } else if (name == "paste") {
    this_tab->clipboard = text;
  } else if (name == "keep") {
    this_tab->keep_work();
  } else if (name == "report") {
    tell_page("report", this_tab->report());
  }
}

}  // namespace

extern "C" void program_receive(const char* name, const char* text, const char* bytes, std::size_t size,
                                double number) {
  take_message(name, text, {bytes, size}, number);
}

/// `bits` has Ctrl, Shift and Alt from the lowest. For a gamepad `which` has its buttons, in the order of
/// `Pad`.
extern "C" void program_input(int type, int which, int place, double x, double y, unsigned bits,
                              const char* text) {
  const auto has = [](unsigned all, unsigned bit) { return (all >> bit & 1U) != 0; };
  InputEvent event{.type = static_cast<InputEvent::Type>(type),
                   .point = {x, y},
                   .text = text,
                   .modifiers = {has(bits, 0), has(bits, 1), has(bits, 2)}};
  const auto buttons = static_cast<unsigned>(which);
  if (event.type == InputEvent::Type::pad) {
    event.pad = {{has(buttons, 0), has(buttons, 1), has(buttons, 2), has(buttons, 3), has(buttons, 4),
                  has(buttons, 5)},
                 has(buttons, 6),
                 has(buttons, 7)};
  } else if (event.type == InputEvent::Type::button_down || event.type == InputEvent::Type::button_up) {
    event.button = which;
  } else {
    event.key = which;
    event.place = place;
  }
  this_tab->push(std::move(event));
}

extern "C" double program_turn(int width, int height, double scale, bool is_damaged) {
  return this_tab->turn({width, height}, scale, is_damaged);
}

}  // namespace shadowbox
