#pragma once

#include <nlohmann/json.hpp>
#include <string>

/// Machines small enough to work out by hand.
namespace reelmath::testing {

/// 64 combinations: one of red sevens, and 27 − 1 = 26 of any sevens. The RTP is 46/64 at one coin and 102/128 at two,
/// the hit frequency 27/64, and the variance 426/64 − (46/64)², so the standard deviation is 2.477831.
constexpr const char* kSevens = R"({
  "format": 1, "name": "Sevens", "max_coins": 2,
  "symbols": {"R": {"tags": ["seven"], "color": "red"}, "B": {"tags": ["seven"]}, "X": {}},
  "reels": [["R", "B", "B", "X"], ["R", "B", "B", "X"], ["R", ["B", 2], "X"]],
  "pays": [{"name": "Red sevens", "pattern": ["R", "R", "R"], "pay": [20, 50]},
           {"name": "Any sevens", "pattern": ["seven", "seven", "seven"], "pay": 1}],
  "variants": {"tight": {"reels": [["R", "B", "B", "X", "X"], ["R", "B", "B", "X"], ["R", ["B", 2], "X"]]}}
})";

/// 16 combinations. Each line wins in 1 and the scatter in 4, one of them shared, so the hit frequency is 5/16.
/// The paid spin returns 1/2. A round has (1/4) / (1 − 1/4) = 1/3 free spins, each returning 1, so the RTP is 5/6.
/// The mean square of a round is 4, so the standard deviation is 1.818119.
constexpr const char* kFreeSpins = R"({
  "format": 1, "name": "Free spins", "symbols": {"A": {}, "S": {}, "X": {}}, "rows": 2,
  "reels": [["A", "S", "X", "X"], ["A", "S", "X", "X"]], "lines": [[0, 0], [1, 1]],
  "pays": [{"name": "Ace", "line": "A", "pay": {"2": 4}},
           {"name": "Star", "scatter": "S", "pay": {"2": 1}, "award": {"2": {"mode": "free", "spins": 1}}}],
  "modes": {"free": {"multiplier": 2}}
})";

/// The machine with a JSON Merge Patch applied.
inline std::string patched(const std::string& machine, const std::string& patch) {
  nlohmann::ordered_json json = nlohmann::ordered_json::parse(machine);
  json.merge_patch(nlohmann::ordered_json::parse(patch));
  return json.dump();
}

}  // namespace reelmath::testing
