#pragma once

#include <algorithm>
#include <random>

#include "formats/json/json.hpp"
#include "tune/strip_habits.hpp"

namespace reelmath::tune {

/// The standard fixes this generator's output, and so a seed's result on every system.
using Random = std::mt19937_64;

/// What the user lets a search change.
struct Freedom {
  struct Bound {
    SymbolId symbol;
    std::int64_t least = 1;
    std::int64_t most = 0;
  };
  std::vector<Reel> locked_reels;
  std::vector<ModeId> locked_modes;
  SymbolSet locked_symbols;
  std::vector<Bound> bounds;  // on each strip that has the symbol
  bool locks_all = false;
  bool free_lengths = false;
  bool free_layout = false;  // of stacks and spacing
};

/// Takes `amount` from one symbol's count or weight and gives it to another. Either may be missing.
struct Move {
  std::size_t dial = 0;
  std::optional<SymbolId> from;
  std::optional<SymbolId> to;
  std::int64_t amount = 1;
};

/// A strip for each dial. For reel-set weights, the "symbols" number the sets.
using Design = std::vector<Strip>;

std::map<SymbolId, std::int64_t> counts_of(const Strip& strip);

/// The parts of a machine that can be tuned, and the rules for changing them. Modes that inherit their reels share
/// dials, and so do odds reels that are alike, unless the mode pays on lines or ways.
class Dials {
 public:
  /// `document` is the machine's file with its variant applied. Throws InputError for contradictory locks.
  Dials(Machine machine, Json document, Freedom freedom);

  const Design& original() const { return original_; }
  /// Whether the locks and bounds leave any move.
  bool can_turn() const;
  /// Whether some dial turns in steps as small as one likes, as odds do.
  bool has_fine_steps() const { return !std::ranges::all_of(dials_, &Dial::is_strip); }
  /// The design with every count brought within its bounds. Throws InputError where that cannot be done.
  Design within_bounds(Design design, Random& random) const;

  /// Every move of the kinds that are allowed, whether or not it has an obstacle.
  std::vector<Move> moves(const Design& design) const;
  /// The lock or bound that forbids the move.
  std::optional<std::string> obstacle(const Design& design, const Move& move) const;
  /// Makes the move at a place that keeps the strip's habits. Returns false, with no change, if none is found.
  bool make(const Move& move, Design& design, Random& random) const;
  /// A move that only shows what a symbol is worth, made regardless of the rules.
  Move probe(std::size_t dial, SymbolId symbol, Design& design, Random& random) const;

  /// Gives the design to the machine, or to one that differs from it in other things than reels.
  Machine machine(const Design& design, Machine base) const {
    return with_changed_dials(design, design, std::move(base));
  }
  /// The original, with its weights in the design's units, for comparing the two.
  Machine machine_before(const Design& design) const { return with_changed_dials(design, original_, machine_); }
  /// Sets the reels that the design changes in the document, or in one that differs from it in other things.
  void write(const Design& design, Json& document) const;

 private:
  struct Dial {
    enum class Kind { kStops, kWeightedStops, kOdds, kSetWeights };
    Kind kind = Kind::kStops;
    ModeId owner;
    std::size_t set = 0;
    std::vector<Reel> reels;
    StripHabits habits;
    std::uint64_t fineness = 1;  // how many units make one of the file's weights

    bool is_strip() const { return kind == Kind::kStops || kind == Kind::kWeightedStops; }
  };
  const Json& text_of(ModeId mode) const;
  ModeId owner_of(ModeId mode) const;
  void add_dials_of(ModeId owner);
  void add_dial(Dial dial, Strip strip);
  void check_bound(const Freedom::Bound& bound) const;
  Machine with_changed_dials(const Design& design, const Design& strips, Machine machine) const;
  std::string place(ModeId mode, Reel reel) const;
  Json reel_json(const Dial& dial, const Strip& strip) const;

  Machine machine_;
  Json document_;
  Freedom freedom_;
  Indexed<ModeId, ModeId> owners_;  // the mode whose text gives each mode's reels
  std::vector<Dial> dials_;
  Design original_;
};

}  // namespace reelmath::tune
