#pragma once

#include <memory>

#include "kernel/features/landings.hpp"
#include "kernel/features/ledger.hpp"
#include "kernel/wins/rule_stage.hpp"

namespace reelmath {

/// Where nothing in a round waits for what a mode's lines pay, its boards are put by, and their lines are read in the
/// vector lanes. That spares each spin the branches that no processor can foresee.
class LaterLines {
 public:
  static constexpr int kBoards = 512;

  /// The boards of one thread.
  struct Boards {
    explicit Boards(const LaterLines& lines) : words(lines.starts_.size()) {}

    int count = 0;
    std::vector<PerLane<std::uint32_t>> words;  // of up to four rows of a reel
    IndexPlane spins{};                         // 2 × the round, + 1 for its first spin
  };

  /// Null where the lines must be paid at once. The game must outlive it.
  static std::unique_ptr<LaterLines> build(const Game& game, ModeId mode, const LaneOps& ops);

  /// The cell of a packed board at which each of those words starts.
  std::span<const int> starts() const { return starts_; }
  /// Pays the boards, which are now the batch's, and forgets them.
  void pay(Boards& boards, Batch& batch, Ledger& ledger) const;

 private:
  LaterLines(const Game& game, ModeId mode)
      : shape_(game, game.mode(mode)), factors_(game.mode(mode), shape_), payer_(game, mode, factors_) {
    for (int cell = 0; cell < shape_.reels * kPackedSide; cell += WindowTable::kRowsInWord) {
      if (cell % kPackedSide < shape_.rows) starts_.push_back(cell);
    }
  }

  Shape shape_;
  FactorStage factors_;
  Payer payer_;
  std::vector<int> starts_;
  std::unique_ptr<RuleStage> stage_;
};

}  // namespace reelmath
