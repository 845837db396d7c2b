% The fewest true variables that satisfy a formula of three literals a clause.

revisable(true(Variable)) :- variable(Variable).

satisfied(Clause) :- positive(Clause, Variable), true(Variable).
satisfied(Clause) :- negative(Clause, Variable), not true(Variable).

false :- required(Clause), not satisfied(Clause).
