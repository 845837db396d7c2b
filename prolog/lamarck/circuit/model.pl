:- module(lamarck_circuit_model,
          [ fault_model/1,              % @Faults
            install_circuit/4,          % +Module, +Faults, +Facts, +Notes
            with_defect_model/4,        % +Facts, +Notes, -Module, :Goal
            circuit_note/2,             % +Module, ?Note
            holds_circuit/2,            % ?Module, ?Faults
            circuit_faults/2,           % @Module, -Faults
            circuit_net/2,              % +Module, ?Net
            defines/2                   % +Module, +Predicate
          ]).
:- use_module(library(lists), [clumped/2, member/2]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(modules), [in_temporary_module/3]).

/** <module> Making a module the model of a circuit

The facts are asserted, and the rules are loaded from the folder `faults`, so that
an explanation can cite their lines. Prolog loads a file into one module only, so
each module reads the rules under a source name of its own.
*/

%!  holds_circuit(?Module:atom, ?Faults:atom) is nondet.

:- dynamic holds_circuit/2.

%!  circuit_note(+Module:atom, ?Note) is nondet.
%
%   Note is one that netlist.pl gave with the circuit in Module. Each kind has a predicate here, so
%   that it is indexed, and takes no name from Module.

:- dynamic flip_flop/3, clock/4, cell/3, inside/3, bus/4.

circuit_note(Module, Note) :-
    stored_note(Note, Module, Clause),
    call(Clause).

%!  stored_note(?Note, ?Module:atom, ?Clause) is nondet.

stored_note(flip_flop(Q, D), Module, flip_flop(Q, D, Module)).
stored_note(clock(Q, Edge, Net), Module, clock(Q, Edge, Net, Module)).
stored_note(cell(Net, Cell), Module, cell(Net, Cell, Module)).
stored_note(inside(Net, Owner), Module, inside(Net, Owner, Module)).
stored_note(bus(Name, Left, Right), Module, bus(Name, Left, Right, Module)).

%!  replace_notes(+Module:atom, +Notes:list) is det.

replace_notes(Module, Notes) :-
    forall(stored_note(_, Module, Old), retractall(Old)),
    forall(( member(Note, Notes), stored_note(Note, Module, New) ), assertz(New)).

%!  fault_model(@Faults) is det.
%
%   Throws unless Faults names a fault model.

fault_model(Faults) :-
    Models = [flip, stuck_at, unknown, custom],
    check_name(Faults),
    (   memberchk(Faults, Models)
    ->  true
    ;   throw(error(domain_error(oneof(Models), Faults), context(load_circuit/3, _)))
    ).

%!  check_name(@Name) is det.
%
%   Loading library(error) takes as long as reading a circuit, so that is left until there is an error.

check_name(Name) :-
    ( atom(Name) -> true ; must_be(atom, Name) ).

%!  circuit_faults(@Module, -Faults:atom) is det.
%
%   Module holds a circuit with the fault model Faults.

circuit_faults(Module, Faults) :-
    check_name(Module),
    (   holds_circuit(Module, Model)
    ->  Faults = Model
    ;   throw(error(existence_error(circuit, Module),
                    context(_, 'give the module that was passed to load_circuit/3')))
    ).

%!  circuit_net(+Module:atom, ?Net:atom) is nondet.

circuit_net(Module, Net) :-
    (   Module:input(Net)
    ;   Module:constant(Net, _)
    ;   \+ holds_circuit(Module, _)
    ->  Module:drawn(Net, _, _)
    ;   Module:gate(Net, _, _)
    ).

%!  install_circuit(+Module:atom, +Faults:atom, +Facts:list, +Notes:list) is det.
%
%   Either all is replaced or nothing: no interrupt comes between.

install_circuit(Module, Faults, Facts, Notes) :-
    check_name(Module),
    with_mutex(lamarck_circuit,
               ( check_room(Module, Faults),
                 sig_atomic(( replace(Module, Faults, Facts), replace_notes(Module, Notes) ))
               )).

%!  with_defect_model(+Facts:list, +Notes:list, -Module:atom, :Goal) is semidet.
%
%   Calls Goal once, while a new Module has the circuit and the rules of faults/defects.pl.

:- meta_predicate with_defect_model(+, +, -, 0).

with_defect_model(Facts, Notes, Module, Goal) :-
    in_temporary_module(Module, set_module(Module:base(system)),
                        call_cleanup(( lamarck_circuit_model:install_defects(Module, Facts, Notes),
                                       once(Goal)
                                     ),
                                     lamarck_circuit_model:remove_defects(Module))).

%!  install_defects(+Module:atom, +Facts:list, +Notes:list) is det.

install_defects(Module, Facts, Notes) :-
    load_rules(Module, defects),
    forall(member(Fact, Facts),
           (   Fact = gate(Net, Kind, Pins)
           ->  assertz(Module:drawn(Net, Kind, Pins))
           ;   assertz(Module:Fact)
           )),
    forall(( member(Note, [flip_flop(_, _), forced(_, _)]), member(Note, Notes) ), assertz(Module:Note)),
    findall(Net, ( member(gate(_, _, Pins), Facts), member(Net, Pins) ; member(output(Net), Facts) ), Uses),
    msort(Uses, Sorted),
    clumped(Sorted, Counts),
    forall(( member(Net-Count, Counts), Count > 1 ), assertz(Module:forks(Net))),
    replace_notes(Module, Notes).

%!  remove_defects(+Module:atom) is det.

remove_defects(Module) :-
    replace_notes(Module, []),
    rules_source(Module, Source),
    unload_file(Source).

%!  check_room(+Module:atom, +Faults:atom) is det.
%
%   Throws if loading would overwrite what is not part of an earlier circuit.

check_room(Module, _) :-
    current_module(Module),
    \+ module_property(Module, class(user)),
    \+ module_property(Module, class(test)),
    \+ module_property(Module, class(temporary)),
    !,
    throw(error(permission_error(modify, module, Module),
                context(load_circuit/3, 'it is part of a library: choose another name'))).
check_room(Module, Faults) :-
    needs(Faults, Predicate),
    \+ ( holds_circuit(Module, Before), needs(Before, Predicate) ),
    defines(Module, Predicate),
    !,
    throw(error(permission_error(redefine, procedure, Module:Predicate),
                context(load_circuit/3, 'rename it, or load the circuit into another module'))).
check_room(_, _).

%!  defines(+Module:atom, +Predicate) is semidet.
%
%   Module has clauses for Predicate, other than by inheriting them from `user`.

defines(Module, Name/Arity) :-
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(user)),
    \+ predicate_property(Module:Head, number_of_clauses(0)).

%!  needs(+Faults:atom, -Predicate) is nondet.
%
%   A model with that fault model defines Predicate, and shares it with no one.

needs(_, Name/Arity) :-
    fact(Fact),
    functor(Fact, Name, Arity).
needs(Faults, Predicate) :-
    rule_predicates(Models, Predicates),
    memberchk(Faults, Models),
    arg(_, Predicates, Predicate).

%!  fact(?Fact) is nondet.

fact(input(_)).
fact(idle(_)).
fact(loose(_)).
fact(output(_)).
fact(constant(_, _)).
fact(gate(_, _, _)).

%!  rule_predicates(?Models:list(atom), ?Predicates:compound) is nondet.

rule_predicates([flip, stuck_at, unknown],
                all(net/1, pin/2, split/4, halves/3, cofactor/6, fixed/3, high/1, computed/1,
                    some_low/1, some_high/1, odd/1, selected/2, chance_high/1)).
rule_predicates([flip, stuck_at], all(must_observe/1)).

%!  replace(+Module:atom, +Faults:atom, +Facts:list) is det.

replace(Module, Faults, Facts) :-
    forall(fact(Fact),
           ( functor(Fact, Name, Arity),
             dynamic(Module:Name/Arity),
             retractall(Module:Fact)
           )),
    add_facts(Facts, Module),
    (   holds_circuit(Module, Faults)
    ->  true
    ;   load_rules(Module, Faults),
        retractall(holds_circuit(Module, _)),
        assertz(holds_circuit(Module, Faults))
    ).

%!  add_facts(+Facts:list, +Module:atom) is det.

add_facts([], _).
add_facts([Fact|Facts], Module) :-
    assertz(Module:Fact),
    add_facts(Facts, Module).

%!  load_rules(+Module:atom, +Faults:atom) is det.
%
%   Loading a source again removes what it no longer has.

load_rules(Module, Faults) :-
    rules_source(Module, Source),
    (   Faults == custom
    ->  Text = ""
    ;   format(string(Text), ':- include(library(lamarck/circuit/faults/~w)).', [Faults])
    ),
    setup_call_cleanup(open_string(Text, In),
                       knowing_include(Module, load_files(Module:Source, [stream(In), silent(true)])),
                       close(In)).

%!  rules_source(+Module:atom, -Source:atom) is det.

rules_source(Module, Source) :-
    atom_concat('lamarck circuit in ', Module, Source).

%!  knowing_include(+Module:atom, +Goal) is det.
%
%   Calls Goal while Module has a predicate include/1, which is never called. For a directive that is
%   no predicate, the compiler reads the whole index of the autoloader, and that takes longer than
%   loading the rules.

knowing_include(Module, Goal) :-
    (   current_predicate(Module:include/1)
    ->  call(Goal)
    ;   setup_call_cleanup(dynamic(Module:include/1), Goal, abolish(Module:include/1))
    ).
