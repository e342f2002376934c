#pragma once

#include <doctest/doctest.h>

#include "common/paths.hpp"
#include "common/program.hpp"
#include "common/small_machines.hpp"
#include "formats/json/parser.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace reelmath::testing {

inline std::int64_t number_at(const Json& object, std::string_view key) { return std::stoll(object.find(key)->text()); }

/// One run of `export --to stake`, and its files as an outsider reads them.
class Publication {
 public:
  struct Row {
    double chance = 0;
    std::int64_t payout = 0;
  };

  Publication(const std::string& machine, const std::string& flags) : machine_(folder_.write("game.json", machine)) {
    std::vector<std::string> arguments = split("export --to stake " + flags, ' ');
    arguments.insert(arguments.end(), {machine_, "-o", path("")});
    outcome = run_reelmath(arguments);
  }

  std::string path(const std::string& name) const { return folder_.path("out/" + name); }

  std::vector<Row> table(const std::string& mode = "base") const {
    std::vector<Row> rows;
    std::uint64_t total = 0;
    for (const std::string& line : split(trimmed(read_file(path("lookUpTable_" + mode + "_0.csv"))), '\n')) {
      const std::vector<std::string> cells = split(line, ',');
      rows.push_back({std::stod(cells.at(1)) / 1e13, std::stoll(cells.at(2))});
      total += std::stoull(cells[1]);
      REQUIRE((cells[0] == std::to_string(rows.size()) && rows.back().chance > 0 && rows.back().payout % 10 == 0));
    }
    CHECK(total == 10'000'000'000'000);
    return rows;
  }

  double chance_of(std::int64_t payout) const {
    double chance = 0;
    for (const Row& row : table()) chance += row.payout == payout ? row.chance : 0;
    return chance;
  }

  /// In bets.
  double mean(const std::string& mode = "base") const {
    double sum = 0;
    for (const Row& row : table(mode)) sum += row.chance * static_cast<double>(row.payout) / 100;
    return sum;
  }

  std::vector<Json> books(const std::string& mode = "base") const {
    std::vector<Json> all;
    const std::string text = run_command({"zstd", "-dc", path("books_" + mode + ".jsonl.zst")}).out;
    for (const std::string& line : split(trimmed(text), '\n')) all.push_back(parse_json(line, "book"));
    return all;
  }

  /// The round that `spin` shows for the book's flags.
  Json replay(const Json& book) const {
    std::vector<std::string> arguments{"spin", machine_, "--json"};
    for (const std::string key : {"seed", "round", "bet", "log"}) {
      if (const Json* value = book.find("replay")->find(key))
        arguments.insert(arguments.end(), {"--" + key, key == "log" ? path(value->text()) : value->text()});
    }
    return parse_json(run_reelmath(arguments).out, "round");
  }

  Outcome outcome;

 private:
  TempFolder folder_;
  std::string machine_;
};

}  // namespace reelmath::testing
