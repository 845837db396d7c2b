% The model behind diagnose_circuit/4: the defects of real parts, against a tester's log.
%
% It has three values. A net is 1 if high(Net) holds, 0 if `not high(Net)` does, and else unknown,
% which the well-founded semantics carries through the gates. An unknown value violates nothing.
%
% The netlist and the log give these facts:
%
%     input(Net)   constant(Net, Value)   drawn(Net, Kind, Pins)   flip_flop(Q, D)
%     forced(Q, Net)   Net is Q after its asynchronous controls
%     forks(Net)       it goes to several places, so that one of them may be cut off alone
%     applied(Net)     the log gives this input, or this flip-flop's state
%     loose(Net)       but not in every row
%     clocked(Q)       its state comes from the row before
%     three_valued     some input or state is unknown
%     compared(Port)   the log has what was read at this net, or at captured(Q)
%
% Any net may be stuck or inverted. The search adds facts that bring in the finer defects, of which
% there are too many to have them everywhere:
%
%     suspect(Net)                 the pins of its gate, and its kind, may be wrong
%     near(Net, Other, Kind)       the two may be bridged

:- use_module(library(lamarck)).
:- discontiguous selected/2.
:- include(pins).
:- include(functions).

:- dynamic input/1, output/1, idle/1, constant/2, drawn/3, flip_flop/2, applied/1, loose/1, clocked/1,
           compared/1, forced/2, forks/1, suspect/1, near/3, three_valued/0.
:- dynamic obs/2, running/0, never/0, was/2.
:- dynamic stuck/2, inverted/1, stuck_pin/3, stuck_output/2, wrong_gate/2, bridge/3, starts/2.

%!  observable(?Observation) is nondet.

observable(obs(Port, Value)) :- ( applied(Port) ; compared(Port) ), between(0, 1, Value).
observable(was(Q, Value)) :- clocked(Q), between(0, 1, Value).
observable(running).
observable(never).

%!  revisable(?Change) is nondet.

revisable(stuck(Net, Value)) :- site(Net), between(0, 1, Value).
revisable(inverted(Net)) :- site(Net).
revisable(stuck_output(Port, Value)) :- compared(Port), between(0, 1, Value).
revisable(stuck_pin(Net, Pin, Value)) :-
    suspect(Net),
    drawn(Net, _, Pins),
    pin(Pin, Pins),
    forks(Pin),
    between(0, 1, Value).
revisable(wrong_gate(Net, Kind)) :- suspect(Net), other_kind(Net, Kind).
revisable(bridge(Net, Other, Kind)) :- near(Net, Other, Kind).
revisable(starts(Q, Value)) :- clocked(Q), between(0, 1, Value).

%!  site(?Net:atom) is nondet.

site(Net) :- input(Net).
site(Net) :- drawn(Net, _, _).

%!  other_kind(+Net:atom, ?Kind:atom) is nondet.

other_kind(Net, Kind) :-
    drawn(Net, Right, [_, _|_]),
    lists:member(Kind, [and, nand, or, nor, xor, xnor]),
    Kind \== Right.

%!  false(?Name) is nondet.
%
%   Only what a constraint reaches is grounded. So the second, which no row violates, names all that
%   is carried from row to row.

false(Port) :-
    compared(Port),
    (   obs(Port, 0), reads_high(Port)
    ;   obs(Port, 1), not reads_high(Port)
    ).
false(state(Q)) :- clocked(Q), never, ( ticks ; stores(Q, 0) ; stores(Q, 1) ).

%!  reads_high(+Port) is semidet.

reads_high(Port) :- stuck_output(Port, 1).
reads_high(Port) :-
    (   Port = captured(Q)
    ->  flip_flop(Q, Net)
    ;   forced(Port, Now)
    ->  Net = Now
    ;   Net = Port
    ),
    high(Net),
    not stuck_output(Port, 0).

%!  high(+Node) is semidet.
%
%   A node is a net, or its branch to the pin of one suspect gate.

high(branch(Net, Pin)) :-
    (   forks(Pin)
    ->  ( stuck_pin(Net, Pin, 1) ; high(Pin), not stuck_pin(Net, Pin, 0) )
    ;   high(Pin)
    ).
high(Net) :-
    atom(Net),
    (   constant(Net, Value)
    ->  Value == 1
    ;   joined(Net, _, _, _)
    ->  (   pulled(Net, 1)
        ;   own_high(Net), not pulled(Net, 0)
        )
    ;   own_high(Net)
    ).

%!  joined(+Net:atom, -Other:atom, -Value:integer, -Bridge) is nondet.
%
%   With Bridge, Other pulls Net to Value when it has that value itself.

joined(Net, Other, Value, bridge(Net, Other, Kind)) :- near(Net, Other, Kind), wins(Kind, Value).
joined(Net, Other, Value, bridge(Other, Net, Kind)) :-
    near(Other, Net, Kind),
    Kind \== dominant,
    wins(Kind, Value).

%!  wins(?Kind:atom, ?Value:integer) is nondet.

wins(and, 0).
wins(or, 1).
wins(dominant, 0).
wins(dominant, 1).

%!  pulled(+Net:atom, +Value:integer) is semidet.

pulled(Net, Value) :-
    joined(Net, Other, Value, bridge(One, Another, Kind)),
    bridge(One, Another, Kind),
    ( Value == 1 -> own_high(Other) ; not own_high(Other) ).

%!  own_high(+Net:atom) is semidet.
%
%   Net is high, unless a bridge pulls it down.

own_high(Net) :-
    (   stuck(Net, 1)
    ;   driven_high(Net), not inverted(Net), not stuck(Net, 0)
    ;   not driven_high(Net), inverted(Net), not stuck(Net, 0)
    ).

%!  driven_high(+Net:atom) is semidet.

driven_high(Net) :-
    (   clocked(Net)
    ->  ( state(Net, 1) ; not state(Net, 0), undefined )
    ;   input(Net)
    ->  (   applied(Net), obs(Net, 1)
        ;   applied(Net), loose(Net), not obs(Net, 0), undefined
        ;   \+ applied(Net), undefined
        )
    ;   suspect(Net)
    ->  (   drawn(Net, Kind, _), computed(as(Net, Kind)), not replaced(Net)
        ;   other_kind(Net, Kind), wrong_gate(Net, Kind), computed(as(Net, Kind))
        )
    ;   computed(Net)
    ).

%!  replaced(+Net:atom) is semidet.

replaced(Net) :- other_kind(Net, Kind), wrong_gate(Net, Kind).

%!  gate(+Name, -Kind, -Pins:list) is semidet.
%
%   A gate as it is drawn, or a suspect one as some kind, with a branch for each pin.

gate(Name, Kind, Pins) :-
    (   Name = as(Net, Kind)
    ->  drawn(Net, _, Nets),
        findall(branch(Net, Pin), pin(Pin, Nets), Pins)
    ;   drawn(Name, Kind, Pins)
    ).

%!  selected(+Table:integer, +Pins:list) is semidet.
%
%   An unknown pin does not matter if the table gives 1 for both of its values. Without this, a reset
%   would not get through a gate that also reads the state. It would make a large table too dear.

selected(Table, Pins) :-
    three_valued,
    Pins \= [_, _, _, _, _, _, _, _, _|_],
    cofactor(Table, Pins, 0, _, Low, Rest),
    cofactor(Table, Pins, 1, _, High, Rest),
    Both is Low /\ High,
    Both > 0,
    selected(Both, Rest).

%!  state(+Q:atom, +Value:integer) is semidet.
%
%   The flip-flop is known to hold Value. A trial makes was(Q, Value) hold in the row after one in
%   which stores(Q, Value) does, and likewise `running` after `ticks`, which is in all but the first.

state(Q, Value) :- was(Q, Value).
state(Q, Value) :- not running, starts(Q, Value).

%!  ticks is det.

ticks :- not never.

%!  stores(+Q:atom, +Value:integer) is semidet.

stores(Q, 1) :- flip_flop(Q, D), high(D).
stores(Q, 0) :- flip_flop(Q, D), not high(D).
