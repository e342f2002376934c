#pragma once

#include <array>
#include <vector>

#include "machine/game.hpp"
#include "machine/policy.hpp"

/// The hooks of a game, and its keys with memory, as instructions on registers. A register holds a number times
/// `Program::scale`, which makes it whole, or a symbol's index, or the bits of a Bitboard. Lists and grids have
/// registers of their own, written L and G below.
namespace reelmath::bytecode {

enum class Code : std::uint8_t {
  kEnd,
  // out = a OP b
  kMove,
  kAdd,
  kSubtract,
  kTimes,      // of the registers as they stand
  kCalculate,  // extra: any logic::Op of arithmetic
  kMin,
  kMax,
  kUnion,
  kIntersection,
  kDifference,
  // To the instruction `extra`
  kJump,
  kJumpIfZero,
  kJumpUnlessZero,
  kJumpIfEqual,
  kJumpUnlessEqual,
  kJumpIfLess,
  kJumpUnlessLess,
  kNextCell,  // out = the first of a, which loses it; jumps if there was one
  kNextItem,  // out = La[b], and b grows; jumps if there was one
  kNextList,  // the same into Lout
  kSpend,     // extra: at least the steps that the plain interpreter takes
  // Cells
  kCount,
  kReelOf,
  kRowOf,
  kReel,
  kRow,
  kCell,
  kWholeReels,
  kShift,  // extra: the register of the distance down
  kNeighbours,
  kShowing,        // extra: a selector
  kShowingSymbol,  // a
  kRequireShown,   // the cell a
  // The grid `extra`
  kReadCell,
  kSummarize,  // b: logic::Op
  kWriteCells,
  kChangeCells,  // out: logic::Op
  kSymbolAt,
  kWriteSymbol,
  // Lists
  kSpendOnList,
  kShowingList,  // La
  kItem,         // out = La[b]
  kInnerList,    // Lout = La[b]
  kEntryIndex,   // out = the index of the symbol b in the object La
  kViewList,
  kSetItem,   // Lout[b] = a
  kCopyList,  // extra: whether the length must stay
  kLength,
  kSummarizeList,  // extra: logic::Op
  kIsAmong,
  // Checks, as `out = a` where they pass
  kUnscale,
  kNotNegative,
  kAtMost,  // from 0 to `extra`

  // The game
  kAmount,  // of the ticks a

  // Chance and choice
  kDrawIndex,     // of the draw La
  kDrawWeighted,  // an index of La, by the weights Lb
  kDrawBetween,
  kChance,
  kPick,
  kSample,
  kChoose,  // extra: the ChoiceId
  kAdvise,  // extra: an index of `Program::advised`

  // Actions
  kWouldPay,
  kPay,    // extra: the PrizeId
  kTrack,  // extra: the TrackId
  kNudge,
  kBeginAward,  // extra: the ModeId
  kHandCells,
  kHandVariable,  // extra: the VariableId
  kEndAward,      // extra: whether it adds to the running feature
};

constexpr Code kFirstOnLists = Code::kSpendOnList;
constexpr Code kFirstDraw = Code::kDrawIndex;
constexpr Code kFirstAction = Code::kWouldPay;

using Register = std::int32_t;

struct Instruction {
  Code code = Code::kEnd;
  Register out = 0;
  Register a = 0;
  Register b = 0;
  std::int32_t extra = 0;
};

/// The first grids.
constexpr int kValues = 0;
constexpr int kCopies = 1;

/// The first registers, which are the kernel's own state. Its counts are not scaled, and its wins are in ticks.
enum Kept : Register {
  // Of the round
  kRound,
  kSpinsInRound,  // that have ended
  kSteps,         // at least those of the plain interpreter, in the modes that count them

  // Of the feature
  kWin,         // since the feature took its seat
  kFeatureWin,  // before that, as is the next
  kRoundWin,
  kPayouts,  // in place of `kWin`, in a game that counts them
  kSpinsLeft,
  kSpinsPlayed,
  kMeter,  // in parts of `meter_parts`
  kHeld,

  // Of the spin
  kSpinKey,  // or its number, where it has none
  kSlot,     // among the landings
  kDraws,    // that logic has made
  kStepLimit,
  kReelSet,
  kWindow,
  kHeldBefore,
  kWinBefore,
  kMultiplier,
  kDrawnFactor,  // see `WholeFactors`
  kTumbles,
  kOwnSpins,  // that its rules have awarded to its own feature

  // Of the board
  kValued,   // the cells whose value is not 0
  kUndrawn,  // cells as they landed, whose values, if they have any, no one has asked for yet
  kCopied,   // the cells with more than one copy
  kTumbleFactor,
  kBoardFactor,
  kFactor,
  kHasWon,
  kWon,
  kBoardWin,
  kLeaving,
  kAgain,

  // Of the win
  kWinCells,
  kWinCount,
  kWinName,
  kWinMultiplier,

  kScratch,
  kFirstFree,
};

/// Every number that the meter can show is a whole number of so many parts of 1.
std::int64_t meter_parts(const Meter& meter);

/// Some symbols, as vector code looks them up: symbol s is bit s / 16 of byte s % 16.
struct Selector {
  Selector() = default;
  explicit Selector(SymbolId symbol) { add(symbol); }
  explicit Selector(const SymbolSet& symbols) {
    for (const SymbolId symbol : Indices<SymbolId>(limits::kSymbols)) {
      if (symbols.contains(symbol)) add(symbol);
    }
  }
  void add(SymbolId symbol) { bytes[symbol.value() % 16] |= 1 << symbol.value() / 16; }

  alignas(16) std::array<std::uint8_t, 16> bytes{};
};

struct Entry {
  int start = -1;          // -1 where the mode lacks the hook
  std::int64_t steps = 0;  // beside those that its instructions spend
  bool spends = false;
  int in_turn_from = -1;  // the first instruction that may touch a `session` variable, if any does
};

/// No sum over a board of such numbers overflows.
constexpr std::int64_t kLargestInCell = std::int64_t{1} << 56;

/// A number for each cell, most of which are at one start.
struct GridRegister {
  Register changed = 0;  // holds the cells that are not
  std::int64_t start = 0;
};

/// A list register is a view, at first of its own value.
struct ListRegister {
  logic::Value start;
  bool is_written = false;  // if not, one value serves all who play
};

/// A choice that a Policy answers, and the registers of those of its cues that have one.
struct AdvisedChoice {
  const Advice* advice = nullptr;  // null where no round was found to reach it
  std::vector<std::pair<logic::Type, Register>> cues;
};

/// Whether the registers hold all that the mode's advice goes by.
bool can_follow_policy(const Game& game, ModeId mode);

struct Program {
  /// Throws Overflow where the numbers have no common scale, or the registers would take too much memory.
  explicit Program(const Game& game);

  std::int64_t scaled(Fraction number) const { return (number * scale).numerator(); }
  /// The same for each number in a list, an object or a draw.
  logic::Value scaled(logic::Value value, const logic::Type& type) const;

  const std::vector<VariableId>& lasting(logic::Lifetime lasts) const { return by_lifetime[static_cast<int>(lasts)]; }

  std::int64_t scale = 1;
  std::vector<Instruction> code;
  Indexed<ModeId, std::array<Entry, logic::kHooks.size()>> entries;
  std::vector<Selector> selectors;
  std::vector<AdvisedChoice> advised;
  std::vector<std::int64_t> numbers = std::vector<std::int64_t>(kFirstFree);  // what the registers start with
  std::vector<ListRegister> lists;
  std::int64_t longest_copy = 0;  // that a list has room for
  std::vector<GridRegister> grids;
  std::array<std::vector<VariableId>, 4> by_lifetime;
  Indexed<VariableId, Register> variables;
};

}  // namespace reelmath::bytecode
