/* What `make demo` runs: two gates of an 8-bit multiplier are made to stick, and are then found
   from nothing but the products that it gives.

   Source: the netlist is a textbook array multiplier, generated for this pack.
*/

:- use_module(library(lamarck)).
:- use_module(library(lamarck/circuit)).

:- load_circuit('circuits/multiplier.bench', stuck_at, multiplier).

hidden_faults([stuck(a2b5, 0), stuck(r2s4_p, 1)]).

main :-
    aggregate_all(count, multiplier:gate(_, _, _), Gates),
    hidden_faults(Faults),
    format("An 8-bit multiplier of ~d gates is given these faults:~n~n", [Gates]),
    print_faults(Faults),
    findall(Case, ( between(1, 64, Test), test_case(Test, Faults, Case) ), Cases),
    print_failures(Cases),
    get_time(Start),
    multiplier:revise(Diagnosis, [cases(Cases), prove(true), report(Report)]),
    get_time(End),
    Milliseconds is 1000 * (End - Start),
    format("From the inputs and outputs alone, revise/2 finds in ~0f ms:~n~n", [Milliseconds]),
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
An 8-bit multiplier of 320 gates is given these faults:
...
From the inputs and outputs alone, revise/2 finds in ... ms:

    a2b5 = and(a2, b5)                  stuck at 0
    r2s4_p = xor(a4b2, r1s5)            stuck at 1

It has proved that no fewer faults explain the tests.
true.

*/
