/* The smallest contradiction: b is assumed false, and a constraint denies it.

   Source: Lamma, Pereira and Riguzzi, "Belief Revision by Multi-Agent Genetic Search",
   Example 2.1.
*/

:- use_module(library(lamarck)).

revisable(b).

a.

false :- a, not b.

/** <examples>

?- holds(false, []).
true.

?- revise(Revision).
Revision = [b].

% The three-valued revision only stops assuming that b is false.
?- revise(Revision, [revise_to(undefined)]).
Revision = [b].

*/
