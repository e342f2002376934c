#include "report/par_sheet.hpp"

#include "report/par_sections.hpp"
#include "report/wording.hpp"

namespace reelmath::report {
namespace {

Document titled(const Result& result) {
  return {result.machine_name, describe_settings(result.settings, result.variant) + "; " + describe_method(result)};
}

}  // namespace

Document par_table(const Game& game, const Result& result, const audit::Calculator& calculator) {
  const Solved played{game, result};
  const auto solve = [&](const Game& other) { return result.is_exact() ? calculator.exact(other) : std::nullopt; };
  Document document = titled(result);
  document.add(summary_section(played, coin_columns(played, solve), false));
  document.add(features_section(played));
  document.add(rules_section(played));
  return document;
}

}  // namespace reelmath::report
