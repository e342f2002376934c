#include "kernel/bytecode/assembler.hpp"

#include <algorithm>

#include "logic/limits.hpp"
#include "machine/logic_facts.hpp"
#include "machine/tick.hpp"

namespace reelmath::bytecode {

using logic::Op;
using logic::Statement;

namespace {

/// It leaves room to scale a count of cells without a check.
constexpr std::int64_t kLargestScale = std::int64_t{1} << 56;

/// Many rounds are played side by side, each with registers of its own.
constexpr std::int64_t kMostWords = 1 << 16;

/// Shares out what the registers leave among the lists that are written.
std::int64_t room_of_list(const Program& program) {
  const std::int64_t written = std::ranges::count(program.lists, true, &ListRegister::is_written);
  const std::int64_t words =
      kMostWords - std::ssize(program.numbers) - std::ssize(program.lists) - 64 * std::ssize(program.grids);
  const std::int64_t room = words / std::max<std::int64_t>(written, 1) / std::int64_t{sizeof(logic::Value) / 8};
  const auto is_too_long = [&](const ListRegister& list) { return list.is_written && list.start.size() > room; };
  if (words < 0 || std::ranges::any_of(program.lists, is_too_long)) throw_overflow();
  return room;
}

}  // namespace

logic::Value Program::scaled(logic::Value value, const logic::Type& type) const {
  if (type == logic::Kind::kNumber) return {scaled(value.number)};
  for (logic::Value& item : value.items) {
    logic::Value& inner = type.kind() == logic::Kind::kObject ? item.items.front() : item;
    if (type.depth() > 0) inner = scaled(std::move(inner), type.item());
  }
  return value;
}

Program::Program(const Game& game) : scale(common_scale(game).value_or(0)) {
  if (scale == 0 || scale > kLargestScale) throw_overflow();
  grids = {{kValued, 0}, {kCopied, scale}};
  Assembler assembler(game, *this);
  for (const ModeId mode : game.modes().ids()) {
    auto& own = entries.emplace_back();
    for (const logic::Hook hook : logic::kHooks) {
      if (game.can_reach(mode)) own.at(static_cast<int>(hook)) = assembler.add(mode, hook);
    }
  }
  longest_copy = room_of_list(*this);
}

Assembler::Assembler(const Game& game, Program& program) : game_(game), program_(program) {
  for (const VariableId id : game.declarations().variables.ids()) add_variable(id);
}

void Assembler::add_variable(VariableId id) {
  const logic::Variable& variable = game_.declarations().variables[id];
  program_.by_lifetime.at(static_cast<int>(variable.lasts)).push_back(id);
  if (variable.type == logic::Kind::kGrid) {
    program_.variables.push_back(static_cast<Register>(program_.grids.size()));
    program_.grids.push_back({new_register(logic::Kind::kCells), program_.scaled(variable.start.number)});
  } else {
    program_.variables.push_back(new_register(variable.type, variable.start));
  }
}

Entry Assembler::add(ModeId mode, logic::Hook hook) {
  const logic::Script& script = game_.mode(mode).hooks[hook];
  mode_ = mode;
  hook_ = hook;
  steps_ = 0;
  temporaries_in_use_ = 0;
  locals_.clear();
  for (const logic::Local& local : script.locals)
    locals_.push_back(is_list(local.type) ? new_register(local.type) : temporary());
  const auto start = static_cast<int>(program_.code.size());
  const bool is_in_turn = shares_session(game_, script);
  readings_.clear();
  if (is_in_turn) read_ahead(script.body);
  const auto after_readings = static_cast<int>(program_.code.size());
  keys_before_hook();
  block(script.body);
  keys_after_hook();
  if (start == std::ssize(program_.code)) return {};
  emit(Code::kEnd, 0);
  const auto spends = [](const Instruction& each) {
    return each.code == Code::kSpend || each.code == Code::kSpendOnList;
  };
  return {start, steps_, std::ranges::any_of(std::span(program_.code).subspan(start), spends),
          is_in_turn ? after_readings : -1};
}

Register Assembler::emit(Code code, Register out, Register a, Register b, int extra) {
  program_.code.push_back({code, out, a, b, extra});
  return out;
}

Register Assembler::compute(Code code, Register a, Register b, int extra, std::optional<Register> out) {
  return emit(code, out ? *out : temporary(), a, b, extra);
}

void Assembler::jump(Jumps& jumps, Code code, Register a, Register b) {
  jumps.push_back(static_cast<int>(program_.code.size()));
  emit(code, 0, a, b);
}

void Assembler::land(const Jumps& jumps) {
  for (const int from : jumps) program_.code[from].extra = static_cast<int>(program_.code.size());
}

Register Assembler::new_register(const logic::Type& type, const logic::Value& start) {
  if (is_list(type)) {
    program_.lists.push_back({program_.scaled(start, type), true});
    return static_cast<Register>(program_.lists.size()) - 1;
  }
  program_.numbers.push_back(program_.scaled(start, type).number.numerator());
  return static_cast<Register>(program_.numbers.size()) - 1;
}

Register Assembler::temporary() {
  if (temporaries_in_use_ == temporaries_.size()) temporaries_.push_back(new_register(logic::Kind::kNumber));
  return temporaries_[temporaries_in_use_++];
}

Register Assembler::new_view(const logic::Type& type, const logic::Value& start) {
  const Register view = new_register(type, start);
  program_.lists[view].is_written = false;
  return view;
}

Register Assembler::known_list(const logic::Type& type, const logic::Value& items) {
  return *known_lists_.insert(new_view(type, items)).first;
}

Register Assembler::raw(std::int64_t number) {
  const auto [entry, is_new] = constants_.try_emplace(number, std::ssize(program_.numbers));
  if (is_new) program_.numbers.push_back(known_numbers_[entry->second] = number);
  return entry->second;
}

Register Assembler::constant(const logic::Value& known, const logic::Type& type) {
  return raw(program_.scaled(known, type).number.numerator());
}

void Assembler::block(const logic::Block& statements) {
  for (const std::size_t in_use = temporaries_in_use_; const Statement& statement : statements) {
    switch (statement.form) {
      case Statement::Form::kAssign: assignment(statement); break;
      case Statement::Form::kIf: if_statement(statement); break;
      case Statement::Form::kFor: for_statement(statement); break;
      case Statement::Form::kBreak: jump(loops_.back().breaks, Code::kJump); break;
      case Statement::Form::kContinue: jump(loops_.back().continues, Code::kJump); break;
      case Statement::Form::kAct: action(statement.expressions.front()); break;
    }
    temporaries_in_use_ = in_use;
  }
}

void Assembler::if_statement(const Statement& choice) {
  Jumps to_end;
  for (std::size_t i = 0; i < choice.blocks.size(); ++i) {
    Jumps to_next;
    if (i < choice.expressions.size()) branch(choice.expressions[i], false, to_next);
    block(choice.blocks[i]);
    if (i + 1 < choice.blocks.size()) jump(to_end, Code::kJump);
    land(to_next);
  }
  land(to_end);
}

void Assembler::repeat(const Statement& loop, const std::function<void(int body)>& next) {
  jump(loops_.emplace_back().continues, Code::kJump);
  const auto body = static_cast<int>(program_.code.size());
  emit(Code::kSpend, 0);
  const std::int64_t outer_steps = std::exchange(steps_, 1);
  block(loop.blocks.front());
  program_.code[body].extra = static_cast<int>(std::min(std::exchange(steps_, outer_steps), limits::kStepsInRound));
  land(loops_.back().continues);
  next(body);
  land(loops_.back().breaks);
  loops_.pop_back();
}

void Assembler::for_statement(const Statement& loop) {
  const Expression& local = loop.expressions[0];
  const Expression& over = loop.expressions[1];
  const Register item = locals_[local.id];
  if (over.op == Op::kRange) return range_loop(loop, item);
  if (!is_list(over.type)) {
    const Register rest = compute(Code::kMove, value(over));
    return repeat(loop, [&](int body) { emit(Code::kNextCell, item, rest, 0, body); });
  }
  Register items = whole_list(over);
  if (is_worth_unrolling(loop, items)) return unroll(loop, items);
  if (over.op != Op::kConstant) items = emit(Code::kCopyList, new_register(over.type), items);
  const Register index = compute(Code::kMove, constant(0));
  repeat(loop,
         [&](int body) { emit(is_list(local.type) ? Code::kNextList : Code::kNextItem, item, items, index, body); });
}

/// In the copies of the body, all that follows from the item alone is known.
bool Assembler::is_worth_unrolling(const Statement& loop, Register items) const {
  constexpr std::size_t kMostCopies = 8;
  const Expression& local = loop.expressions[0];
  bool is_assigned = false;
  for_each_statement(loop.blocks.front(), [&](const Statement& inner) {
    const bool assigns = inner.form == Statement::Form::kAssign || inner.form == Statement::Form::kFor;
    is_assigned =
        is_assigned || (assigns && inner.expressions[0].op == Op::kLocal && inner.expressions[0].id == local.id);
  });
  return loops_.empty() && !is_assigned && !is_list(local.type) && known_lists_.contains(items) &&
         program_.lists[items].start.items.size() <= kMostCopies;
}

void Assembler::unroll(const Statement& loop, Register items) {
  const int local = loop.expressions[0].id;
  const Register own = locals_[local];
  loops_.emplace_back();
  for (const logic::Value& item : std::vector(program_.lists[items].start.items)) {
    emit(Code::kMove, own, locals_[local] = raw(item.number.numerator()));
    steps_ += kStepsOfNode;
    block(loop.blocks.front());
    land(std::exchange(loops_.back().continues, {}));
  }
  land(loops_.back().breaks);
  loops_.pop_back();
  locals_[local] = own;
}

void Assembler::range_loop(const Statement& loop, Register item) {
  std::vector<Register> bounds;
  if (loop.expressions[1].operands.size() == 1) bounds.push_back(compute(Code::kMove, constant(0)));
  for (const Expression& bound : loop.expressions[1].operands)
    bounds.push_back(compute(Code::kMove, scaled_count(unscaled(value(bound)))));
  const Register counter = bounds[0];
  const Register step = bounds.size() == 3 ? bounds[2] : constant(1);
  // The passes that are left: (end - start) / step, rounded up.
  const Register left = operation(Op::kSubtract, constant(0),
                                  operation(Op::kFloorDivide, operation(Op::kSubtract, counter, bounds[1]), step));
  repeat(loop, [&](int body) {
    jump(loops_.back().breaks, Code::kJumpUnlessLess, constant(0), left);
    emit(Code::kSubtract, left, left, constant(1));
    emit(Code::kMove, item, counter);
    emit(Code::kAdd, counter, counter, step);
    emit(Code::kJump, 0, 0, 0, body);
  });
}

void Assembler::assignment(const Statement& statement) {
  const Expression& target = statement.expressions[0];
  const Expression& source = statement.expressions[1];
  const std::optional<Op> combine = statement.combine;
  if (is_list(target.type)) {
    const Register given = whole_list(source);
    emit(Code::kCopyList, value(target), given, 0, target.op == Op::kVariable);
    return;
  }
  if (target.op == Op::kLocal || target.op == Op::kVariable) {
    const Register stored = value(target);
    const Register given = combine ? operation(*combine, stored, value(source), stored) : value(source, stored);
    if (given != stored) emit(Code::kMove, stored, given);
    return;
  }
  const Register given = value(source);
  if (target.op == Op::kItem) {
    const Register list = value(target.operands[0]);
    const Register index = value(target.operands[1]);
    emit(Code::kSetItem, list, combine ? operation(*combine, compute(Code::kItem, list, index), given) : given, index);
  } else if (!target.operands.empty()) {
    assign_cells(statement, given);
  } else {
    assign_kept_name(target.op, combine ? operation(*combine, kept_name(target.op), given) : given);
  }
}

void Assembler::assign_cells(const Statement& statement, Register given) {
  const Expression& table = statement.expressions.front();
  const Register cells = cells_in_brackets(table);
  if (table.op == Op::kSymbolAt) {
    emit(Code::kWriteSymbol, 0, cells, given);
  } else if (!statement.combine) {
    emit(Code::kWriteCells, 0, cells, given, table_of(table));
  } else {
    emit(Code::kChangeCells, static_cast<int>(*statement.combine), cells, given, table_of(table));
  }
}

void Assembler::assign_kept_name(Op op, Register given) {
  switch (op) {
    case Op::kSpinsLeft: emit(Code::kAtMost, kSpinsLeft, unscaled(given), 0, limits::kSpinsLeft); break;
    case Op::kReelSet:
      emit(Code::kAtMost, kReelSet, unscaled(given), 0,
           static_cast<int>(game_.mode(mode_).reel_sets.values.size()) - 1);
      break;
    case Op::kHeld:
    case Op::kLeaving: emit(Code::kIntersection, kept_name(op), given, kWindow); break;
    default: emit(Code::kNotNegative, kept_name(op), given);
  }
}

void Assembler::action(const Expression& call) {
  steps_ += kStepsOfNode;
  const std::vector<Expression>& arguments = call.operands;
  switch (call.op) {
    case Op::kPay:
      emit(Code::kPay, 0, value(arguments[0]), 0, game_.prize(mode_, RuleId(call.id), 0)->id.value());
      break;
    case Op::kTrack: emit(Code::kTrack, 0, value(arguments[0]), 0, call.id); break;
    case Op::kAward: award(call); break;
    case Op::kNudge: {
      const Register reel = value(arguments[0]);
      emit(Code::kNudge, 0, reel, unscaled(value(arguments[1])));
      break;
    }
    default: emit(Code::kMove, kAgain, constant(1));
  }
}

void Assembler::award(const Expression& call) {
  // It copies every variable, and up to a board of cells.
  std::int64_t items = game_.mode(mode_).max_cells() + 1;
  for (const logic::Variable& variable : game_.declarations().variables)
    items += variable.type == logic::Kind::kGrid ? 64 : variable.start.size();
  steps_ += kStepsOfNode * items;
  const Register spins = compute(Code::kAtMost, unscaled(value(call.operands.front())), 0, limits::kSpinsLeft);
  const bool adds = ModeId(call.id) == mode_ && hook_ != logic::Hook::kFeatureEnd;
  if (!adds || call.operands.size() > 1) emit(Code::kBeginAward, 0, spins, 0, call.id);
  for (const Expression& keyword : std::span(call.operands).subspan(1)) {
    const Expression& given = keyword.operands.front();
    const Register source = is_list(given.type) ? whole_list(given) : value(given);
    emit(keyword.id == logic::kHeldKeyword ? Code::kHandCells : Code::kHandVariable, 0, source, 0, keyword.id);
  }
  if (game_.mode(mode_).retrigger) emit(Code::kEndAward, 0, spins, 0, adds);
}

}  // namespace reelmath::bytecode
