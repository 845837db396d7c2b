/* Debugging a spreadsheet. The user knows that some cells are right, and that others are wrong, without
   knowing what those should be. Which formulas can be to blame?

   The quantity of a cell is the value that it would have if all the formulas were right.
*/

:- use_module(library(lamarck)).

% The formula for `tax` leaves out the labour.
formula(parts,    cell(price) * cell(count)).
formula(labour,   cell(rate) * cell(hours)).
formula(net,      cell(parts) + cell(labour)).
formula(tax,      cell(parts) * 0.2).
formula(total,    cell(net) + cell(tax)).
formula(discount, min(cell(net) * 0.1, 50)).
formula(due,      cell(total) - cell(discount)).

revisable(wrong(Cell)) :- formula(Cell, _).

observable(cell(_), range(0, 1000000, 0.01)).
observable(disputed(_, _)).

% Each cell of a formula becomes its value.
valued(cell(Name), Value) => Value = value(cell(Name)).
valued(Formula, Value), compound(Formula) => mapargs(valued, Formula, Value).
valued(Number, Value) => Value = Number.

false(formula(Cell)) :- formula(Cell, Formula), valued(Formula, Value), not wrong(Cell), value(cell(Cell)) =\= Value.
false(disputed(Cell)) :- disputed(Cell, Shown), value(cell(Cell)) =:= Shown.

inputs([cell(price) = 12.5, cell(count) = 8, cell(rate) = 40, cell(hours) = 3]).

/** <examples>

% The sheet shows 218 due, which is wrong.
?- inputs(_Inputs), suspects(_Ranked, [observe([disputed(due, 218)|_Inputs])]), length(_Ranked, Count).
Count = 7.

% The net amount is right, and the total of 240 is wrong too.
?- inputs(_Inputs),
   setof(Revision, revision(Revision, [observe([cell(net) = 220, disputed(total, 240), disputed(due, 218)|_Inputs]), minimal(cost)]), All).
All = [[wrong(tax)], [wrong(total)]].

% The total should be 264. If the tax is to blame, what should that be?
?- inputs(_Inputs), holds(cell(tax) = Tax, [in(every), revision([wrong(tax)]), observe([cell(total) = 264|_Inputs])]).
Tax = 44.0.

*/
