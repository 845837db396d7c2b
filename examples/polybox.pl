/* The textbook network of three multipliers and two adders, as in de Kleer and Williams, "Diagnosing
   multiple faults" (1987). A broken part may put out any number.

       x = a * c   (m1)        f = x + y   (a1)
       y = b * d   (m2)        g = y + z   (a2)
       z = c * e   (m3)
*/

:- use_module(library(lamarck)).

revisable(broken(Part)) :- computes(Part, _, _).

observable(Wire, range(0, 65535)) :- member(Wire, [a, b, c, d, e, f, g, x, y, z]).

computes(m1, x, value(a) * value(c)).
computes(m2, y, value(b) * value(d)).
computes(m3, z, value(c) * value(e)).
computes(a1, f, value(x) + value(y)).
computes(a2, g, value(y) + value(z)).

false(Part) :- computes(Part, Wire, Result), not broken(Part), value(Wire) =\= Result.

% Both outputs should be 12.
seen([a = 3, b = 2, c = 2, d = 3, e = 3, f = 10, g = 12]).

/** <examples>

?- seen(_Seen), setof(Revision, revision(Revision, [observe(_Seen)]), All).
All = [[broken(a1)], [broken(a2), broken(m2)], [broken(m1)], [broken(m2), broken(m3)]].

% If it is the first multiplier, what does that put out?
?- seen(_Seen), holds(x = Value, [in(every), revision([broken(m1)]), observe(_Seen)]).
Value = 4.

% Measuring x tells the two single faults apart.
?- seen(_Seen), next_probe(_Probe, [observe(_Seen)]), get_dict(outcomes, _Probe, Outcomes).
Outcomes = [(x=4)-0.5, (x=6)-0.5].

?- seen(_Seen), revise(Revision, [observe([x = 6|_Seen])]).
Revision = [broken(a1)].

*/
