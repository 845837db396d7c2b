:- module(simulator,
          [ random_faults/4,            % +Netlist, +Model, +Count, -Faults
            random_cases/4,             % +Netlist, +Faults, +Count, -Cases
            simulated_cases/4,          % +Netlist, +Faults, +InputCases, -Cases
            explains/3                  % +Netlist, +Faults, +Cases
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(library(random), [random_permutation/2]).

/** <module> A circuit simulator that shares nothing with the pack

The oracle for diagnoses of the netlists of netlists.pl. All cases are simulated at
once: the value of a net is an integer with a bit for each case. A fault is ab(Net),
which inverts, or stuck(Net, Value). Seed with set_random/1.
*/

%!  random_faults(+Netlist, +Model, +Count, -Faults) is semidet.
%
%   Faults is sorted, and at Count different gates. Model is flip or stuck_at.

random_faults(netlist(_, _, Gates), Model, Count, Faults) :-
    random_permutation(Gates, Shuffled),
    length(Chosen, Count),
    append(Chosen, _, Shuffled),
    maplist(fault(Model), Chosen, Unsorted),
    sort(Unsorted, Faults).

fault(flip, gate(Net, _, _), ab(Net)).
fault(stuck_at, gate(Net, _, _), stuck(Net, Value)) :-
    Value is random(2).

%!  random_cases(+Netlist, +Faults, +Count, -Cases) is det.
%
%   Each case observes the inputs, which are random, and then the outputs.

random_cases(Netlist, Faults, Count, Cases) :-
    Netlist = netlist(Inputs, _, _),
    findall(Net-Word, ( member(Net, Inputs), Word is random(1 << Count) ), Words),
    observe(Netlist, Faults, Words, Count, Cases).

%!  simulated_cases(+Netlist, +Faults, +InputCases, -Cases) is det.
%
%   As random_cases/4, with the inputs that InputCases observe.

simulated_cases(Netlist, Faults, InputCases, Cases) :-
    input_words(Netlist, InputCases, Words),
    length(InputCases, Count),
    observe(Netlist, Faults, Words, Count, Cases).

%!  explains(+Netlist, +Faults, +Cases) is semidet.
%
%   With Faults, every net has the values at which Cases observe it.

explains(Netlist, Faults, Cases) :-
    input_words(Netlist, Cases, Words),
    with_values(Netlist, Faults, Words, Values,
                forall(( nth0(Bit, Cases, Case), member(obs(Net, Value), Case) ),
                       value(Values, Bit, Net, Value))).

input_words(netlist(Inputs, _, _), Cases, Words) :-
    findall(Net-Word, ( member(Net, Inputs), foldl(add_bit(Net), Cases, 0-0, _-Word) ), Words).

add_bit(Net, Case, Bit-Word, Next-Wider) :-
    memberchk(obs(Net, Value), Case),
    Wider is Word \/ (Value << Bit),
    Next is Bit + 1.

observe(Netlist, Faults, Words, Count, Cases) :-
    Netlist = netlist(Inputs, Outputs, _),
    append(Inputs, Outputs, Ports),
    Last is Count - 1,
    with_values(Netlist, Faults, Words, Values,
                findall(Case,
                        ( between(0, Last, Bit), maplist(observation(Values, Bit), Ports, Case) ),
                        Cases)).

observation(Values, Bit, Net, obs(Net, Value)) :-
    value(Values, Bit, Net, Value).

value(Values, Bit, Net, Value) :-
    trie_lookup(Values, Net, Word),
    Value is (Word >> Bit) /\ 1.

:- meta_predicate with_values(+, +, +, -, 0).

with_values(netlist(_, _, Gates), Faults, Words, Values, Goal) :-
    setup_call_cleanup(trie_new(Values),
                       ( forall(member(Net-Word, Words), trie_insert(Values, Net, Word)),
                         maplist(evaluate(Values, Faults), Gates),
                         once(Goal)
                       ),
                       trie_destroy(Values)).

evaluate(Values, Faults, gate(Net, Kind, Pins)) :-
    maplist(trie_lookup(Values), Pins, Words),
    function(Kind, Words, Sound),
    (   memberchk(stuck(Net, Value), Faults)
    ->  Word is -Value
    ;   memberchk(ab(Net), Faults)
    ->  Word is \Sound
    ;   Word is Sound
    ),
    trie_insert(Values, Net, Word).

% The function is an arithmetic expression.
function(buf, [Word], Word).
function(not, [Word], \Word).
function(and, Words, All) :- foldl(join(/\), Words, -1, All).
function(or, Words, Any) :- foldl(join(\/), Words, 0, Any).
function(xor, Words, Odd) :- foldl(join(xor), Words, 0, Odd).
function(nand, Words, \All) :- function(and, Words, All).
function(nor, Words, \Any) :- function(or, Words, Any).
function(xnor, Words, \Odd) :- function(xor, Words, Odd).
function(lut(Table), Words, Any) :-
    length(Words, Count),
    Last is (1 << Count) - 1,
    findall(All,
            ( between(0, Last, Row),
              getbit(Table, Row) =:= 1,
              foldl(match, Words, Row-(-1), _-All)
            ),
            Rows),
    function(or, Rows, Any).

join(Operator, Word, Others, Expression) :-
    Expression =.. [Operator, Others, Word].

match(Word, Row-Others, Higher-(Others /\ (Word xor ((Row /\ 1) - 1)))) :-
    Higher is Row >> 1.
