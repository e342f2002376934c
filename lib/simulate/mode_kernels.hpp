#pragma once

#include <memory>

#include "kernel/features/feature_kernel.hpp"
#include "kernel/spin_kernel.hpp"
#include "support/run_control.hpp"

namespace reelmath {

/// What plays each mode of a game. One that neither kernel takes is left to the plain evaluator.
struct ModeKernels {
  /// How a block's rounds begin.
  enum class Start {
    kSpinsInLanes,      // round i is spin i of the first mode, on its spin kernel
    kSpinsOnBitboards,  // the same on the feature kernel
    kFeatures,          // each round begins as any feature does
  };

  Indexed<ModeId, std::unique_ptr<SpinKernel>> spins;
  std::unique_ptr<FeatureKernel> features;  // null if it takes no mode
  Start start = Start::kFeatures;

  bool plays_features(ModeId mode) const { return features && features->takes(mode); }
};

/// For the modes that a round can reach. Notes each that gets none.
ModeKernels build_kernels(const Game& game, const LaneOps& ops, const RunControl& control);

}  // namespace reelmath
