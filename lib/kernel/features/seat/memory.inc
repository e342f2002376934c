// Part of feature_player.cpp: between a lane's registers and the form in which a waiting feature keeps them.

Feature Seat::feature_for(Grant grant) const {
  const Mode& awarded = game().mode(grant.mode);
  const SymbolSet symbols = awarded.kept_from_trigger();
  const bool keeps = !symbols.empty() && bank_.has_boards;
  return {grant.mode,
          FeatureState::start(awarded, grant.spins, cells_as_held(keeps ? on_board()(Selector(symbols)) : Bitboard()))};
}

void Seat::add_award(Feature feature) const {
  notes().awarded.push_back(std::move(feature));
  bank_.awarded |= Lanes::only(lane_);
  require(notes().awarded.size() <= limits::kAwardsInSpin);
}

void Seat::start_awards() const {
  std::vector<RuleAward>& awards = notes().rule_awards;
  std::ranges::sort(awards, {}, [](const RuleAward& award) { return std::pair(award.order, award.place); });
  for (const auto& [order, place, grant] : awards) {
    if (grant.mode == tables_.id) {
      at(kOwnSpins) = add_spins(static_cast<int>(at(kOwnSpins)), grant.spins);
    } else if (grant.spins > 0) {
      add_award(feature_for(grant));
    }
  }
  awards.clear();
  bank_.rule_awards = bank_.rule_awards - Lanes::only(lane_);
}

/// The lane has just been seated, as for a new feature.
void Seat::resume(const FeatureState& state) const {
  at(kSpinsLeft) = state.spins_left;
  at(kSpinsPlayed) = state.spins_played;
  at(kMeter) = times(tables_.factors.meter_parts, state.meter);
  at(kFeatureWin) = state.win.ticks();
  if (!state.variables.empty()) load_variables(logic::Lifetime::kFeature, state.variables);
  Bitboard cells;
  for (const auto& [position, cell] : state.held) {
    cells.add(position);
    board()[cell_at(position)] = cell.symbol.value();
    if (cell.value != 0) values().set(cell_at(position), times(bank_.scale, cell.value));
    if (cell.copies > 1) copies().set(cell_at(position), bank_.scaled(cell.copies));
  }
  at(kHeld) = number_of(cells);
}

void Seat::resume(const OpenRound& round) const {
  at(kRound) = round.round;
  at(kSpinsInRound) = round.spins;
  at(kSteps) = round.steps;
  at(kRoundWin) = bank_.ledger.wins[round.round];
  if (!round.variables.empty()) load_variables(logic::Lifetime::kRound, round.variables);
}

void Seat::suspend(OpenRound& round) const {
  stack_what_is_left(round.stack);
  if (round.stack.empty()) return;
  round.spins = static_cast<int>(at(kSpinsInRound));
  round.steps = at(kSteps);
  round.variables = stored_variables(logic::Lifetime::kRound);
}

/// The feature itself if it has spins left, under those that it has awarded.
void Seat::stack_what_is_left(std::vector<Feature>& stack) const {
  if (at(kSpinsLeft) > 0) {
    stack.push_back({tables_.id,
                     {static_cast<int>(at(kSpinsLeft)), static_cast<int>(at(kSpinsPlayed)),
                      Fraction(at(kMeter), tables_.factors.meter_parts), cells_as_held(held()),
                      stored_variables(logic::Lifetime::kFeature), Credits(checked_add(at(kFeatureWin), at(kWin)))}});
  }
  if (!bank_.awarded.has(lane_)) return;
  std::vector<Feature>& awarded = notes().awarded;
  std::move(awarded.rbegin(), awarded.rend(), std::back_inserter(stack));
  awarded.clear();
  bank_.awarded = bank_.awarded - Lanes::only(lane_);
}

void Seat::load_variables(logic::Lifetime lasts, const std::vector<logic::Value>& slots) const {
  const bytecode::Program& program = bank_.program;
  for (const VariableId id : program.lasting(lasts)) {
    const logic::Variable& variable = game().declarations().variables[id];
    const logic::Value& value = slots[variable.slot];
    const Register index = program.variables[id];
    switch (variable.type.kind()) {
      case logic::Kind::kGrid:
        grid(index).changed_cells = 0;
        for (const Position cell : value.cells) grid(index).set(cell_at(cell), program.scaled(value.grid_at(cell)));
        break;
      case logic::Kind::kList: *list(index) = program.scaled(value, variable.type); break;
      case logic::Kind::kCells: at(index) = number_of(packed(value.cells)); break;
      default: at(index) = program.scaled(value, variable.type).number.numerator();
    }
  }
}

logic::Value Seat::stored(const logic::Type& type, Register index) const {
  logic::Value value;
  switch (type.kind()) {
    case logic::Kind::kGrid:
      value.number = bank_.fraction(grid(index).start);
      for (const int cell : SetBits(grid(index).changed()))
        value.set_grid_at(position_of(cell), bank_.fraction(grid(index)[cell]));
      return value;
    case logic::Kind::kList:
      for (const logic::Value& each : list(index)->items)
        value.items.push_back({bank_.fraction(each.number.numerator())});
      return value;
    case logic::Kind::kNumber: return {bank_.fraction(at(index))};
    case logic::Kind::kCell:
    case logic::Kind::kCells:
      for (const Position cell : cells_in(index)) value.cells.add(cell);
      return value;
    default: return {at(index)};
  }
}

std::vector<logic::Value> Seat::stored_variables(logic::Lifetime lasts) const {
  std::vector<logic::Value> stored_values;
  for (const VariableId id : bank_.program.lasting(lasts))
    stored_values.push_back(stored(game().declarations().variables[id].type, bank_.program.variables[id]));
  return stored_values;
}

/// As ChoiceView gives it. `type` and `index` are those of a variable or a local.
logic::Value Seat::cue_of(Cue::Kind kind, const logic::Type& type, Register index) const {
  const auto credits = [&](std::int64_t a, std::int64_t b) {
    return logic::Value{game().to_fraction(Credits(checked_add(a, b)))};
  };
  const std::int64_t spin_win = at(kWin) - at(kWinBefore);
  switch (kind) {
    case Cue::Kind::kSpinsLeft: return {at(kSpinsLeft)};
    case Cue::Kind::kSpinsPlayed: return {at(kSpinsPlayed)};
    case Cue::Kind::kRoundWin:
      return credits(
          std::min(checked_add(at(kRoundWin), at(kWinBefore)), game().policy()->relevance.most_round_win().ticks()),
          spin_win);
    case Cue::Kind::kFeatureWin: return credits(at(kFeatureWin), at(kWin));
    case Cue::Kind::kSpinWin: return credits(spin_win, 0);
    case Cue::Kind::kBoard: require(bank_.has_boards); return cells_cue(cells_as_held(window()));
    default: return stored(type, index);
  }
}

int Seat::advised_option(const bytecode::AdvisedChoice& choice) const {
  require(choice.advice != nullptr);
  std::vector<logic::Value> cues;
  for (const auto& [type, index] : choice.cues)
    cues.push_back(cue_of(choice.advice->cues[cues.size()].kind, type, index));
  const auto row = choice.advice->rows.find(cues);
  require(row != choice.advice->rows.end());
  return row->second.option;
}
