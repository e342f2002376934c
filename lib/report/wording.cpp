#include "report/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "support/text.hpp"

namespace reelmath::report {

std::string describe_settings(const Settings& settings, const std::optional<std::string>& variant) {
  std::vector<std::string> parts;
  if (variant) parts.push_back("variant " + *variant);
  if (settings.bet) parts.push_back("bet " + *settings.bet);
  if (settings.lines > 0) parts.push_back(counted(*settings.lines, "line"));
  parts.push_back(counted(settings.coins, "coin"));
  for (const std::string& word : settings.choose) parts.push_back("choose " + word);
  for (const std::string& change : settings.set) parts.push_back("set " + change);
  return joined(parts);
}

std::string describe_method(const Result& result) {
  if (!result.sampling) return "exact";
  const bool is_in_part = result.base_hit_frequency.is_solved || result.modes.front().rtp.is_solved;
  const std::optional<std::uint64_t>& players = result.sampling->players;
  return fmt::format("simulated{}: {}{}, seed {}",
                     result.sampling->partial ? ", partial"
                     : is_in_part             ? " in part"
                                              : "",
                     counted(result.sampling->rounds, "round"), players ? " by " + counted(*players, "player") : "",
                     result.sampling->seed);
}

std::string describe_rare_win(const Result& result) {
  if (!result.sampling || !result.sampling->rare_win) return "";
  const auto& [name, credits] = *result.sampling->rare_win;
  return fmt::format(
      "The RTP's interval reaches higher for a win that these rounds saw too rarely: {}, worth about {} credits.", name,
      amount(roughly(credits)).text);
}

std::string describe_credits(Fraction credits) {
  return with_separators(credits.to_string()) + (credits == 1 ? " credit" : " credits");
}

std::string describe_grant(const Machine& machine, Grant grant) {
  return counted(grant.spins, "spin") + " in " + machine.modes[grant.mode].name;
}

std::string describe_award(const Machine& machine, const Award& award) {
  std::map<ModeId, std::vector<int>> spins;
  for (const Grant& grant : award.values) spins[grant.mode].push_back(grant.spins);
  std::vector<std::string> parts;
  for (const auto& [mode, counts] : spins) {
    const auto [least, most] = std::ranges::minmax(counts);
    parts.push_back((least < most ? fmt::format("{} to ", least) : "") + describe_grant(machine, {mode, most}));
  }
  return joined(parts, " or ");
}

std::string describe_value(const Value& value) {
  if (!value.range.empty()) return value.text + " (" + value.range + ")";
  return value.margin ? value.text + " " + margin_of(value).text : value.text;
}

std::string describe_reels(const Mode& mode, const ReelSet& set) {
  return set.name.empty() ? mode.name : mode.name + ", reel set " + set.name;
}

std::vector<std::string> with_reel_headings(std::vector<std::string> header, int reels) {
  for (int reel = 1; reel <= reels; ++reel) header.push_back(fmt::format("Reel {}", reel));
  return header;
}

}  // namespace reelmath::report
