/* Recovering a lender's policy from its decisions. The applications are made up here: the policy
   is policy/2, one decision in twenty is made at random, and one income in fifty is unknown.

   Source: made for this pack.
*/

:- use_module(library(lamarck/induce)).

policy(Loan, refuse) :- get_dict(arrears, Loan, yes), !.
policy(Loan, refuse) :- _{income:Income, months:Months} :< Loan, Income =< 2000, Months > 24, !.
policy(Loan, review) :- _{purpose:business, amount:Amount} :< Loan, Amount > 10000, !.
policy(_, grant).

loans(Count, Loans) :-
    findall(Loan, ( between(1, Count, Number), loan(Number, Loan) ), Loans).

loan(Number, Loan) :-
    pick(Number-arrears, [no, no, no, no, no, yes], Arrears),
    pick(Number-months, [12, 24, 36, 48, 60], Months),
    pick(Number-purpose, [business, car, home, study], Purpose),
    draw(Number-age, 18, 70, Age),
    draw(Number-amount, 500, 30000, Amount),
    draw(Number-income, 800, 5000, Income),
    Facts = loan{id:Number, age:Age, amount:Amount, arrears:Arrears, income:Income,
                 months:Months, purpose:Purpose},
    (   draw(Number-whim, 1, 20, 1)
    ->  pick(Number-decision, [grant, refuse, review], Decision)
    ;   policy(Facts, Decision)
    ),
    (   draw(Number-unknown, 1, 50, 1)
    ->  put_dict(_{class:Decision, income:(?)}, Facts, Loan)
    ;   put_dict(class, Facts, Decision, Loan)
    ).

% A number that looks random, and is the same on every machine.
draw(Key, Low, High, Number) :-
    term_to_atom(Key, Text),
    sha_hash(Text, [A, B, C|_], []),
    Number is Low + (A << 16 + B << 8 + C) mod (High - Low + 1).

pick(Key, Choices, Choice) :-
    length(Choices, Count),
    draw(Key, 1, Count, Index),
    nth1(Index, Choices, Choice).

/** <examples>

?- loans(2000, _Loans), learn_rules(_Loans, _Rules, []), print_rules(_Rules).
if arrears = yes then refuse (300 of 308)
else if income =< 2002 and months > 30 then refuse (299 of 307)
else if amount > 10000 and purpose = business then review (209 of 215)
else grant (1121 of 1170)
true.

% Rules need only the columns that they test.
?- loans(2000, _Loans), learn_rules(_Loans, _Rules, []),
   classify(_Rules, _{arrears:no, income:1500, months:48}, Class).
Class = refuse.

*/
