#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "kernel/bytecode/bytecode.hpp"

namespace reelmath::bytecode {

/// Adds hooks to a program. Operands are evaluated in the plain interpreter's order, so both make the same draws.
class Assembler {
 public:
  Assembler(const Game& game, Program& program);

  /// The script may be empty, since the keys of the mode act at its hooks too.
  Entry add(ModeId mode, logic::Hook hook);

 private:
  using Expression = logic::Expression;
  /// Jumps that still lack their target.
  using Jumps = std::vector<int>;

  struct Loop {
    Jumps breaks;
    Jumps continues;
  };

  // assembler.cpp
  Register emit(Code code, Register out, Register a = 0, Register b = 0, int extra = 0);
  /// Into a temporary, unless `out` names one.
  Register compute(Code code, Register a = 0, Register b = 0, int extra = 0, std::optional<Register> out = {});
  void jump(Jumps& jumps, Code code, Register a = 0, Register b = 0);
  void land(const Jumps& jumps);
  Register new_register(const logic::Type& type, const logic::Value& start = {});
  /// A number that is not read after the present statement.
  Register temporary();
  /// A list that is never written through this register.
  Register new_view(const logic::Type& type, const logic::Value& start = {});
  Register known_list(const logic::Type& type, const logic::Value& items);
  /// A register that holds just this, unscaled.
  Register raw(std::int64_t number);
  Register unscaled(Register number) { return program_.scale == 1 ? number : compute(Code::kUnscale, number); }
  Register constant(Fraction number) { return constant({number}, logic::Kind::kNumber); }
  Register constant(const logic::Value& known, const logic::Type& type);

  void add_variable(VariableId id);
  void block(const logic::Block& statements);
  void if_statement(const logic::Statement& choice);
  void for_statement(const logic::Statement& loop);
  /// The body goes on until the jump that `next` emits is not taken.
  void repeat(const logic::Statement& loop, const std::function<void(int body)>& next);
  bool is_worth_unrolling(const logic::Statement& loop, Register items) const;
  void unroll(const logic::Statement& loop, Register items);
  void range_loop(const logic::Statement& loop, Register item);
  void assignment(const logic::Statement& statement);
  void assign_cells(const logic::Statement& statement, Register given);
  void assign_kept_name(logic::Op op, Register given);
  void action(const Expression& call);
  void award(const Expression& call);

  // assemble_readings.cpp
  /// Returns false once the board may have changed.
  bool read_ahead(const logic::Block& statements);
  void read_ahead(const Expression& expression);

  // assemble_keys.cpp
  void keys_before_hook();
  void keys_after_hook();
  void grow_meter(Meter::Growth growth, Register times);
  void hold_and_extend();
  void limit_spins();

  // assemble_expressions.cpp
  Register value(const Expression& expression, std::optional<Register> out = {});
  Register kept_name(logic::Op op);
  Register scaled_count(Register count);
  Register amount(Register ticks);
  Register operation(logic::Op op, Register a, Register b, std::optional<Register> out = {});
  Register item(const Expression& expression);
  std::optional<Register> known_item(const Expression& expression, Register whole, Register key);
  Register item_of(Register list, Register index, const logic::Type& type);
  /// A list that will be read from end to end.
  Register whole_list(const Expression& expression);
  Register list(const Expression& expression);
  Register either(const Expression& expression);
  Register summary(const Expression& call);
  Register board_call(const Expression& call);
  Register drawn(const Expression& call);
  Register showing(const Expression& selector);
  Register showing(const SymbolSet& symbols);
  Register choice(const Expression& call);
  Register cells_in_brackets(const Expression& table);
  int table_of(const Expression& table) const;
  /// Adds the jumps that are taken if the condition is `truth`.
  void branch(const Expression& condition, bool truth, Jumps& jumps);
  void compare(logic::Op op, Register a, Register b, bool in_list, bool truth, Jumps& jumps);

  const Game& game_;
  Program& program_;
  std::map<std::int64_t, Register> constants_;
  std::map<Register, std::int64_t> known_numbers_;  // the same, the other way
  std::set<Register> known_lists_;
  std::vector<Register> temporaries_;
  std::size_t temporaries_in_use_ = 0;
  std::map<ConstantId, Register> constant_lists_;
  ModeId mode_;
  logic::Hook hook_ = logic::Hook::kBoard;
  std::vector<Register> locals_;
  std::map<const Expression*, Register> readings_;  // that have been made ahead
  std::vector<Loop> loops_;
  std::int64_t steps_ = 0;  // of the present loop's body, or of the hook
};

/// More than the plain interpreter spends on any one part of an expression, lists aside.
constexpr int kStepsOfNode = 120;

inline bool is_list(const logic::Type& type) { return type.kind() >= logic::Kind::kList; }

}  // namespace reelmath::bytecode
