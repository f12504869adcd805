// A search's answers as bytes, for their way back from a `BackgroundTask`. Each type's members are named by a
// structured binding, so one that is added and left out here does not compile.
#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "core/search/hunt/hunt.hpp"
#include "core/search/parameter_sweep.hpp"
#include "core/search/reach.hpp"
#include "core/search/verdicts.hpp"

namespace shadowbox {

template <class Value>
std::string pack(const Value& value) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(value);
  return std::move(stream).str();
}

template <class Value>
Value unpack(std::string bytes) {
  std::istringstream stream(std::move(bytes));
  Value value;
  cereal::BinaryInputArchive{stream}(value);
  return value;
}

template <class Archive>
void serialize(Archive& archive, Vec2& value) {
  auto& [x, y] = value;
  archive(x, y);
}

template <class Archive>
void serialize(Archive& archive, Point& value) {
  auto& [x, y] = value;
  archive(x, y);
}

template <class Archive>
void serialize(Archive& archive, Rect& value) {
  auto& [min, max] = value;
  archive(min, max);
}

template <class Archive>
void serialize(Archive& archive, Keys& value) {
  archive(cereal::binary_data(&value, sizeof value));
}

template <class Archive>
void serialize(Archive& archive, Progress& value) {
  auto& [method, states, depth, spent, hint, remembered] = value;
  archive(method, states, depth, spent, hint, remembered);
}

template <class Archive>
void serialize(Archive& archive, Example& value) {
  auto& [kind, keys, shortest] = value;
  archive(kind, keys, shortest);
}

template <class Archive>
void serialize(Archive& archive, DeadEnd& value) {
  auto& [keys, last_chance, shortest] = value;
  archive(keys, last_chance, shortest);
}

template <class Archive>
void serialize(Archive& archive, Reason& value) {
  auto& [text, from, to] = value;
  archive(text, from, to);
}

template <class Archive>
void serialize(Archive& archive, Trap& value) {
  auto& [position, keys, is_proved, last_outside, reason] = value;
  archive(position, keys, is_proved, last_outside, reason);
}

template <class Archive>
void serialize(Archive& archive, Findings& value) {
  auto& [ending, states, depth, positions, faults, allowed, win, random_ticks, dead_end, reached, pickup_keys,
         has_no_win, has_no_dead_end, reaches_no_more, why_no_win, goals_ruled_out, ruled_out, traps, cause,
         caches] = value;
  archive(ending, states, depth, positions, faults, allowed, win, random_ticks, dead_end, reached,
          pickup_keys, has_no_win, has_no_dead_end, reaches_no_more, why_no_win, goals_ruled_out, ruled_out,
          traps, cause, caches);
}

template <class Archive>
void serialize(Archive& archive, BriefAnswer& value) {
  auto& [text, is_good] = value;
  archive(text, is_good);
}

template <class Archive>
void serialize(Archive& archive, Variation& value) {
  auto& [key, values] = value;
  archive(key, values);
}

template <class Archive>
void serialize(Archive& archive, SweepCell& value) {
  auto& [soundness, example, states, depth, cause, dead_end, caches] = value;
  archive(soundness, example, states, depth, cause, dead_end, caches);
}

template <class Archive>
void serialize(Archive& archive, ParameterSweep& value) {
  auto& [solves, variations, cells, required, guessed] = value;
  archive(solves, variations, cells, required, guessed);
}

template <class Archive>
void serialize(Archive& archive, HuntReport::Fault& value) {
  auto& [example, text] = value;
  archive(example, text);
}

template <class Archive>
void serialize(Archive& archive, HuntReport::Place& value) {
  auto& [area, is_stuck] = value;
  archive(area, is_stuck);
}

template <class Archive>
void serialize(Archive& archive, HuntReport& value) {
  auto& [faults, win, places, traps, taken, untaken, unclean_start, ticks, cells, processes, seconds,
         ending] = value;
  archive(faults, win, places, traps, taken, untaken, unclean_start, ticks, cells, processes, seconds,
          ending);
}

template <class Archive>
void serialize(Archive& archive, BodyReach& value) {
  auto& [body, cell, cells, marks, is_proved] = value;
  std::size_t count = marks.size();
  archive(body, cell, cells, is_proved, count);
  marks.resize(count);
  archive(cereal::binary_data(marks.data(), count * sizeof(BodyReach::Mark)));
}

}  // namespace shadowbox
