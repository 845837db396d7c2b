:- module(lamarck_circuit_simulation,
          [ simulate/5,                 % +FaultModel, +Module, +Faults, +Inputs, -Case
            failing_nets/3              % +Module, +Cases, -Nets
          ]).
:- use_module('../model/model', [with_model/4, model_atom/3, model_chromosome/3, model_values/5]).
:- use_module('../runtime/core', []).
:- use_module('../search/task', [model_problem/4]).
:- use_module(model, [defines/2]).
:- autoload(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2]).

/** <module> Running a circuit forwards

There is no second simulator: values are read from the model that diagnosis uses.
*/

%!  simulate(+FaultModel:atom, +Module:atom, +Faults:list, +Inputs:list, -Case:list) is det.

simulate(FaultModel, Module, Faults, Inputs, Case) :-
    must_be(list, Faults),
    must_be(list, Inputs),
    (   FaultModel == custom
    ->  throw(error(permission_error(simulate, custom_circuit, Module),
                    context(simulate_circuit/4, 'ask holds/2 for the values that its rules give')))
    ;   true
    ),
    with_model(Module, _{cases:[Inputs], revision:Faults}, Model,
               ( check_inputs(Module, Inputs),
                 findall(Net, ( Module:output(Net), \+ Module:input(Net) ), Nets),
                 ( some_unknown(Module, Inputs) -> Kind = unknown ; Kind = FaultModel ),
                 outputs(Kind, Model, Faults, Inputs, Nets, Outputs)
               )),
    append(Inputs, Outputs, Case).

%!  some_unknown(+Module:atom, +Inputs:list) is nondet.

some_unknown(Module, Inputs) :-
    Module:loose(Net),
    \+ memberchk(obs(Net, _), Inputs).

%!  check_inputs(+Module:atom, +Inputs:list) is det.
%
%   Inputs are known to be observables.

check_inputs(Module, Inputs) :-
    sort(Inputs, Sorted),
    (   (   member(obs(Net, _), Inputs),
            \+ Module:input(Net)
        ;   append(_, [obs(Net, 0), obs(Net, 1)|_], Sorted)
        )
    ->  throw(error(domain_error(input_with_one_value, Net),
                    context(simulate_circuit/4, 'give each input one value, and no other net any')))
    ;   Inputs == [],
        defines(Module, must_observe/1),
        Module:must_observe(Net)
    ->  throw(error(existence_error(input_value, Net), _))
    ;   true
    ).

%!  outputs(+FaultModel:atom, +Model, +Faults:list, +Inputs:list, +Nets:list(atom), -Outputs:list) is det.
%
%   With something unknown, a net is predicted if it cannot take both values.

outputs(unknown, Model, Faults, Inputs, Nets, Outputs) :-
    !,
    findall([Literal],
            ( member(Net, Nets),
              model_atom(Model, high(Net), Atom),
              ( Literal is 2 * Atom + 1 ; Literal is 2 * Atom )
            ),
            Levels),
    model_problem(Model, _{known:Faults}, [Inputs], Problem),
    lamarck_core:possible_conjunctions(Problem, Levels, true, true, 1.0Inf, Possible),
    predicted(Nets, Model, Possible, Outputs).
outputs(_, Model, Faults, Inputs, Nets, Outputs) :-
    model_chromosome(Model, Faults, Chromosome),
    model_values(Model, Chromosome, Inputs, Proved, _),
    findall(obs(Net, Value),
            ( member(Net, Nets),
              ( proved(Model, Proved, high(Net)) -> Value = 1 ; Value = 0 )
            ),
            Outputs).

%!  predicted(+Nets:list(atom), +Model, +Possible:nonneg, -Outputs:list) is det.
%
%   Possible has two bits for each net that has an atom: whether it can be low, and high.

predicted([], _, _, []).
predicted([Net|Nets], Model, Possible, Outputs) :-
    (   model_atom(Model, high(Net), _)
    ->  Levels is Possible /\ 3,
        Rest is Possible >> 2
    ;   Levels-Rest = 1-Possible
    ),
    ( Levels =:= 3 -> Outputs = Others ; Value is Levels - 1, Outputs = [obs(Net, Value)|Others] ),
    predicted(Nets, Model, Rest, Others).

%!  failing_nets(+Module:atom, +Cases:list(list), -Nets:list(atom)) is det.
%
%   Nets has a net once for each case in which the sound circuit contradicts it.

failing_nets(Module, Cases, Nets) :-
    with_model(Module, _{cases:Cases}, Model,
               findall(Net,
                       ( member(Case, Cases),
                         model_values(Model, 0, Case, Proved, _),
                         sort(1, @<, Case, Distinct),
                         member(obs(Net, _), Distinct),
                         proved(Model, Proved, false(Net))
                       ),
                       Nets)).

%!  proved(+Model, +Proved:integer, +Literal) is semidet.

proved(Model, Proved, Literal) :-
    model_atom(Model, Literal, Atom),
    getbit(Proved, Atom) =:= 1.
