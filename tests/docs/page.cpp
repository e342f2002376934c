#include "docs/page.hpp"

#include <optional>
#include <regex>

#include "support/text.hpp"

namespace reelmath::testing {
namespace {

class PageReader {
 public:
  void read_line(const std::string& line) {
    if (trimmed(line).starts_with("```")) return cross_fence(trimmed(line).substr(3));
    if (!fence_) return line.starts_with("    ") ? read_code(line) : read_prose(line);
    const std::string& language = fence_->front();
    if (fence_->size() > 1) {
      page_.files[fence_->back()] += line + "\n";
    } else if (language == "console" && !trimmed(line).starts_with("$ ") && continued_.empty()) {
      if (shows_output_) page_.examples.back().shown_output += line + "\n";
    } else if (language != "cpp" && language != "cmake") {
      read_code(line);
    }
  }

  const Page& page() const { return page_; }

 private:
  void cross_fence(std::string_view label) {
    fence_ = fence_ ? std::nullopt : std::optional(split(label, ' '));
    shows_output_ = false;
  }

  void read_code(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with("$ ")) line.remove_prefix(2);
    continued_ += line;
    if (line.ends_with('\\')) return continued_.pop_back();
    const std::string command(trimmed(continued_.substr(0, continued_.find(" # "))));
    continued_.clear();
    shows_output_ = !command.starts_with('#') && std::regex_search(command, call_);
    if (shows_output_) page_.examples.push_back({command});
  }

  void read_prose(const std::string& line) {
    const std::vector<std::string> parts = split(line, '`');
    for (std::size_t i = 1; i + 1 < parts.size(); i += 2) {
      if (std::regex_search(parts[i], call_with_argument_) && !std::regex_search(parts[i], placeholder_))
        page_.examples.push_back({parts[i]});
    }
  }

  const std::regex call_{R"(^(reelmath|\./run|build/reelmath) +[-a-z]|[ (/](reelmath|\./run) +[a-z])"};
  const std::regex call_with_argument_{R"(^(reelmath|\./run|build/reelmath) [a-z]+ \S)"};
  const std::regex placeholder_{R"( \[?[A-Z]+\]?(\.\.\.)?( |$))"};
  Page page_;
  std::optional<std::vector<std::string>> fence_;  // the words that opened it
  std::string continued_;                          // a command's lines so far
  bool shows_output_ = false;                      // whether the last command is one of the examples
};

}  // namespace

Page read_page(std::string_view markdown) {
  PageReader reader;
  for (const std::string& line : split(markdown, '\n')) reader.read_line(line);
  return reader.page();
}

}  // namespace reelmath::testing
