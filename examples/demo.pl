/* What `make demo` runs: a broken 8-bit multiplier is diagnosed from nothing but its netlist and a
   tester's log. Then two gates of it are made to stick, and revise/2 proves that it has found the fewest.

   Source: the netlist is a textbook array multiplier, generated for this pack. The log was simulated
   with r2s4_p stuck at 1, a wired-or bridge between a1b3 and a6b5, and a bad bit in row 41.
*/

:- use_module(library(lamarck)).
:- use_module(library(lamarck/circuit)).

:- load_circuit('circuits/multiplier.bench', stuck_at, multiplier).

hidden_faults([stuck(a2b5, 0), stuck(r2s4_p, 1)]).

main :-
    from_a_log,
    nl,
    with_a_proof.

from_a_log :-
    source_file(from_a_log, Here),
    absolute_file_name('circuits/multiplier.bench', Netlist, [relative_to(Here)]),
    absolute_file_name('circuits/multiplier.csv', Log, [relative_to(Here)]),
    milliseconds(diagnose_circuit(Netlist, Log, Candidates, [ranks(3), report(Report)]), Time),
    _{rows:Rows, failing_rows:Failing} :< Report,
    format("An 8-bit multiplier has failed ~d of ~d tests, and nobody knows what kind of defect it has.~n\c
            From the netlist and the log, diagnose_circuit/4 finds in ~0f ms:~n~n", [Failing, Rows, Time]),
    print_candidates(Candidates),
    Candidates = [Best|_],
    get_dict(unexplained, Best, Bits),
    forall(member(Row-Net, Bits),
           format("~nThat leaves ~w in row ~d, which is likely a bad bit in the log.~n", [Net, Row])).

milliseconds(Goal, Time) :-
    get_time(Start),
    call(Goal),
    get_time(End),
    Time is 1000 * (End - Start).

with_a_proof :-
    aggregate_all(count, multiplier:gate(_, _, _), Gates),
    hidden_faults(Faults),
    format("A sound one, of ~d gates, is now given these faults:~n~n", [Gates]),
    print_faults(Faults),
    findall(Case, ( between(1, 64, Test), test_case(Test, Faults, Case) ), Cases),
    print_failures(Cases),
    milliseconds(multiplier:revise(Diagnosis, [cases(Cases), prove(true), report(Report)]), Time),
    format("From the inputs and outputs alone, revise/2 finds in ~0f ms:~n~n", [Time]),
    print_faults(Diagnosis),
    (   get_dict(optimal, Report, true)
    ->  format("It has proved that no fewer faults explain the tests.~n")
    ;   true
    ).

% The operands stride through the bytes, so that every bit varies.
test_case(Test, Faults, Case) :-
    A is 73 * Test mod 256,
    B is (29 * Test + Test // 3) mod 256,
    findall(Input, ( input(a, A, Input) ; input(b, B, Input) ), Inputs),
    simulate_circuit(multiplier, Faults, Inputs, Case).

input(Bus, Number, obs(Net, Value)) :-
    between(0, 7, Bit),
    atom_concat(Bus, Bit, Net),
    Value is getbit(Number, Bit).

bus_value(Case, Bus, Number) :-
    aggregate_all(sum(Value << Bit),
                  ( between(0, 15, Bit), atom_concat(Bus, Bit, Net), member(obs(Net, Value), Case) ),
                  Number).

print_failures(Cases) :-
    findall([A, B, Product, Right],
            ( member(Case, Cases),
              maplist(bus_value(Case), [a, b, p], [A, B, Product]),
              Right is A * B,
              Product =\= Right
            ),
            Failures),
    length(Cases, Tests),
    length(Failures, Wrong),
    format("It gets ~d of ~d products wrong, such as:~n~n", [Wrong, Tests]),
    forall(limit(4, member(Failure, Failures)),
           format("~t~d~7| * ~t~d~13| = ~t~d~21|, not ~d~n", Failure)),
    nl.

print_faults(Faults) :-
    forall(( member(stuck(Net, Value), Faults), multiplier:gate(Net, Kind, Pins) ),
           ( atomic_list_concat(Pins, ', ', Text),
             format("    ~w = ~w(~w)~t~40|stuck at ~d~n", [Net, Kind, Text, Value])
           )),
    nl.

/** <examples>

?- main.
An 8-bit multiplier has failed ... of 64 tests, and nobody knows what kind of defect it has.
From the netlist and the log, diagnose_circuit/4 finds in ... ms:

rank  explained  missed  mispredicted  faults
   1        124       1             0  stuck(r2s4_p, 1)
                                       and bridge(a1b3, a6b5, or)
...
That leaves p1 in row 41, which is likely a bad bit in the log.

A sound one, of 320 gates, is now given these faults:
...
From the inputs and outputs alone, revise/2 finds in ... ms:

    a2b5 = and(a2, b5)                  stuck at 0
    r2s4_p = xor(a4b2, r1s5)            stuck at 1

It has proved that no fewer faults explain the tests.
true.

*/
