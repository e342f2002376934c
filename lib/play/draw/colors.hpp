#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace reelmath::play {

/// An entry of the 256-colour palette.
using Color = std::uint8_t;

namespace color {
constexpr Color kBlack = 16;
constexpr Color kBackdrop = 233;
constexpr Color kTile = 235;
constexpr Color kButton = 237;
constexpr Color kDimmed = 240;
constexpr Color kQuiet = 245;
constexpr Color kText = 253;
constexpr Color kGold = 220;
constexpr Color kBrass = 136;
constexpr Color kAlert = 203;
constexpr Color kGood = 77;
}  // namespace color

/// A machine file's colour: a name such as "gold", or "#rrggbb".
std::optional<Color> parse_color(std::string_view text);

/// A colour for the nth symbol, where the file gives none.
Color default_color(int symbol);

/// The nearest of the eight basic colours.
int basic_color(Color color);

}  // namespace reelmath::play
