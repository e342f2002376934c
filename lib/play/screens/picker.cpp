#include "play/screens/picker.hpp"

#include "play/draw/big_text.hpp"
#include "play/draw/buttons.hpp"
#include "play/screens/game_screen.hpp"
#include "play/screens/pages.hpp"
#include "support/errors.hpp"

namespace reelmath::play {
namespace {

class Picker : public Screen {
 public:
  Picker(std::vector<Machine> machines, Options options, Shared& shared)
      : machines_(std::move(machines)), options_(std::move(options)), shared_(shared) {}

  void draw(Canvas& canvas) const override {
    const Rect page = canvas.area().centered(74, std::min(canvas.size().y - 1, 32));
    const Rect title{page.x, page.y, page.width, page.height >= 30 ? 7 : 4};
    if (!write_big(canvas, title, "REELMATH", kHeading, 2))
      canvas.write_centered(title.line(1), "R E E L M A T H", kHeading);
    canvas.write_centered(page.line(title.height), "Choose a machine. It is play money only.", kQuiet);
    const Rect list{page.x, title.bottom() + 2, 30, page.height - title.height - 3};
    draw_list(canvas, list);

    const Rect about{list.right() + 3, list.y, page.width - list.width - 3, list.height};
    const std::vector<std::string> lines =
        wrapped(error_.empty() ? machines_[chosen_].description : error_, about.width);
    for (int i = 0; i < std::min<int>(lines.size(), about.height); ++i) {
      canvas.write(about.line(i), lines[i], {.ink = error_.empty() ? color::kText : color::kAlert});
    }
    draw_buttons(canvas, canvas.area().line(canvas.size().y - 1),
                 {{key::kUp, "↑", "Up"},
                  {key::kDown, "↓", "Down"},
                  {key::kEnter, "Enter", "Play"},
                  {'?', "?", "Help"},
                  {'q', "Q", "Quit"}});
  }

  Transition press(int key) override {
    error_.clear();
    if (key == '?') return {.opens = help_page()};
    if (key == key::kEnter || key == ' ' || key == key::kFirstItem + chosen_) return open_game();
    if (key == key::kUp) chosen_ = (chosen_ + count() - 1) % count();
    if (key == key::kDown) chosen_ = (chosen_ + 1) % count();
    if (key >= key::kFirstItem) chosen_ = key - key::kFirstItem;
    return {};
  }

 private:
  int count() const { return static_cast<int>(machines_.size()); }

  void draw_list(Canvas& canvas, Rect list) const {
    const int first = std::clamp(chosen_ - list.height / 2, 0, std::max(0, count() - list.height));
    for (int i = first; i < std::min(count(), first + list.height); ++i) {
      const Rect line = list.line(i - first);
      const Style style = i == chosen_ ? kBanner : Style();
      canvas.fill(line, style);
      canvas.write(line.inset(1, 0), machines_[i].name, style);
      canvas.add_button(line, key::kFirstItem + i);
    }
  }

  Transition open_game() {
    try {
      shared_.session = std::make_shared<Session>(machines_[chosen_], options_.session);
      return {.opens = std::make_unique<GameScreen>(shared_, options_.rounds, true)};
    } catch (const InputError& error) {
      error_ = error.what();
      return {};
    }
  }

  std::vector<Machine> machines_;
  Options options_;
  Shared& shared_;
  int chosen_ = 0;
  std::string error_;
};

}  // namespace

std::unique_ptr<Screen> picker_screen(std::vector<Machine> machines, const Options& options, Shared& shared) {
  return std::make_unique<Picker>(std::move(machines), options, shared);
}

}  // namespace reelmath::play
