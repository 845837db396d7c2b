/* A stand-in for the paper's voter, whose netlist is lost: a circuit of the same size, with 59
   gates, 4 outputs and 8 constraints. It counts 15 ballots with 11 full adders, and buffers the
   four bits of the tally. An abnormal gate predicts nothing or, if `inverting` is observed, the
   opposite of what a sound one does.
*/

:- module(voter, []).
:- use_module(library(lamarck)).
:- use_module(library(lists), [member/2, nth1/3]).

revisable(ab(Gate)) :- gate(Gate, _, _).

observable(obs(Net, Value)) :- port(Net), between(0, 1, Value).
observable(inverting).

false(output(Bit, Seen)) :-
    tally(Bit, _), between(0, 1, Seen), Other is 1 - Seen,
    obs(out(Bit), Seen), val(out(Bit), Other).

val(ballot(N), Value) :- obs(ballot(N), Value).
val(Gate, Value) :- sound(Gate, Value), not ab(Gate).
val(Gate, Value) :- Other is 1 - Value, sound(Gate, Other), ab(Gate), inverting.

sound(Gate, Value) :- gate(Gate, buffer, [Pin]), val(Pin, Value).
sound(Gate, Value) :- gate(Gate, Kind, [A, B]), truth(Kind, X, Y, Value), val(A, X), val(B, Y).

truth(Kind, X, Y, Value) :-
    between(0, 1, X),
    between(0, 1, Y),
    member(Kind-Formula, [and-(X /\ Y), or-(X \/ Y), xor-(X xor Y)]),
    Value is Formula.

port(ballot(N)) :- between(1, 15, N).
port(out(Bit)) :- tally(Bit, _).

gate(half(N), xor, [A, B]) :- adder(N, A, B, _).
gate(sum(N), xor, [half(N), C]) :- adder(N, _, _, C).
gate(both(N), and, [A, B]) :- adder(N, A, B, _).
gate(passed(N), and, [half(N), C]) :- adder(N, _, _, C).
gate(carry(N), or, [both(N), passed(N)]) :- adder(N, _, _, _).
gate(out(Bit), buffer, [Net]) :- tally(Bit, Net).

% Adders 1 to 7 add ones, 8 to 10 twos, and 11 fours.
adder(1, ballot(1), ballot(2), ballot(3)).
adder(2, ballot(4), ballot(5), ballot(6)).
adder(3, ballot(7), ballot(8), ballot(9)).
adder(4, ballot(10), ballot(11), ballot(12)).
adder(5, sum(1), sum(2), ballot(13)).
adder(6, sum(3), sum(4), ballot(14)).
adder(7, sum(5), sum(6), ballot(15)).
adder(8, carry(1), carry(2), carry(5)).
adder(9, carry(3), carry(4), carry(6)).
adder(10, sum(8), sum(9), carry(7)).
adder(11, carry(8), carry(9), carry(10)).

tally(0, sum(7)).
tally(1, sum(10)).
tally(2, sum(11)).
tally(3, carry(11)).

% Nine ballots are for, and the circuit counts seven: it has lost a carry.
observation(obs(ballot(N), Value)) :- nth1(N, [1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0, 1, 0], Value).
observation(obs(out(Bit), Value)) :- tally(Bit, _), Value is getbit(7, Bit).
