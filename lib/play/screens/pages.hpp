#pragma once

#include "play/screens/screen.hpp"

/// Screens of text that scroll.
namespace reelmath::play {

/// A heading, a paragraph, or an entry with its name in a column of its own.
struct PageItem {
  std::string name;  // alone, it is a heading
  std::string text;  // alone, it is a paragraph
  Color color = color::kText;
};

std::unique_ptr<Screen> text_page(std::string title, std::vector<PageItem> items);
std::unique_ptr<Screen> help_page();
std::unique_ptr<Screen> pay_table_page(const Game& game);

}  // namespace reelmath::play
