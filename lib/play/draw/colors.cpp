#include "play/draw/colors.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "support/text.hpp"

namespace reelmath::play {
namespace {

struct NamedColor {
  std::string_view name;
  Color color;
};

/// Shades that can be read on a dark screen, the black too.
constexpr std::array<NamedColor, 17> kNamedColors{{{"red", 203},
                                                   {"green", 77},
                                                   {"blue", 69},
                                                   {"yellow", 227},
                                                   {"magenta", 207},
                                                   {"cyan", 80},
                                                   {"orange", 208},
                                                   {"purple", 141},
                                                   {"pink", 218},
                                                   {"gold", 220},
                                                   {"brown", 173},
                                                   {"silver", 250},
                                                   {"white", 231},
                                                   {"lime", 118},
                                                   {"gray", 246},
                                                   {"grey", 246},
                                                   {"black", 244}}};

constexpr int kCubeStart = 16;
constexpr int kGreysStart = 232;

/// The colour cube's levels are 0, 95, 135, 175, 215 and 255.
int cube_level(unsigned channel) { return channel < 48 ? 0 : std::max(1, (static_cast<int>(channel) - 35) / 40); }

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
  const std::string name = lower_case(text);
  for (const NamedColor& named : kNamedColors) {
    if (named.name == name) return named.color;
  }
  unsigned rgb = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, rgb, 16).ptr != end) return {};
  return kCubeStart + 36 * cube_level(rgb >> 16U) + 6 * cube_level(rgb >> 8U & 255U) + cube_level(rgb & 255U);
}

Color default_color(int symbol) { return kNamedColors[symbol % 13].color; }

int basic_color(Color color) {
  if (color >= kGreysStart) return color >= color::kDimmed ? 7 : 0;
  const int cube = color - kCubeStart;
  const std::array levels{cube / 36, cube / 6 % 6, cube % 6};
  const int threshold = std::max(1, std::ranges::max(levels) - 1);
  return (levels[0] >= threshold ? 1 : 0) + (levels[1] >= threshold ? 2 : 0) + (levels[2] >= threshold ? 4 : 0);
}

}  // namespace reelmath::play
