% The fewest cells whose formulas must be wrong, given the inputs and the values that the results should have.

revisable(wrong(Cell)) :- formula(Cell, _, _, _).
observable(cell(_), range(0, Top)) :- top(Top).

result(add, A, B, A + B).
result(subtract, A, B, A - B).
result(larger, A, B, max(A, B)).
result(smaller, A, B, min(A, B)).
result(gap, A, B, abs(A - B)).
result(weigh, A, B, 2 * A + B).
result(multiply, A, B, A * B).

false(Cell) :-
    formula(Cell, Operation, A, B),
    result(Operation, value(cell(A)), value(cell(B)), Result),
    not wrong(Cell),
    value(cell(Cell)) =\= Result.

readings(Readings) :- findall(cell(Cell) = Value, known(Cell, Value), Readings).
