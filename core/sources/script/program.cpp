#include "core/sources/script/program.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "assets/assets.hpp"
#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/words.hpp"
#include "core/sources/script/memory_code.hpp"
#include "core/sources/script/script_game.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_source = std::size_t{1} << 20U;
constexpr std::size_t most_sources = 200;

Result<std::string> source_text(const ScriptFile& file) {
  if (file.path.starts_with(builtin_prefix)) {
    const std::string_view text = asset("scripts/" + file.name);
    return text.empty() ? Error{"no script of this name is built in"} : Result{std::string(text)};
  }
  if (!file.stamp.exists)
    return Error{fmt::format("there is no such file in {}", fs::path(file.path).parent_path().string())};
  if (file.stamp.size > longest_source) return Error{"the file is over the limit of 1 MiB for a script"};
  auto bytes = read_file(file.path);
  if (bytes && bytes->starts_with("\x1bLua")) return Error{"found compiled Lua, expected its source"};
  return bytes ? decode_text(*std::move(bytes)) : bytes;
}

std::string without_comments(std::string_view text) {
  std::string code;
  for (std::size_t at = text.find("--"); at != std::string_view::npos; at = text.find("--")) {
    code += text.substr(0, at);
    text.remove_prefix(
        std::min(text.find(text.substr(at).starts_with("--[[") ? "]]" : "\n", at), text.size()));
  }
  return code += text;
}

/// Those that follow `require` in quotes.
std::vector<std::string_view> required_names(std::string_view code) {
  constexpr std::string_view word = "require";
  std::vector<std::string_view> names;
  for (std::size_t at = code.find(word); at != std::string_view::npos; at = code.find(word, at + 1)) {
    const std::size_t open = code.find_first_not_of(" \t(", at + word.size());
    if (open == std::string_view::npos || (code[open] != '"' && code[open] != '\'')) continue;
    const std::string_view rest = code.substr(open + 1, 200);
    names.push_back(rest.substr(0, rest.find(code[open])));
  }
  return names;
}

bool has_word(std::string_view code, std::string_view word) {
  const auto is_letter = [&](std::size_t at) {
    return at < code.size() && (code[at] == '_' || std::isalnum(static_cast<unsigned char>(code[at])) != 0);
  };
  for (std::size_t at = code.find(word); at != std::string_view::npos; at = code.find(word, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
  }
  return false;
}

}  // namespace

Program::Program(const std::string& path) {
  const bool is_builtin = path.starts_with(builtin_prefix);
  if (!is_builtin) folder_ = real_path(fs::path(path).parent_path());
  const Source& source = read(
      is_builtin ? path.substr(builtin_prefix.size()) + ".lua" : fs::path(path).filename().string(), path);
  main_ = source.file;
  if (source.failure) failure = {{main_->name}, source.failure->message};
  // A file that only some ticks require is still part of the script, to be watched and copied with it.
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    for (const std::string_view name : required_names(sources_[i].code)) static_cast<void>(module(name));
  }
}

const Program::Source& Program::read(const std::string& name, const std::string& path) const {
  for (const Source& known : sources_) {
    if (known.file->name == name) return known;
  }
  ScriptFile file{name, path, FileStamp::of(path)};
  auto text = source_text(file);
  if (text) file.text = *text;
  mentioned_.clear();
  std::string code = without_comments(file.text);
  return sources_.emplace_back(Source{std::make_shared<const ScriptFile>(std::move(file)),
                                      text ? std::nullopt : std::optional{text.error()}, std::move(code)});
}

Result<const ScriptFile*> Program::module(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  std::string stem(name.substr(name.starts_with("./") ? 2 : 0));
  std::ranges::replace(stem, '.', '/');
  const Error outside{
      fmt::format("require {}: only Lua files in the script's folder and below it can be loaded",
                  in_quotes(as_utf8(name)))};
  if (folder_.empty() || stem.empty() || stem.size() > 200 || stem[0] == '/' || !is_utf8(stem) ||
      stem.find_first_of(std::string_view("\\:\0", 3)) != std::string::npos ||
      stem.find("//") != std::string::npos)
    return outside;
  for (const std::string& file : {stem + ".lua", stem + "/init.lua"}) {
    if (sources_.size() > most_sources) return Error{"require: the script is over its limit of 200 files"};
    const fs::path path = real_path(folder_ / file);
    if (std::mismatch(folder_.begin(), folder_.end(), path.begin(), path.end()).first != folder_.end())
      return outside;
    const Source& source = read(file, path.string());
    if (!source.failure) return source.file.get();
    if (source.file->stamp.exists) return Error{fmt::format("{}: {}", file, source.failure->message)};
  }
  return Error{
      fmt::format("require {}: there is no {}.lua beside the script", in_quotes(name), printable(stem))};
}

std::unique_ptr<Simulation> Program::simulate(std::shared_ptr<const World> world) const {
  return script_game(shared_from_this(), std::move(world));
}

std::vector<std::shared_ptr<const ScriptFile>> Program::files() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<const ScriptFile>> all;
  for (const Source& source : sources_) all.push_back(source.file);
  return all;
}

bool Program::mentions(std::string_view word) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = mentioned_.find(word); known != mentioned_.end()) return known->second;
  return mentioned_[std::string(word)] =
             std::ranges::any_of(sources_, [&](const Source& source) { return has_word(source.code, word); });
}

ScriptError Program::located(ScriptError error) const {
  const std::string_view name = error.where.file;
  for (const auto& file : files()) {
    if (name.starts_with("...") ? file->name.ends_with(name.substr(3)) : file->name == name)
      return {{file->name, error.where.line}, error.cause};
  }
  return {{main_->name}, printable(error.text())};
}

std::uint64_t Program::keep_code(std::string code) const {
  std::uint64_t hash = hash_text(code);
  const std::lock_guard lock(mutex_);
  while (codes_.contains(hash) && codes_[hash] != code) ++hash;
  codes_.try_emplace(hash, std::move(code));
  return hash;
}

std::string_view Program::kept_code(std::uint64_t hash) const {
  const std::lock_guard lock(mutex_);
  return codes_.at(hash);
}

const std::string* Program::pooled(std::string_view text) const {
  constexpr std::size_t most_texts = 20'000;
  const std::lock_guard lock(mutex_);
  if (const auto known = texts_.find(text); known != texts_.end()) return &*known;
  return &*texts_.emplace(texts_.size() < most_texts ? text : "(too many different messages to keep)").first;
}

const Corners* Program::corners(const Shape& polygon) const {
  std::vector<std::pair<std::int32_t, std::int32_t>> points;
  for (const Vec2 point : polygon.points()) points.emplace_back(point.x, point.y);
  const std::lock_guard lock(mutex_);
  return &corners_.try_emplace(std::move(points), corners_of(polygon)).first->second;
}

}  // namespace shadowbox
