#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "kernel/bytecode/bytecode.hpp"
#include "kernel/features/factors.hpp"
#include "kernel/features/reel_tables.hpp"
#include "kernel/features/resets.hpp"
#include "kernel/lanes/lane_chance.hpp"

namespace reelmath {

/// How a prize is paid.
struct PrizeTerms {
  const Prize* prize = nullptr;
  std::int64_t ticks = 0;  // of a certain pay
  /// For a win that only adds to the spin's: its ticks for each part of `kFactor`. Else -1.
  std::int64_t simple_ticks = -1;
  DrawTable pays;
  bool is_drawn = false;
  bool is_fixed = false;
  bool is_scatter = false;
  bool is_late = false;  // no tumble multiplies it
  bool awards = false;
  const Payout* payout = nullptr;  // where the game counts its wins
  PrizeId id;
  int order = 0;  // among the wins of one board, as the plain evaluator lists them
  int name = 0;   // as on_win reads it
};

/// A rule, from one side where it has two.
struct RuleTable {
  RuleId id;
  const Rule* rule = nullptr;
  bytecode::Selector natural;
  bytecode::Selector matching;  // with the wilds that stand for it
  std::vector<const PrizeTerms*> by_count;
  int least_count = 0;
  bool from_right = false;
  bool is_second = false;  // the side of "both" that is paid beside the first
  bool is_plain = false;   // a run from an edge, or a count of all cells
  Bitboard needed_reels;   // on each of which its shortest win has a match
  std::vector<std::pair<bytecode::Selector, bytecode::Selector>> pattern;  // natural and matching, by reel
};

/// Up to 64 lines.
struct LineGroup {
  alignas(64) std::array<std::array<std::uint8_t, 64>, kPackedSide> rows{};  // by reel and line
  int first = 0;
  std::uint64_t all = 0;
  std::vector<Bitboard> cells;
};

/// Tells which of eight line rules may win on a line, from its symbols on three reels.
struct RuleSieve {
  static constexpr int kReels = 3;
  static constexpr int kRules = 8;
  static constexpr std::size_t kMost = 8;  // in one mode

  /// A bit for each rule, by the low four bits of the symbol.
  alignas(16) std::array<std::array<std::uint8_t, 16>, kReels> rules{};
  std::array<int, kReels> reels{};
};

/// What tells whether each of up to eight rules may win.
struct EightRules {
  SymbolTable bits;  // by symbol: a bit for each rule that it matches
  alignas(64)
      std::array<std::uint64_t, 8> needs{};  // of a scatter, its least count; of ways, the cells of its needed reels
};

/// The rules of one kind.
struct RuleList {
  std::vector<RuleTable> rules;
  std::vector<EightRules> eights;
};

struct ValueTable {
  DrawTable draw;
  std::vector<std::int64_t> scaled;  // by option
};

struct ExpansionTable {
  bytecode::Selector sources;
  bytecode::Selector except;
  Bitboard on_reels;
  std::array<Bitboard, kPackedCells> targets{};
};

/// One mode, laid out for the feature kernel. The game must outlive it.
struct ModeTables {
  /// It completes the terms of its own prizes.
  ModeTables(const Game& game, ModeId mode_id, std::vector<PrizeTerms>& terms, const bytecode::Program& program);

  /// Why the kernel cannot take the mode, or nothing.
  static std::string obstacle(const Game& game, ModeId id);

  ModeId id;
  const Mode& mode;
  Effects effects;
  int reels = 0;
  int rows = 0;
  Bitboard window;  // the largest
  ReelTables strips;
  WholeFactors factors;
  Resets resets;
  std::vector<ExpansionTable> expansions;
  std::vector<ValueTable> values;  // by symbol
  std::vector<const Wild*> wilds;  // by symbol

  bytecode::Selector valued;  // none where nothing in the game reads values
  bytecode::Selector copied;
  bytecode::Selector multiplying;
  std::vector<bytecode::Selector> boosted;
  bool has_values = false;
  bool keeps_values = false;  // its own, logic's, or those of cells that it is handed
  bool has_multiplying_wilds = false;
  bool has_early_boosts = false;
  bool has_late_boosts = false;
  bool counts_payouts = false;
  bool holds_cells = false;
  bool deals_on_landing = false;  // copies or replacements
  bool has_one_board = false;     // in each spin
  bool reads_spin_win = false;
  bool judges_wins = false;  // by on_win

  std::vector<LineGroup> line_groups;
  std::vector<RuleTable> line_rules;  // by filter and bit; some are blank
  std::vector<RuleSieve> line_sieves;
  RuleList ways_rules;
  RuleList cluster_rules;
  int smallest_cluster = kPackedCells;    // in cells
  std::array<RuleList, 3> scatter_rules;  // by Timing
};

/// By PrizeId.
std::vector<PrizeTerms> prize_terms(const Game& game);

Bitboard packed(const CellSet& cells);

}  // namespace reelmath
