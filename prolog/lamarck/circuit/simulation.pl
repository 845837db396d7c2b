:- module(lamarck_circuit_simulation,
          [ simulate/5,                 % +FaultModel, +Module, +Faults, +Inputs, -Case
            failing_nets/3              % +Module, +Cases, -Nets
          ]).
:- use_module('../model/model', [with_model/4, model_atom/3, model_chromosome/3, model_values/5]).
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
                 model_chromosome(Model, Faults, Chromosome),
                 model_values(Model, Chromosome, Inputs, Proved, _),
                 findall(obs(Net, Value),
                         ( Module:output(Net),
                           \+ Module:input(Net),
                           net_value(FaultModel, Model, Proved, Net, Value)
                         ),
                         Outputs)
               )),
    append(Inputs, Outputs, Case).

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

%!  net_value(+FaultModel:atom, +Model, +Proved:integer, +Net:atom, -Value) is nondet.

net_value(unknown, Model, Proved, Net, Value) :-
    !,
    between(0, 1, Value),
    proved(Model, Proved, known(Net, Value)).
net_value(_, Model, Proved, Net, Value) :-
    (   proved(Model, Proved, high(Net))
    ->  Value = 1
    ;   Value = 0
    ).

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
