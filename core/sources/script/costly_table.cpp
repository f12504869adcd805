#include "core/sources/script/costly_table.hpp"

#include <fmt/format.h>
#include <map>
#include <unordered_set>

#include "core/sources/script/memory_code.hpp"

namespace shadowbox {
namespace {

/// The variable that a section belongs to: "world" for "world.rows[3]". Empty if it is not one that could be
/// a cache.
std::string_view variable_of(const MemorySection& section) {
  if (section.bytes[0] != static_cast<char>(MemoryMark::fields) || section.name == "memory" ||
      section.name == "game")
    return "";
  const std::size_t start = section.name.starts_with("memory.") ? 7 : 0;
  return section.name.substr(0, section.name.find_first_of(".[", start));
}

}  // namespace

std::string costly_table(ScriptState state, const FoundStates& states) {
  constexpr std::size_t most_sampled_bytes = 8'000'000;
  constexpr std::size_t most_samples = 4000;
  constexpr std::size_t large_state = 4000;
  struct Share {
    std::size_t bytes = 0;
    /// By sample: its part of that state's hash.
    std::map<std::size_t, std::uint64_t> hashes;
  };
  std::map<std::string, Share> shares;
  std::vector<std::uint64_t> hashes;
  for (std::size_t bytes = 0;
       hashes.size() < std::min(states.count, most_samples) && bytes < most_sampled_bytes;) {
    state.read_key(states.key(states.count - 1 - hashes.size()));
    const std::string memory = state.memory;
    state.memory.resize(std::min(memory.size(), memory_header));
    std::string rest;
    state.write_key(rest);
    std::uint64_t hash = hash_text(rest);
    for (const MemorySection& section : contents_of(memory).sections) {
      const std::uint64_t part = hash_text(section.bytes);
      hash += part;
      if (variable_of(section).empty()) continue;
      Share& share = shares[std::string(variable_of(section))];
      share.bytes += section.bytes.size();
      share.hashes[hashes.size()] += part;
    }
    hashes.push_back(hash);
    bytes += memory.size();
  }

  const auto advice = [](const std::string& name, std::string_view fault) {
    return fmt::format(
        "{0} {1}. If it never changes a result, as a collision library's world does not, call "
        "game.cache({0}) in start",
        name, fault);
  };
  for (const auto& [name, share] : shares) {
    if (share.hashes.size() < hashes.size() / 2) continue;
    std::unordered_set<std::uint64_t> without;
    for (const auto& [sample, part] : share.hashes) without.insert(hashes[sample] - part);
    if (share.hashes.size() >= 3 * without.size())
      return advice(
          name, fmt::format("makes at least {} times as many states", share.hashes.size() / without.size()));
  }
  for (const auto& [name, share] : shares) {
    if (share.bytes > large_state * hashes.size())
      return advice(name, fmt::format("adds {} kB to each state", share.bytes / hashes.size() / 1000));
  }
  return "";
}

}  // namespace shadowbox
