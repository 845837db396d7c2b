:- module(defects,
          [ defect_kind/1,              % ?Kind
            planted_log/6,              % +Netlist, +Kinds, +RowCount, +File, -Defects, -Log
            defective_rows/4,           % +Netlist, +Defects, +Log, -Rows
            failing_bits/3,             % +Rows, +Others, -Bits
            defect_nets/2,              % +Defect, -Nets
            write_log/2                 % +File, +Rows
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3, select/4]).
:- use_module(library(random), [random_member/2]).
:- use_module(simulator).

/** <module> Defects of every kind, planted by rewriting a netlist of netlists.pl

A defect is written as diagnose_circuit/4 names it, but that intermittent(Fault) has the rows in which it
acts as a second argument. A log is a list of cases, as simulator.pl gives them. Seed with set_random/1.
*/

defect_kind(stuck_net).
defect_kind(stuck_input).
defect_kind(stuck_pin).
defect_kind(wrong_gate).
defect_kind(intermittent).
defect_kind(dominant_bridge).
defect_kind(wired_bridge).

%!  planted_log(+Netlist, +Kinds:list, +RowCount, +File, -Defects:list, -Log:list) is det.
%
%   File gets the Log of random rows with a defect of each kind, each of which changes at least eight. The
%   kind `bad_bit` is a wrong bit in the log.

planted_log(Netlist, Kinds, RowCount, File, Defects, Log) :-
    random_cases(Netlist, [], RowCount, Sound),
    exclude(==(bad_bit), Kinds, Physical),
    foldl(plant(Netlist), Physical, []-Sound, Defects-Clean),
    foldl(spoil(Netlist), Kinds, Clean, Log),
    write_log(File, Log).

plant(Netlist, Kind, Defects-Before, [Defect|Defects]-After) :-
    length(Before, RowCount),
    repeat,
    random_defect(Kind, Netlist, RowCount, Defect),
    defective_rows(Netlist, [Defect|Defects], Before, After),
    failing_bits(Before, After, Bits),
    sort(1, @<, Bits, [_, _, _, _, _, _, _, _|_]),
    !.

spoil(netlist(_, Outputs, _), Kind, Before, After) :-
    (   Kind == bad_bit
    ->  random_member(Row, Before),
        random_member(Net, Outputs),
        once(select(obs(Net, Value), Row, obs(Net, Other), Spoilt)),
        Other is 1 - Value,
        once(select(Row, Before, Spoilt, After))
    ;   After = Before
    ).

random_defect(Kind, netlist(Inputs, _, Gates), RowCount, Defect) :-
    random_member(gate(Net, _, Pins), Gates),
    random_member(gate(Other, _, _), Gates),
    random_member(Input, Inputs),
    random_member(Pin, Pins),
    random_member(Function, [and, nand, or, nor, xor]),
    random_member(Wired, [and, or]),
    Value is random(2),
    Rows is random(1 << RowCount),
    memberchk(Kind-Defect, [ stuck_net-stuck(Net, Value), stuck_input-stuck(Input, Value),
                             stuck_pin-stuck_pin(Net, Pin, Value), wrong_gate-wrong_gate(Net, Function),
                             intermittent-intermittent(stuck(Net, Value), Rows),
                             dominant_bridge-bridge(Net, Other, dominant), wired_bridge-bridge(Net, Other, Wired) ]).

%!  defect_nets(+Defect, -Nets:list) is det.
%
%   To name any of Nets is to locate the defect.

defect_nets(intermittent(Fault, _), Nets) => defect_nets(Fault, Nets).
defect_nets(stuck_pin(Net, Pin, _), Nets) => Nets = [Net, Pin].
defect_nets(bridge(Net, Other, _), Nets) => Nets = [Net, Other].
defect_nets(Defect, Nets) => arg(1, Defect, Net), Nets = [Net].

%!  defective_rows(+Netlist, +Defects:list, +Log:list, -Rows:list) is semidet.
%
%   Rows have the inputs of Log, and the outputs that the circuit gives with Defects. Fails if a bridge
%   closes a loop.

defective_rows(netlist(Inputs, Outputs, Gates), Defects, Log, Rows) :-
    findall(gate(Net, buf, [in(Net)]), member(Net, Inputs), Drivers),
    findall(gate(out(Net), buf, [Net]), member(Net, Outputs), Readers),
    append([[gate(level(0), lut(0), []), gate(level(1), lut(1), [])], Drivers, Gates, Readers], Plain),
    foldl(rewired, Defects, Plain, Rewired),
    ordered(Rewired, Ordered),
    findall(in(Net), member(Net, Inputs), Applied),
    findall(in(acts(Set)), member(intermittent(_, Set), Defects), Switches),
    findall(Case, ( nth1(Number, Log, Row), stimulus(Inputs, Switches, Number, Row, Case) ), Stimuli),
    append(Applied, Switches, Sources),
    findall(out(Net), member(Net, Outputs), Read),
    simulated_cases(netlist(Sources, Read, Ordered), [], Stimuli, Cases),
    maplist(convlist(logged), Cases, Rows).

stimulus(Inputs, Switches, Number, Row, Case) :-
    findall(obs(Source, Value),
            (   member(Net, Inputs),
                memberchk(obs(Net, Value), Row),
                Source = in(Net)
            ;   member(Source, Switches),
                Source = in(acts(Set)),
                Value is getbit(Set, Number - 1)
            ),
            Case).

logged(obs(Port, Value), obs(Net, Value)) :-
    arg(1, Port, Net),
    atom(Net).

rewired(stuck(Net, Value), Gates, Rewired) :-
    replaced(Net, _-_, buf-[level(Value)], Gates, Rewired).
rewired(stuck_output(Net, Value), Gates, Rewired) :-
    rewired(stuck(out(Net), Value), Gates, Rewired).
rewired(inverted(Net), Gates, Rewired) :-
    followed(Net, not, [], Gates, Rewired).
rewired(stuck_pin(Net, Pin, Value), Gates, Rewired) :-
    memberchk(gate(Net, Kind, Pins), Gates),
    findall(New, ( member(Old, Pins), ( Old == Pin -> New = level(Value) ; New = Old ) ), Cut),
    replaced(Net, _-_, Kind-Cut, Gates, Rewired).
rewired(wrong_gate(Net, Kind), Gates, Rewired) :-
    replaced(Net, _-Pins, Kind-Pins, Gates, Rewired).
rewired(intermittent(stuck(Net, Value), Set), Gates, Rewired) :-
    nth1(_, [0-lut(2), 1-or], Value-Kind),
    !,
    followed(Net, Kind, [in(acts(Set))], Gates, Rewired).
rewired(bridge(Net, Other, Kind), Gates, Rewired) :-
    Net \== Other,
    (   Kind == dominant
    ->  followed(Net, lut(12), [Other], Gates, Rewired)
    ;   followed(Net, Kind, [own(Other)], Gates, Half),
        followed(Other, Kind, [own(Net)], Half, Rewired)
    ).

replaced(Net, Kind-Pins, NewKind-NewPins, Gates, Rewired) :-
    once(select(gate(Net, Kind, Pins), Gates, gate(Net, NewKind, NewPins), Rewired)).

% What drove Net now drives own(Net), which goes through one more gate.
followed(Net, Kind, Others, Gates, [gate(own(Net), OldKind, Pins)|Rewired]) :-
    \+ memberchk(gate(own(Net), _, _), Gates),
    replaced(Net, OldKind-Pins, Kind-[own(Net)|Others], Gates, Rewired).

ordered(Gates, Ordered) :-
    findall(Net-Gate, ( member(Gate, Gates), arg(1, Gate, Net) ), Pairs),
    list_to_assoc(Pairs, Drivers),
    pairs_keys(Pairs, Nets),
    empty_assoc(None),
    foldl(placed(Drivers), Nets, None-Ordered, _-[]).

placed(Drivers, Net, Seen-Gates, After) :-
    (   get_assoc(Net, Seen, Mark)
    ->  Mark == done,
        After = Seen-Gates
    ;   get_assoc(Net, Drivers, Gate)
    ->  put_assoc(Net, Seen, Mark, Entered),
        arg(3, Gate, Pins),
        foldl(placed(Drivers), Pins, Entered-Gates, Later-[Gate|Rest]),
        Mark = done,
        After = Later-Rest
    ;   After = Seen-Gates
    ).

%!  failing_bits(+Rows:list, +Others:list, -Bits:list(pair)) is det.
%
%   Bits has Row-Net wherever the two logs differ, with rows from 1.

failing_bits(Rows, Others, Bits) :-
    pairs_keys_values(Pairs, Rows, Others),
    findall(Number-Net,
            ( nth1(Number, Pairs, Row-Other),
              pairs_keys_values(Cells, Row, Other),
              member(obs(Net, Value)-obs(Net, Another), Cells),
              Value \== Another
            ),
            Bits).

%!  write_log(+File, +Rows:list) is det.

write_log(File, [First|Rows]) :-
    setup_call_cleanup(open(File, write, Out),
                       forall(( Part-Row = 1-First ; Part = 2, member(Row, [First|Rows]) ),
                              ( maplist(arg(Part), Row, Cells),
                                atomic_list_concat(Cells, ',', Line),
                                format(Out, '~w~n', [Line])
                              )),
                       close(Out)).
