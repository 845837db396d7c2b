/* A part that may do anything. A full adder has five gates, and nothing is known of how one fails: a
   faulty gate gives whichever output fits, and may give another in the next test.

   Source: the full adder is the customary example of model-based diagnosis.
*/

:- use_module(library(lamarck)).

gate(x1,    xor, a,  b).
gate(sum,   xor, x1, c).
gate(a1,    and, a,  b).
gate(a2,    and, x1, c).
gate(carry, or,  a1, a2).

revisable(faulty(Gate)) :- gate(Gate, _, _, _).
unobservable(happens_high(Gate)) :- gate(Gate, _, _, _).

% A test lists the inputs that are on, and the outputs that were read.
observable(on(Input)) :- member(Input, [a, b, c]).
observable(reads(Gate, Bit)) :- gate(Gate, _, _, _), member(Bit, [0, 1]).

high(Input) :- on(Input).
high(Gate)  :- gate(Gate, Kind, X, Y), not faulty(Gate), gives_high(Kind, X, Y).
high(Gate)  :- faulty(Gate), happens_high(Gate).

gives_high(and, X, Y) :- high(X), high(Y).
gives_high(or,  X, Y) :- high(X) ; high(Y).
gives_high(xor, X, Y) :- exactly(1, [high(X), high(Y)]).

false(reading(Gate)) :- reads(Gate, 1), not high(Gate).
false(reading(Gate)) :- reads(Gate, 0), high(Gate).

% 1 + 0 + 1 comes out as 1 the first time, and as 2 the second.
test(wrong, [on(a), on(c), reads(sum, 1), reads(carry, 0)]).
test(right, [on(a), on(c), reads(sum, 0), reads(carry, 1)]).

/** <examples>

?- test(wrong, _Test), findall(Faults, revision(Faults, [observe(_Test)]), All).
All = [[faulty(x1)], [faulty(...), faulty(sum)], [faulty(...), faulty(sum)]].

% The same inputs give two results. No gate that is stuck or inverted could do that.
?- findall(_Test, test(_, _Test), _Tests), revise(Faults, [cases(_Tests)]).
Faults = [faulty(x1)].

% What did the gate do in the failing test?
?- test(wrong, _Test), why(not high(x1), [observe(_Test), revision([faulty(x1)])]).
not high(x1)            % every rule is blocked
  faulty(x1)            % blocks anything.pl:23; revised
  not happens_high(x1)  % blocks anything.pl:24; chosen to fit
true.

% A probe at x1 reads 1 in the failing test, which clears it. One gate is then faulty for certain.
?- test(wrong, _Test), holds(faulty(Gate), [in(every), observe([reads(x1, 1)|_Test])]).
Gate = sum.

*/
