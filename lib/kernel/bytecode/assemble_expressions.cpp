#include "kernel/bytecode/assembler.hpp"
#include "machine/logic_facts.hpp"

namespace reelmath::bytecode {

using logic::Kind;
using logic::Op;

Register Assembler::value(const Expression& expression, std::optional<Register> out) {
  const std::vector<Expression>& operands = expression.operands;
  const Op op = expression.op;
  if (const auto reading = readings_.find(&expression); reading != readings_.end()) return reading->second;
  steps_ += kStepsOfNode;
  switch (op) {
    case Op::kLiteral:
      return is_list(expression.type) ? known_list(expression.type, expression.literal)
                                      : constant(expression.literal, expression.type);
    case Op::kConstant: {
      const logic::Value& known = game_.declarations().constants[ConstantId(expression.id)].value;
      if (!is_list(expression.type)) return constant(known, expression.type);
      const auto [entry, is_new] = constant_lists_.try_emplace(ConstantId(expression.id));
      if (is_new) entry->second = known_list(expression.type, known);
      return entry->second;
    }
    case Op::kVariable: return program_.variables[VariableId(expression.id)];
    case Op::kLocal: return locals_[expression.id];
    case Op::kList: return list(expression);
    case Op::kItem:
    case Op::kEntry: return item(expression);
    case Op::kReelOf: return compute(Code::kReelOf, value(operands[0]));
    case Op::kRowOf: return compute(Code::kRowOf, value(operands[0]));
    case Op::kNegate: return operation(Op::kSubtract, constant(0), value(operands[0]), out);
    case Op::kCompare:
    case Op::kNot:
    case Op::kAnd:
    case Op::kOr:
    case Op::kIfElse: return either(expression);
    case Op::kLen:
      if (operands[0].op == Op::kConstant) return constant(std::ssize(program_.lists[value(operands[0])].start.items));
      return compute(is_list(operands[0].type) ? Code::kLength : Code::kCount, value(operands[0]), 0, 0, out);
    case Op::kSymbolAt: return compute(Code::kSymbolAt, cells_in_brackets(expression));
    case Op::kGridAt:
    case Op::kValueAt:
    case Op::kCopiesAt: return compute(Code::kReadCell, cells_in_brackets(expression), 0, table_of(expression), out);
    default: break;
  }
  if (op >= Op::kDraw) return drawn(expression);
  if (op >= Op::kBet) return kept_name(op);
  if (op >= Op::kCells) return board_call(expression);
  if (op >= Op::kMin) return summary(expression);
  const Register left = value(operands[0]);
  return operation(op, left, value(operands[1]), out);
}

Register Assembler::kept_name(Op op) {
  switch (op) {
    case Op::kBet: return constant(game_.bet() / game_.settings().coins);
    case Op::kLines: return constant(game_.mode(mode_).lines.count());
    case Op::kCoins: return constant(game_.settings().coins);
    case Op::kMultiplier: return kMultiplier;
    case Op::kHeld: return kHeld;
    case Op::kWon: return kWon;
    case Op::kLeaving: return kLeaving;
    case Op::kWinCells: return kWinCells;
    case Op::kWinName: return kWinName;
    case Op::kWinMultiplier: return kWinMultiplier;
    case Op::kSpinsLeft: return scaled_count(kSpinsLeft);
    case Op::kSpinsPlayed: return scaled_count(kSpinsPlayed);
    case Op::kReelSet: return scaled_count(kReelSet);
    case Op::kTumbles: return scaled_count(kTumbles);
    case Op::kWinCount: return scaled_count(kWinCount);
    case Op::kBoardWin: return amount(kBoardWin);
    case Op::kFeatureWin: return amount(compute(Code::kAdd, kFeatureWin, kWin));
    case Op::kRoundWin: return amount(compute(Code::kAdd, kRoundWin, kWin));
    default: return amount(compute(Code::kSubtract, kWin, kWinBefore));
  }
}

Register Assembler::scaled_count(Register count) {
  return program_.scale == 1 ? count : compute(Code::kTimes, count, raw(program_.scale));
}

Register Assembler::amount(Register ticks) {
  const bool is_in_ticks = Fraction(game_.ticks_per_credit()) * game_.settings().coins == program_.scale;
  return is_in_ticks ? ticks : compute(Code::kAmount, ticks);
}

Register Assembler::operation(Op op, Register a, Register b, std::optional<Register> out) {
  constexpr auto kOwnCodes = std::to_array<std::pair<Op, Code>>({{Op::kAdd, Code::kAdd},
                                                                 {Op::kSubtract, Code::kSubtract},

                                                                 {Op::kMin, Code::kMin},
                                                                 {Op::kMax, Code::kMax},
                                                                 {Op::kUnion, Code::kUnion},
                                                                 {Op::kIntersection, Code::kIntersection},
                                                                 {Op::kDifference, Code::kDifference}});
  if (op == Op::kMultiply && program_.scale == 1) return compute(Code::kTimes, a, b, 0, out);
  const auto* const own = std::ranges::find(kOwnCodes, op, &std::pair<Op, Code>::first);
  return compute(own != kOwnCodes.end() ? own->second : Code::kCalculate, a, b, static_cast<int>(op), out);
}

Register Assembler::item_of(Register list, Register index, const logic::Type& type) {
  return is_list(type) ? emit(Code::kInnerList, new_view(type), list, index) : compute(Code::kItem, list, index);
}

/// A key that is not there is left for the round that meets it.
std::optional<Register> Assembler::known_item(const Expression& expression, Register whole, Register key) {
  if (is_list(expression.type) || !known_lists_.contains(whole) || !known_numbers_.contains(key)) return std::nullopt;
  const logic::Value& list = program_.lists[whole].start;
  const std::int64_t number = known_numbers_[key];
  const bool is_index = number >= 0 && number % program_.scale == 0 && number / program_.scale < std::ssize(list.items);
  const logic::Value* found = expression.op == Op::kEntry ? list.find(SymbolId(number))
                              : is_index                  ? &list.items[number / program_.scale]
                                                          : nullptr;
  return found != nullptr ? std::optional(raw(found->number.numerator())) : std::nullopt;
}

Register Assembler::item(const Expression& expression) {
  const Register whole = value(expression.operands[0]);
  const Register key = value(expression.operands[1]);
  if (const std::optional<Register> known = known_item(expression, whole, key)) return *known;
  if (expression.op == Op::kItem) return item_of(whole, key, expression.type);
  const Register entry = item_of(whole, compute(Code::kEntryIndex, whole, key), expression.operands[0].type);
  return item_of(entry, constant(0), expression.type);
}

Register Assembler::whole_list(const Expression& expression) {
  const Register items = value(expression);
  if (expression.op == Op::kConstant || expression.op == Op::kLiteral) {
    steps_ += program_.lists[items].start.size();
  } else {
    emit(Code::kSpendOnList, 0, items);
  }
  return items;
}

Register Assembler::list(const Expression& expression) {
  logic::Value known;
  for (const Expression& operand : expression.operands) known.items.push_back(operand.literal);
  const Register items = new_register(expression.type, known);
  for (int index = 0; const Expression& operand : expression.operands) {
    const Register place = constant(index++);
    steps_ += operand.literal.size();
    if (operand.op == Op::kLiteral) continue;
    if (is_list(operand.type)) {
      const Register inner = whole_list(operand);
      emit(Code::kCopyList, item_of(items, place, operand.type), inner);
    } else {
      emit(Code::kSetItem, items, value(operand), place);
    }
  }
  return items;
}

/// An expression whose value is one of two.
Register Assembler::either(const Expression& expression) {
  const std::vector<Expression>& operands = expression.operands;
  const Register result = is_list(expression.type) ? new_view(expression.type) : temporary();
  const auto take = [&](Register source) {
    emit(is_list(expression.type) ? Code::kViewList : Code::kMove, result, source);
  };
  Jumps to_end;
  if (expression.op == Op::kAnd || expression.op == Op::kOr) {
    take(value(operands[0]));
    jump(to_end, expression.op == Op::kAnd ? Code::kJumpIfZero : Code::kJumpUnlessZero, result);
    take(value(operands[1]));
  } else {
    const bool has_values = expression.op == Op::kIfElse;
    Jumps to_other;
    branch(has_values ? operands[0] : expression, false, to_other);
    take(!has_values ? constant(1) : is_list(expression.type) ? whole_list(operands[1]) : value(operands[1]));
    jump(to_end, Code::kJump);
    land(to_other);
    take(!has_values ? constant(0) : is_list(expression.type) ? whole_list(operands[2]) : value(operands[2]));
  }
  land(to_end);
  return result;
}

Register Assembler::summary(const Expression& call) {
  const Expression& first = call.operands.front();
  if (first.op == Op::kIfElse && first.type == Kind::kSpread) {
    Expression choice = first;
    choice.type = Kind::kNumber;
    for (Expression& side : std::span(choice.operands).subspan(1)) side = {call.op, Kind::kNumber, call.place, {side}};
    return either(choice);
  }
  const auto op = static_cast<int>(call.op);
  if (first.type == Kind::kSpread) return compute(Code::kSummarize, cells_in_brackets(first), op, table_of(first));
  if (is_list(first.type)) return compute(Code::kSummarizeList, whole_list(first), 0, op);
  Register result = value(first);
  if (call.op == Op::kAbs) return operation(Op::kMax, result, operation(Op::kSubtract, constant(0), result));
  for (const Expression& next : std::span(call.operands).subspan(1)) result = operation(call.op, result, value(next));
  return result;
}

Register Assembler::board_call(const Expression& call) {
  const Mode& mode = game_.mode(mode_);
  if (call.op == Op::kCells) return showing(call.operands.front());
  if (call.op == Op::kCount) return compute(Code::kCount, showing(call.operands.front()));
  std::array<Register, 3> given{};
  for (std::size_t i = 0; i < call.operands.size(); ++i) given.at(i) = value(call.operands[i]);
  switch (call.op) {
    case Op::kWindow: return kWindow;
    case Op::kNoCells: return constant(0);
    case Op::kReel: return compute(Code::kReel, given[0]);
    case Op::kRow: return compute(Code::kRow, given[0]);
    case Op::kCell: return compute(Code::kCell, given[0], given[1]);
    case Op::kWholeReels: return compute(Code::kWholeReels, given[0]);
    case Op::kShift: return compute(Code::kShift, given[0], given[1], given[2]);
    case Op::kNeighbours: return compute(Code::kNeighbours, given[0]);
    default:
      steps_ += std::int64_t{mode.rules.count()} * (mode.lines.count() + mode.max_cells());
      return compute(Code::kWouldPay);
  }
}

Register Assembler::drawn(const Expression& call) {
  constexpr int kStepsOfSample = 64 * 64;
  const std::vector<Expression>& arguments = call.operands;
  if (call.op == Op::kChoose) return choice(call);
  const bool from_draw = arguments[0].type.kind() == Kind::kDraw;
  const Register first = call.op == Op::kDraw && !from_draw ? whole_list(arguments[0]) : value(arguments[0]);
  switch (call.op) {
    case Op::kChance: return compute(Code::kChance, first);
    case Op::kRandint: return compute(Code::kDrawBetween, first, value(arguments[1]));
    case Op::kPick: return compute(Code::kPick, first);
    case Op::kSample: steps_ += kStepsOfSample; return compute(Code::kSample, first, value(arguments[1]));
    default: break;
  }
  if (from_draw) return item_of(first, compute(Code::kDrawIndex, first), call.type);
  if (arguments.size() == 2)
    return item_of(first, compute(Code::kDrawWeighted, first, whole_list(arguments[1])), call.type);
  const Register last = operation(Op::kSubtract, compute(Code::kLength, first), constant(1));
  return item_of(first, compute(Code::kDrawBetween, constant(0), last), call.type);
}

bool can_follow_policy(const Game& game, ModeId mode) {
  return game.policy() == nullptr || std::ranges::all_of(game.policy()->advice, [&](const auto& entry) {
           const ChoiceSite& site = entry.first;
           return site.mode != mode || std::ranges::all_of(entry.second.cues, [&](Cue cue) {
                    if (cue.kind != Cue::Kind::kLocal) return cue.kind < Cue::Kind::kSpin;
                    return !is_list(game.mode(mode).hooks[site.hook].locals[cue.id].type);
                  });
         });
}

Register Assembler::choice(const Expression& call) {
  const ChoiceId id(call.id);
  if (game_.policy() == nullptr || game_.strategy().fixed_option(id)) return compute(Code::kChoose, 0, 0, call.id);
  AdvisedChoice& advised = program_.advised.emplace_back();
  const auto found = game_.policy()->advice.find({mode_, hook_, call.place, id});
  if (found != game_.policy()->advice.end()) advised.advice = &found->second;
  for (const Cue cue : advised.advice != nullptr ? advised.advice->cues : std::span<const Cue>()) {
    auto& [type, index] = advised.cues.emplace_back();
    if (cue.kind == Cue::Kind::kVariable) {
      type = game_.declarations().variables[VariableId(cue.id)].type;
      index = program_.variables[VariableId(cue.id)];
    } else if (cue.kind == Cue::Kind::kLocal) {
      type = game_.mode(mode_).hooks[hook_].locals[cue.id].type;
      index = locals_[cue.id];
    }
  }
  return compute(Code::kAdvise, 0, 0, static_cast<int>(program_.advised.size()) - 1);
}

Register Assembler::showing(const Expression& selector) {
  const std::optional<SymbolSet> symbols = known_symbols(game_, selector);
  if (!symbols && is_list(selector.type)) return compute(Code::kShowingList, whole_list(selector));
  if (!symbols) {
    const Register symbol = value(selector);
    if (!known_numbers_.contains(symbol)) return compute(Code::kShowingSymbol, symbol);
    SymbolSet known;
    known.add(SymbolId(known_numbers_[symbol]));
    return showing(known);
  }
  for_each_part(selector, [&](const Expression& part) {
    steps_ += part.op == Op::kConstant ? game_.declarations().constants[ConstantId(part.id)].value.size()
                                       : part.literal.size();
  });
  return showing(*symbols);
}

Register Assembler::showing(const SymbolSet& symbols) {
  program_.selectors.emplace_back(symbols);
  return compute(Code::kShowing, 0, 0, static_cast<int>(program_.selectors.size()) - 1);
}

Register Assembler::cells_in_brackets(const Expression& table) {
  const Expression& key = table.operands.front();
  if (key.op == Op::kCells) return value(key);
  return key.type == Kind::kCell ? compute(Code::kRequireShown, value(key))
                                 : compute(Code::kIntersection, value(key), kWindow);
}

int Assembler::table_of(const Expression& table) const {
  if (table.op == Op::kGridAt) return program_.variables[VariableId(table.id)];
  return table.op == Op::kValueAt ? kValues : kCopies;
}

void Assembler::branch(const Expression& condition, bool truth, Jumps& jumps) {
  const std::vector<Expression>& operands = condition.operands;
  steps_ += kStepsOfNode;
  Jumps past;
  if (condition.op == Op::kNot) {
    branch(operands[0], !truth, jumps);
  } else if (condition.op == Op::kAnd || condition.op == Op::kOr) {
    const bool decides = condition.op == Op::kOr;
    branch(operands[0], decides, decides == truth ? jumps : past);
    branch(operands[1], truth, jumps);
  } else if (condition.op == Op::kCompare) {
    Register left = value(operands.front());
    for (const Expression& link : std::span(operands).subspan(1)) {
      const Expression& other = link.operands.front();
      const Register right = is_list(other.type) ? whole_list(other) : value(other);
      const bool is_last = &link == &operands.back();
      compare(link.op, std::exchange(left, right), right, is_list(other.type), is_last && truth,
              is_last || !truth ? jumps : past);
    }
  } else {
    jump(jumps, truth ? Code::kJumpUnlessZero : Code::kJumpIfZero, value(condition));
  }
  land(past);
}

void Assembler::compare(Op op, Register a, Register b, bool in_list, bool truth, Jumps& jumps) {
  const bool is_negated = op == Op::kUnequal || op == Op::kAtMost || op == Op::kAtLeast || op == Op::kNotIn;
  const bool wanted = truth != is_negated;
  if (op == Op::kIn || op == Op::kNotIn) {
    jump(jumps, wanted ? Code::kJumpUnlessZero : Code::kJumpIfZero,
         compute(in_list ? Code::kIsAmong : Code::kIntersection, a, b));
  } else if (op == Op::kEqual || op == Op::kUnequal) {
    jump(jumps, wanted ? Code::kJumpIfEqual : Code::kJumpUnlessEqual, a, b);
  } else {
    if (op == Op::kGreater || op == Op::kAtMost) std::swap(a, b);
    jump(jumps, wanted ? Code::kJumpIfLess : Code::kJumpUnlessLess, a, b);
  }
}

}  // namespace reelmath::bytecode
