#include "report/result_json.hpp"

#include <array>

#include <cmath>
#include "formats/machine_edits.hpp"
#include "support/text.hpp"

namespace reelmath::report {
namespace {

constexpr int kSchema = 1;

void write_identity(JsonWriter& json, const Result& result) {
  json.field("schema", kSchema);
  json.key("machine").object([&] {
    json.field("name", result.machine_name);
    json.field("sha256", result.sha256);
  });
  json.key("settings").object([&] {
    json.field("lines", result.settings.lines);
    json.field("coins", result.settings.coins);
    json.field("variant", result.variant);
    json.field("bet", result.settings.bet);
    const std::vector<std::string>& choose = result.settings.choose;
    if (result.has_logic) json.field("choose", choose.empty() ? std::nullopt : std::optional(joined(choose)));
    if (!result.settings.set.empty()) json.field("set", overrides_json(result.settings.set));
  });
}

void write_sampling(JsonWriter& json, const Sampling& sampling) {
  json.field("rounds", sampling.rounds);
  json.field("seed", sampling.seed);
  json.field("partial", sampling.partial);
  if (sampling.players) json.field("players", *sampling.players);
  if (sampling.exact_modes) {
    json.key("exact_modes").array(*sampling.exact_modes);
    json.field("triggered_rounds", sampling.triggered_rounds);
  }
  json.key("best_round").object([&] {
    json.field("index", sampling.best_round);
    json.field("win", sampling.best_win);
  });
  json.field("rare_win", sampling.rare_win ? std::optional(sampling.rare_win->name) : std::nullopt);
}

void write_rules(JsonWriter& json, const Result& result) {
  std::vector<RuleRow> rows = result.rules;
  if (const auto& cap = result.cap) {
    rows.push_back({.name = "max_win", .pay = cap->win, .frequency = cap->probability, .rtp = cap->rtp});
  }
  json.key("rules").objects(rows, [&](const RuleRow& row) {
    const bool is_cap = result.cap && &row == &rows.back();
    json.field("mode", is_cap ? std::nullopt : std::optional(row.mode));
    json.field("name", row.name);
    json.field("count", row.count);
    json.field("pay", row.by_logic ? std::nullopt : std::optional(row.pay));
    json.field("unit", row.unit == PayUnit::kBet ? "bet" : "credit");
    json.field("hits", row.hits);
    write_figure(json, "frequency", row.frequency, !result.is_exact());
    write_figure(json, "rtp", row.rtp, !result.is_exact());
  });
}

void write_features(JsonWriter& json, const Result& result) {
  const bool simulated = !result.is_exact();
  json.key("modes").objects(result.modes, [&](const ModeRow& row) {
    json.field("name", row.name);
    json.field("cycle", row.cycle);
    write_figure(json, "spins_per_round", row.spins_per_round, simulated);
    write_figure(json, "entry_probability", row.entry_probability, simulated);
    write_figure(json, "rtp", row.rtp, simulated);
  });
  if (result.cap) {
    json.key("max_win").object([&] {
      json.field("win", result.cap->win);
      write_figure(json, "probability", result.cap->probability, simulated);
      if (result.cap->rarer_than > 0) json.field("probability_below", result.cap->rarer_than);
      write_figure(json, "rtp", result.cap->rtp, simulated);
    });
  }
  if (result.jackpots.empty()) return;
  Figure with_jackpots = result.rtp;
  json.key("jackpots").objects(result.jackpots, [&](const JackpotRow& row) {
    json.field("name", row.name);
    json.field("contribution", row.contribution);
    write_figure(json, "frequency", row.frequency, simulated);
    json.field("mean_prize", row.mean_prize);
    with_jackpots.value += row.contribution;
  });
  write_figure(json, "rtp_with_jackpots", with_jackpots, simulated);
}

void write_distribution(JsonWriter& json, const Distribution& distribution, const std::optional<Sampling>& sampling) {
  if (distribution.simulated_rounds) json.field("distribution_simulated_rounds", *distribution.simulated_rounds);
  const std::uint64_t rounds = sampling ? sampling->rounds : distribution.simulated_rounds.value_or(0);
  json.key("distribution").objects(distribution.rows, [&](const DistributionRow& row) {
    json.field("win", row.win);
    json.field("probability", row.probability);
    if (rounds > 0) {
      // A run of one round gives 0 / 0, which is written as null.
      const double variance = row.probability * (1 - row.probability) / static_cast<double>(rounds - 1);
      json.field("probability_std_error", std::sqrt(variance) * (sampling ? sampling->clustering : 1));
    }
    if (!distribution.banded) return;
    json.field("from", row.from);
    json.field("to", row.to);
  });
  json.field("distribution_tail", distribution.tail);
}

}  // namespace

void write_figure(JsonWriter& json, std::string_view name, const Figure& figure, bool simulated) {
  json.field(name, figure.value);
  if (simulated) json.field(std::string(name) + "_std_error", figure.std_error);
}

void write_figure_with_interval(JsonWriter& json, std::string_view name, const Figure& figure, bool simulated) {
  write_figure(json, name, figure, simulated);
  if (simulated) json.key(std::string(name) + "_interval").array(std::array{figure.range().low, figure.range().high});
}

void write_game_fields(JsonWriter& json, const Game& game) {
  const Machine& machine = game.machine();
  write_identity(json, {.machine_name = machine.name,
                        .sha256 = machine.sha256,
                        .variant = machine.variant,
                        .settings = game.settings(),
                        .has_logic = machine.has_logic()});
}

void write_result_fields(JsonWriter& json, const Result& result) {
  const bool simulated = !result.is_exact();
  write_identity(json, result);
  json.field("method", simulated ? "simulated" : "exact");
  if (result.sampling) write_sampling(json, *result.sampling);
  json.field("cost", result.cost);
  json.field("cycle", result.cycle);
  write_figure_with_interval(json, "rtp", result.rtp, simulated);
  write_figure(json, "house_edge", result.rtp.complement(), simulated);
  json.field("rtp_exact", result.rtp_exact);
  write_figure(json, "hit_frequency", result.hit_frequency, simulated);
  write_figure(json, "base_hit_frequency", result.base_hit_frequency, simulated);
  write_figure_with_interval(json, "std_dev", result.std_dev, simulated);
  write_rules(json, result);
  write_features(json, result);
  if (result.has_logic) {
    json.key("tracked").objects(result.tracked, [&](const TrackedRow& row) {
      json.field("name", row.name);
      json.field("value", row.value);
      write_figure(json, "per_round", row.per_round, simulated);
    });
  }
  if (result.distribution) write_distribution(json, *result.distribution, result.sampling);
}

std::string result_json(const Result& result) {
  JsonWriter json;
  write_result_fields(json, result);
  return json.finish();
}

}  // namespace reelmath::report
