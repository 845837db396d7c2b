:- module(lamarck_circuit_vectors,
          [ file_cases/4                % +File, +Module, +Settings, -Cases
          ]).
:- use_module(log, [expect_evidence/2, read_log/4]).
:- use_module(messages, []).
:- use_module(model, [circuit_note/2, defines/2]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- autoload(library(ordsets), [ord_subtract/3]).

/** <module> The rows of a log as the cases of a loaded circuit
*/

%!  file_cases(+File, +Module:atom, +Settings:dict, -Cases:list(list)) is det.
%
%   An input that a row leaves unknown becomes loose in Module, so that it has whichever value fits.

file_cases(File, Module, Settings, Cases) :-
    read_log(File, Module, Settings, Log),
    _{path:Path, ports:Ports, rows:Rows, lines:Lines} :< Log,
    (   get_dict(inputs_only, Settings, true)
    ->  true
    ;   expect_evidence(Log, response(Module))
    ),
    (   Lines = [First|_],
        absent_input(Module, Ports, Input)
    ->  throw(error(existence_error(input_value, Input), file(Path, First, -1, _)))
    ;   true
    ),
    exclude(==([]), Rows, Filled),
    (   memberchk(captured(_), Ports)
    ->  maplist(maplist(on_net(Module)), Filled, Cases)
    ;   Cases = Filled
    ),
    get_dict(loose, Log, Loose),
    forall(( member(Net, Loose),
             Module:input(Net),
             \+ Module:idle(Net),
             \+ Module:loose(Net),
             once(( member(Row, Filled), \+ memberchk(obs(Net, _), Row) ))
           ),
           assertz(Module:loose(Net))).

%!  response(+Module:atom, +Port) is semidet.

response(Module, Port) :-
    \+ Module:input(Port).

%!  absent_input(+Module:atom, +Ports:list, -Input:atom) is semidet.

absent_input(Module, Ports, Input) :-
    defines(Module, must_observe/1),
    findall(Net, Module:must_observe(Net), Nets),
    sort(Nets, Wanted),
    sort(Ports, Present),
    ord_subtract(Wanted, Present, [Input|_]).

%!  on_net(+Module:atom, +OfPort, -OfNet) is det.

on_net(Module, OfPort, OfNet) :-
    (   OfPort = obs(captured(Q), Value),
        circuit_note(Module, flip_flop(Q, D))
    ->  OfNet = obs(D, Value)
    ;   OfNet = OfPort
    ).
