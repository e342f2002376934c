#pragma once

#include "tune/dials.hpp"
#include "tune/knobs/knobs.hpp"

namespace reelmath::tune {

struct Candidate {
  Design strips;
  Values values;
};

/// All that a search may change in one version of a machine: the dials of its reels, and the knobs of --vary.
class DesignSpace {
 public:
  /// The machine and its document outlive it. Throws InputError where nothing may change.
  DesignSpace(const Machine& machine, const Json& document, const Freedom& freedom,
              const std::vector<std::string>& vary);

  const Dials& dials() const { return dials_; }
  const std::vector<Knob>& knobs() const { return knobs_; }
  Candidate original() const { return {dials_.original(), original_values(knobs_)}; }

  /// Throws InputError for values that the format does not allow.
  Machine machine(const Candidate& design) const;
  Json document(const Candidate& design) const;

 private:
  const Machine& machine_;
  const Json& document_;
  std::vector<Knob> knobs_;
  Dials dials_;
};

}  // namespace reelmath::tune
