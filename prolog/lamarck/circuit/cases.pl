:- module(lamarck_circuit_cases,
          [ missing_input/4             % +Module, +Cases, -Number, -Net
          ]).
:- use_module(messages, []).
:- use_module(model, [holds_circuit/2, defines/2]).
:- use_module(library(lists), [member/2]).
:- autoload(library(ordsets), [ord_subtract/3]).

/** <module> Refusing a case that lacks an input

Where the rules of a circuit define must_observe/1, an input that is left out
would silently count as 0. A case with no observations at all is harmless.

Cases nearly always list the inputs in one order. So each is first compared, in one
pass, with the order of the case before it.
*/

:- multifile lamarck_model:check_cases/2.

lamarck_model:check_cases(Module, Cases) :-
    holds_circuit(Module, _),
    missing_input(Module, Cases, Number, Net),
    (   Cases = [_]
    ->  true
    ;   format(atom(Place), 'in case ~d', [Number])
    ),
    throw(error(existence_error(input_value, Net), context(_, Place))).

%!  missing_input(+Module:atom, +Cases:list(list), -Number:integer, -Net:atom) is semidet.
%
%   Case Number, from 1, is the first that lacks an input, and it lacks Net.

missing_input(Module, Cases, Number, Net) :-
    defines(Module, must_observe/1),
    findall(Input, Module:must_observe(Input), Inputs),
    first_gap(Cases, Inputs, 1, Number, Net).

%!  first_gap(+Cases:list(list), +Inputs:list(atom), +First:integer, -Number:integer,
%!            -Net:atom) is semidet.

first_gap([Case|Cases], Inputs, First, Number, Net) :-
    Next is First + 1,
    (   ( Case == [] ; in_order(Inputs, Case) )
    ->  first_gap(Cases, Inputs, Next, Number, Net)
    ;   findall(Seen, member(obs(Seen, _), Case), Observed),
        sort(Observed, Present),
        sort(Inputs, Wanted),
        ord_subtract(Wanted, Present, [Missing|_])
    ->  Number = First,
        Net = Missing
    ;   reordered(Inputs, Case, Reordered),
        first_gap(Cases, Reordered, Next, Number, Net)
    ).

%!  in_order(+Inputs:list(atom), +Case:list) is semidet.

in_order([], _).
in_order([Input|Inputs], [Observation|Case]) :-
    (   Observation = obs(Input, _)
    ->  in_order(Inputs, Case)
    ;   in_order([Input|Inputs], Case)
    ).

%!  reordered(+Inputs:list(atom), +Case:list, -Reordered:list(atom)) is det.
%
%   Reordered has Inputs as Case lists them.

reordered(Inputs, Case, Reordered) :-
    findall(Input-true, member(Input, Inputs), Pairs),
    sort(Pairs, Distinct),
    dict_pairs(Set, inputs, Distinct),
    findall(Input, ( member(obs(Input, _), Case), get_dict(Input, Set, _) ), Reordered).
