#include "result_view.hpp"

#include "console.hpp"
#include "report/par_sheet.hpp"
#include "report/result_json.hpp"

namespace reelmath::cli {

std::vector<Flag> report_flags() { return {}; }

ResultView::ResultView(const Flags& flags)
    : json_(flags.has("--json")),
      full_(flags.has("--full")),
      reports_(flags.all("--report")),
      confidence_(flags.percentage("--confidence", 0.5, 0.999999).value_or(0.9)) {}

Exit ResultView::show(const audit::Catalogue& /*catalogue*/, const Game& game, const Result& result, Job& job) const {
  const audit::Calculator calculator(job.control());
  const std::string text = json_ ? report::result_json(result)
                                 : report::to_terminal(report::par_table(game, result, calculator), stdout_style());
  job.clear_progress();
  print(text);
  return result.sampling && result.sampling->partial ? Exit::kInterrupted : Exit::kDone;
}

}  // namespace reelmath::cli
