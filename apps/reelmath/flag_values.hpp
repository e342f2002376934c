#pragma once

#include "flags.hpp"

namespace reelmath::cli {

/// What a shell may offer for a word.
struct Offer {
  struct Word {
    std::string text;
    std::string meaning;
  };
  std::string paths = "nothing";  // or "files" or "folders"
  std::vector<Word> words;
};

/// The values that a flag or a positional argument takes, as far as its declaration tells. Variants, bets and modes
/// come from the machines among `positionals`.
Offer offer_values(const Flag& flag, const std::vector<std::string>& positionals);

}  // namespace reelmath::cli
