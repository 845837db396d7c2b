/* A contradictory model, in which a literal and its negation can both hold.

   Source: Lamma, Pereira and Riguzzi, "Belief Revision by Multi-Agent Genetic Search",
   Example 2.2. The paper declares no revisables here; b and c are the literals without rules.
*/

:- use_module(library(lamarck)).

revisable(b).
revisable(c).

a :- not b.
-a :- not c.
d :- a.
e :- -a.

/** <examples>

% By coherence, -a gives `not a`, and so `not d`.
?- forall(member(L, [false, a, -a, not a, not -a, d, not d, e, not e]), holds(L, [])).
true.

?- holds(b, []).
false.

?- setof(Revision, revision(Revision, []), Revisions).
Revisions = [[b], [c]].

?- holds(not d, [revision([c])]).
false.

*/
