// A hook with `session` variables runs for one round after another. What it reads of the board needs no variable, so
// that comes first, for all rounds at once.

#include "kernel/bytecode/assembler.hpp"
#include "machine/logic_facts.hpp"

namespace reelmath::bytecode {
namespace {

/// Whether it follows from the board alone, and cannot fail.
bool is_reading(const Game& game, const logic::Expression& expression) {
  using enum logic::Op;
  const auto reads = [&](const logic::Expression& part) { return is_reading(game, part); };
  switch (expression.op) {
    case kCells:
    case kCount: return known_symbols(game, expression.operands.front()).has_value();
    case kMin:
    case kMax:
    case kSum: {
      const logic::Expression& first = expression.operands.front();
      return first.op == kValueAt && first.type == logic::Kind::kSpread && reads(first.operands.front());
    }
    case kLen:
    case kUnion:
    case kIntersection:
    case kDifference:
    case kWholeReels:
    case kNeighbours: return std::ranges::all_of(expression.operands, reads);
    default: return false;
  }
}

bool writes_board(const logic::Statement& statement) {
  using Form = logic::Statement::Form;
  if (statement.form != Form::kAssign && statement.form != Form::kAct) return false;
  const logic::Op op = statement.expressions.front().op;
  return op == logic::Op::kSymbolAt || op == logic::Op::kValueAt || op == logic::Op::kNudge;
}

}  // namespace

bool Assembler::read_ahead(const logic::Block& statements) {
  for (const logic::Statement& statement : statements) {
    for (const Expression& expression : statement.expressions) read_ahead(expression);
    bool is_intact = !writes_board(statement);
    for (const logic::Block& inner : statement.blocks) {
      // The steps of a loop's body are counted for each pass, so it keeps its readings.
      if (statement.form == logic::Statement::Form::kFor) {
        for_each_statement(inner, [&](const logic::Statement& each) { is_intact = is_intact && !writes_board(each); });
      } else {
        is_intact = read_ahead(inner) && is_intact;
      }
    }
    if (!is_intact) return false;
  }
  return true;
}

void Assembler::read_ahead(const Expression& expression) {
  if (!is_reading(game_, expression)) {
    for (const Expression& operand : expression.operands) read_ahead(operand);
    return;
  }
  // Its temporaries stay in use to the end of the hook.
  const Register result = value(expression);
  readings_.emplace(&expression, result);
}

}  // namespace reelmath::bytecode
