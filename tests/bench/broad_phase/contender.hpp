#pragma once

#include <shadowbox/broad_phase.hpp>

#include <map>
#include <memory>
#include <string>

#include "tests/bench/broad_phase/workload.hpp"

namespace shadowbox {

/// One library's way to find a frame's pairs. It is made from the workload's first frame, which is not timed.
class Contender {
 public:
  virtual ~Contender() = default;
  /// The exact pairs, in any order, and the two boxes of a moving pair either way round.
  virtual const BoxPairs& find_pairs(const Workload& workload) = 0;
};

using MakeContender = std::unique_ptr<Contender> (*)(const Workload&);

/// By name. The peers enter themselves, so the benchmark builds with or without them.
inline std::map<std::string, MakeContender>& contenders() {
  static std::map<std::string, MakeContender> entered;
  return entered;
}

template <class T>
bool enter(const char* name) {
  const MakeContender make = [](const Workload& workload) -> std::unique_ptr<Contender> {
    return std::make_unique<T>(workload);
  };
  return contenders().emplace(name, make).second;
}

}  // namespace shadowbox
