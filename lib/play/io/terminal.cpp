#include "play/io/terminal.hpp"

#include <langinfo.h>
#include <unistd.h>

#include <clocale>
#include <cstdlib>

#include "play/io/keys.hpp"
#include "play/io/painter.hpp"
#include "play/io/signals.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#define NCURSES_NOMACROS
#include <curses.h>

namespace reelmath::play {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::optional<int> clicked_key(const Canvas& shown) {
  // A quick tap's press and release come as one report with two events.
  std::optional<int> key;
  for (MEVENT event{}; getmouse(&event) == OK;) {
    if ((event.bstate & BUTTON4_PRESSED) != 0) key = key::kUp;
    if ((event.bstate & BUTTON5_PRESSED) != 0) key = key::kDown;
    if ((event.bstate & BUTTON1_PRESSED) != 0) key = shown.key_at({event.x, event.y});
  }
  return key;
}

std::optional<int> translated_key(int code, const Canvas& shown) {
  switch (code) {
    case KEY_MOUSE: return clicked_key(shown);
    case KEY_UP: return key::kUp;
    case KEY_DOWN: return key::kDown;
    case KEY_PPAGE: return key::kPageUp;
    case KEY_NPAGE: return key::kPageDown;
    case KEY_ENTER:
    case '\r': return key::kEnter;
    default: break;
  }
  if (code >= 'A' && code <= 'Z') return code - 'A' + 'a';
  return code < 0x80 ? std::optional(code) : std::nullopt;
}

}  // namespace

struct Terminal::State {
  HeldSignals signals;
  SCREEN* screen = nullptr;
  WINDOW* window = nullptr;
  Look look;
  Canvas shown;
};

Terminal::Terminal() : state_(std::make_unique<State>()) {
  std::setlocale(LC_CTYPE, "");
  state_->screen = newterm(nullptr, stdout, stdin);
  const char* move_cursor = state_->screen == nullptr ? nullptr : tigetstr("cup");
  if (move_cursor == nullptr || !std::string_view(move_cursor).starts_with("\x1b[")) {
    if (state_->screen != nullptr) endwin();
    throw InputError(
        "TERM is " + in_quotes(environment("TERM")) +
        ", which cannot show the game; set it to a type such as xterm-256color, or send play --rounds N to a pipe");
  }
  state_->window = stdscr;
  state_->look = {.color = environment("NO_COLOR").empty() && tigetnum("colors") >= 8,
                  .palette = tigetnum("colors") >= 256,
                  .unicode = std::string_view(nl_langinfo(CODESET)) == "UTF-8"};
  cbreak();
  noecho();
  curs_set(0);
  keypad(stdscr, true);
  nodelay(stdscr, true);
  set_escdelay(25);
  mouseinterval(0);
  mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED, nullptr);
  wrefresh(stdscr);
}

Terminal::~Terminal() {
  endwin();
  delscreen(state_->screen);
}

Look Terminal::look() const { return state_->look; }
Point Terminal::size() const { return {getmaxx(state_->window), getmaxy(state_->window)}; }

void Terminal::ring_bell() {
  beep();
  wrefresh(state_->window);
}

/// ncurses's own refresh would scroll whole lines to follow the moving reels, which jerks those that have stopped.
std::string Terminal::show(Canvas frame) {
  std::string output = repaint(frame, state_->shown);
  for (std::string_view rest = output; !rest.empty();) {
    const ssize_t written = write(STDOUT_FILENO, rest.data(), rest.size());
    if (written < 0) throw WriteError("the terminal takes no more output");
    rest.remove_prefix(written);
  }
  state_->shown = std::move(frame);
  return output;
}

std::vector<int> Terminal::wait_for_keys(std::optional<double> seconds) {
  bool disturbed = !state_->signals.wait_for_input(STDIN_FILENO, seconds);
  std::vector<int> keys;
  for (int code = wgetch(state_->window); code != ERR; code = wgetch(state_->window)) {
    disturbed = disturbed || code == KEY_RESIZE;
    if (const std::optional<int> key = translated_key(code, state_->shown)) keys.push_back(*key);
  }
  // After a resize or a stop, ncurses has wiped the screen.
  if (disturbed) {
    wrefresh(state_->window);
    state_->shown = {};
  }
  return keys;
}

}  // namespace reelmath::play
