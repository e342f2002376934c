#include "tune/design_space.hpp"

#include "formats/machine_reader.hpp"
#include "formats/machine_writer.hpp"
#include "support/errors.hpp"

namespace reelmath::tune {

DesignSpace::DesignSpace(const Machine& machine, const Json& document, const Freedom& freedom,
                         const std::vector<std::string>& vary)
    : machine_(machine), document_(document), knobs_(find_knobs(document, vary)), dials_(machine, document, freedom) {
  if (!knobs_.empty() || dials_.can_turn()) return;
  if (std::ranges::all_of(machine.modes, [](const Mode& mode) { return mode.rows.empty(); }))
    throw InputError("tune changes reels, and this machine has none; --vary names other things that may change");
  throw InputError("the locks and bounds leave nothing that can be changed" +
                   std::string(freedom.free_lengths ? "" : " while the strips keep their lengths"));
}

Machine DesignSpace::machine(const Candidate& design) const {
  if (design.values == original_values(knobs_)) return dials_.machine(design.strips, machine_);
  Machine changed = read_machine(tidy_machine_text(with_values(document_, knobs_, design.values)), "the tuned machine");
  changed.overrides = machine_.overrides;
  return dials_.machine(design.strips, std::move(changed));
}

Json DesignSpace::document(const Candidate& design) const {
  Json document = with_values(document_, knobs_, design.values);
  dials_.write(design.strips, document);
  return document;
}

}  // namespace reelmath::tune
