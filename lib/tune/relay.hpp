#pragma once

#include "tune/assessor.hpp"
#include "tune/design_space.hpp"

namespace reelmath::tune {

class KnobFit;

/// One search of the whole design space, in which the knobs and the strips take turns.
///
/// The knobs go first, since they turn finely. The strips then answer for what is left, and their search sees each
/// design as the knobs would settle it. Where that is not enough, the strips finish alone, or the knobs go further.
class Relay {
 public:
  struct Orders {
    std::vector<Aim> aims;
    std::vector<std::string> names;  // of the aims as constraints; none if nobody will ask what binds
    std::uint64_t seed = 0;
    std::uint64_t patience = 0;
  };

  Relay(const DesignSpace& space, const Assessor& assessor, Orders orders, const RunControl& control)
      : space_(space), assessor_(assessor), orders_(std::move(orders)), control_(control) {}

  /// Moves `best`, which has those figures, and keeps it the best so far even if it throws Interrupted.
  /// Returns what binds, unless every aim is met.
  std::optional<std::string> run(Candidate& best, const Figures& figures);
  std::uint64_t designs_measured() const { return measured_; }

 private:
  using Adjustment = std::function<Figures(Figures)>;

  std::optional<std::string> move_strips(Candidate& design, const Figures& figures, const std::vector<Aim>& aims,
                                         const Adjustment& adjust);
  std::optional<std::string> move_strips_for(const KnobFit& fit, Candidate& design, const Figures& figures);

  const DesignSpace& space_;
  const Assessor& assessor_;
  Orders orders_;
  const RunControl& control_;
  std::uint64_t searches_ = 0;
  std::uint64_t measured_ = 0;
};

}  // namespace reelmath::tune
