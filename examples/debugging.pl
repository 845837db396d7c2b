/* Finding the wrong clause of a program. An insertion sort loses elements. Its clauses are made
   retractable, and its tests become constraints: a revision then withdraws the clauses that are to
   blame for a wrong answer, and keeps those that the right answers need.

   Source: a faulty insertion sort is the customary example of declarative debugging.
*/

:- use_module(library(lamarck)).

isort([], []).
isort([X|Xs], Sorted) :- isort(Xs, Rest), insert(X, Rest, Sorted).

insert(X, [], [X]).
insert(X, [Y|Ys], [X, Y|Ys]) :- X =< Y.
insert(X, [Y|Ys], Zs) :- X > Y, insert(X, Ys, Zs).

retractable(isort(_, _)).
retractable(insert(_, _, _)).

observable(tested(List)) :- member(List, [[1], [1, 2], [2, 1], [1, 3, 2]]).
observable(passed(List)) :- member(List, [[1], [1, 2]]).

false(wrong(List)) :- tested(List), isort(List, Answer), not msort(List, Answer).
false(lost(List))  :- passed(List), msort(List, Sorted), not isort(List, Sorted).

/** <examples>

?- holds(isort([2, 1], Sorted)).
Sorted = [2].

% The failing test alone casts suspicion on each clause that it ran.
?- aggregate_all(count, revision(_, [observe([tested([2, 1])])]), Suspects).
Suspects = 4.

% A test that passes clears three of them. The last drops Y.
?- forall(revision([retract(_Clause)], [observe([tested([2, 1]), passed([1, 2])])]),
          portray_clause(_Clause)).
insert(A, [B|C], D) :-
    A>B,
    insert(A, C, D).
true.

*/
