/* Narrowing a fault to one gate, by probing the nets that tell the suspects apart best.

   Source: the method is de Kleer and Williams's, in "Diagnosing multiple faults" (1987). The
   circuit multiplies two bytes. Nothing is assumed about what a faulty gate does.
*/

:- use_module(library(lamarck)).
:- use_module(library(lamarck/circuit)).

:- load_circuit('circuits/multiplier.bench', unknown, design).

% The board on the bench is simulated: the same circuit, with one gate stuck.
:- load_circuit('circuits/multiplier.bench', stuck_at, board).

inputs(A, B, Inputs) :-
    findall(obs(Net, Bit),
            ( member(Bus-Number, [a-A, b-B]),
              between(0, 7, Place),
              atom_concat(Bus, Place, Net),
              Bit is getbit(Number, Place)
            ),
            Inputs).

measure(Fault, Inputs, Net, obs(Net, Bit)) :-
    (   board:holds(high(Net), [revision([Fault]), observe(Inputs)])
    ->  Bit = 1
    ;   Bit = 0
    ).

% Applies A and B, reads the product, and probes until nothing more can be learnt.
troubleshoot(Fault, A, B, Suspects) :-
    inputs(A, B, Inputs),
    findall(Seen, ( design:output(Net), measure(Fault, Inputs, Net, Seen) ), Outputs),
    append(Inputs, Outputs, Observations),
    narrow(measure(Fault, Inputs), Observations, Suspects).

narrow(Meter, Observations, Suspects) :-
    design:suspects(Ranked, [observe(Observations)]),
    (   design:next_probe(Probe, [observe(Observations)])
    ->  get_dict(outcomes, Probe, [obs(Net, _)-_|_]),
        call(Meter, Net, Seen),
        length(Ranked, Count),
        format("~d suspects; measured ~q~n", [Count, Seen]),
        narrow(Meter, [Seen|Observations], Suspects)
    ;   Suspects = Ranked
    ).

/** <examples>

?- troubleshoot(stuck(r3s2_p, 0), 173, 219, Suspects).
10 suspects; measured obs(r1s4,0)
6 suspects; measured obs(r3s2,0)
3 suspects; measured obs(a2b3,1)
2 suspects; measured obs(r3s2_p,0)
Suspects = [ab(r3s2_p)-1.0].

% These inputs do not show the opposite fault.
?- troubleshoot(stuck(r3s2_p, 1), 173, 219, Suspects).
Suspects = [].

*/
