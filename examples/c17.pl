/* Diagnosis of a circuit of six NAND gates.

   Source: c17 is the smallest of the ISCAS'85 benchmark circuits (Brglez and Fujiwara, 1985). The
   test vectors were simulated, with gate 19 stuck at 1.
*/

:- use_module(library(lamarck)).
:- use_module(library(lamarck/circuit)).

:- load_circuit('circuits/c17.bench', flip, flipped).
:- load_circuit('circuits/c17.bench', stuck_at, stuck).

% Output 23 should be 1 here.
symptom([ obs('1', 0), obs('2', 0), obs('3', 0), obs('6', 0), obs('7', 1),
          obs('22', 0), obs('23', 0)
        ]).

/** <examples>

% Gate 19 cannot be told from the input that only it reads.
?- diagnose_circuit('examples/circuits/c17.bench', 'examples/circuits/c17.csv', Candidates, [ranks(1)]).
Candidates =
rank  explained  missed  mispredicted  faults
   1          2       0             0  stuck('7', 0)
                                         or stuck('19', 1).

?- symptom(_Seen), flipped:holds(false(Net), [observe(_Seen)]).
Net = '23'.

?- symptom(_Seen),
   setof(R, flipped:revision(R, [observe(_Seen), minimal(cost)]), Diagnoses).
Diagnoses = [[ab('11')], [ab('19')], [ab('23')]].

% A probe on net 11 clears that gate, and one on net 19 clears gate 23.
?- symptom(_Seen),
   setof(R, flipped:revision(R, [observe([obs('11', 1), obs('19', 1)|_Seen])]), Diagnoses).
Diagnoses = [[ab('19')]].

% So do more test vectors, if the fault is the same in all.
?- read_vectors('examples/circuits/c17.csv', stuck, _Cases),
   stuck:revise(Diagnosis, [cases(_Cases)]).
Diagnosis = [stuck('19', 1)].

*/
