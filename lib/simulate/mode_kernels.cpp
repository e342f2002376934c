#include "simulate/mode_kernels.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "machine/logic_facts.hpp"
#include "machine/prizes.hpp"
#include "simulate/streams.hpp"

namespace reelmath {
namespace {

std::vector<ModeId> reachable_modes(const Game& game) {
  std::vector<ModeId> modes;
  for (const ModeId mode : game.modes().ids()) {
    if (game.can_reach(mode)) modes.push_back(mode);
  }
  return modes;
}

/// Whether each round has just one spin of the first mode.
bool starts_with_lone_spin(const Game& game) {
  const auto [first, spins] = game.start();
  const Indexed<ModeId, std::set<ModeId>> awarded = awarded_modes(game.machine(), game.prizes());
  const Mode& mode = game.mode(first);
  return spins == 1 && !mode.reset_spins && !mode.hooks.uses().has(logic::Use::kWritesSpinsLeft) &&
         std::ranges::none_of(reachable_modes(game),
                              [&, own = first](ModeId from) { return awarded[from].contains(own); });
}

/// The first spins of a session can be played ahead if they leave its variables alone, or if only one hook has them,
/// which runs once in each.
bool can_start_ahead_of_session(const Game& game) {
  const auto shares = [&](const logic::Script& script) { return shares_session(game, script); };
  const Mode& first = game.mode(game.start().mode);
  const logic::Script* const hook = std::ranges::find_if(first.hooks, shares);
  if (hook == first.hooks.end()) return true;
  std::ptrdiff_t sharing = 0;
  for (const ModeId mode : reachable_modes(game)) sharing += std::ranges::count_if(game.mode(mode).hooks, shares);
  const auto fits_register = [](const logic::Variable& variable) {
    return variable.lasts != logic::Lifetime::kSession || variable.type.kind() < logic::Kind::kGrid;
  };
  const bool has_one_board = !first.tumble && !first.hooks.uses().has(logic::Use::kRepeatsBoard);
  const bool is_of_board = hook->hook == logic::Hook::kBoard || hook->hook == logic::Hook::kPaid;
  return sharing == 1 && hook->hook != logic::Hook::kWin && (has_one_board || !is_of_board) &&
         std::ranges::all_of(game.declarations().variables, fits_register);
}

/// Hooks share their variables, and keyed spins their order of play. So the feature kernel takes all those modes, or
/// none.
std::map<ModeId, std::string> obstacles(const Game& game, const std::vector<ModeId>& modes) {
  const auto is_bound = [&, keyed = has_keyed_spins(game)](ModeId mode) {
    return keyed || !game.mode(mode).hooks.empty();
  };
  std::map<ModeId, std::string> reasons;
  std::string shared;
  for (const ModeId mode : modes) {
    const std::string& reason = reasons[mode] = ModeTables::obstacle(game, mode);
    if (!reason.empty() && is_bound(mode) && shared.empty())
      shared = fmt::format("it is played together with mode \"{}\"", game.mode(mode).name);
  }
  for (auto& [mode, reason] : reasons) {
    if (reason.empty() && is_bound(mode)) reason = shared;
  }
  return reasons;
}

std::unique_ptr<FeatureKernel> feature_kernel(const Game& game, const std::vector<ModeId>& modes, const LaneOps& ops) {
  try {
    return modes.empty() ? nullptr : std::make_unique<FeatureKernel>(game, modes, ops);
  } catch (const InputError&) {
    return nullptr;  // The tables hold every win, and the plain evaluator refuses only one that comes up.
  }
}

}  // namespace

ModeKernels build_kernels(const Game& game, const LaneOps& ops, const RunControl& control) {
  ModeKernels kernels{Indexed<ModeId, std::unique_ptr<SpinKernel>>(game.modes().size())};
  const bool keyed = has_keyed_spins(game);
  const ModeId first = game.start().mode;
  const bool is_lone = starts_with_lone_spin(game);
  const bool starts_ahead = keyed ? numbers_first_spins(game) : is_lone && can_start_ahead_of_session(game);
  std::vector<ModeId> others;
  for (const ModeId mode : reachable_modes(game)) {
    if (!keyed || (mode == first && starts_ahead)) kernels.spins[mode] = SpinKernel::build(game, mode, ops);
    if (!kernels.spins[mode] || (keyed && !is_lone)) others.push_back(mode);
  }
  const std::map<ModeId, std::string> reasons = obstacles(game, others);
  std::erase_if(others, [&](ModeId mode) { return !reasons.at(mode).empty(); });
  kernels.features = feature_kernel(game, others, ops);
  if (starts_ahead && kernels.plays_features(first)) kernels.start = ModeKernels::Start::kSpinsOnBitboards;
  if (starts_ahead && kernels.spins[first]) kernels.start = ModeKernels::Start::kSpinsInLanes;
  for (const auto& [mode, reason] : reasons) {
    if (kernels.plays_features(mode)) continue;
    control.note(fmt::format("mode \"{}\" runs on the plain evaluator: {}", game.mode(mode).name,
                             reason.empty() ? "its wins or its logic may be too large for a kernel" : reason));
  }
  return kernels;
}

}  // namespace reelmath
