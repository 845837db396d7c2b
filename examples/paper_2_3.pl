/* Support sets, removal sets and revisions.

   Source: Lamma, Pereira and Riguzzi, "Belief Revision by Multi-Agent Genetic Search",
   Example 2.3. Our copy of the paper lacks the program; this one gives the model and the support
   sets that it prints.
*/

:- use_module(library(lamarck)).

revisable(c).
revisable(d).
revisable(e).

:- dynamic t/0.

a.

p :- t.
p :- a, not b.
-p :- not c.

b :- c, a.
b :- d.
-b :- not e.

/** <examples>

?- setof(Set, support_set(false, Set, []), Sets).
Sets = [[not c, not d], [not c, not e]].

?- setof(Set, removal_set(false, Set, []), Sets).
Sets = [[not c], [not d, not e]].

% Making c true is not enough: it brings a new clash, of b with -b.
?- holds(false, [revision([c])]).
true.

?- setof(Revision, revision(Revision, []), Revisions).
Revisions = [[c, e], [d, e]].

*/
