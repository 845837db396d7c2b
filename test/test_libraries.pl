/* What holds for each library as a whole: its help, its declared options and how it loads. */

:- use_module(library(plunit)).
:- use_module(library(help)).
:- use_module(library(predicate_options)).
:- use_module(library(lamarck)).
:- use_module(library(lamarck/circuit)).
:- use_module(library(lamarck/induce)).
:- use_module(support/processes).
:- use_module(support/scratch).

% Those of a library come before those that it imports, which is the hard order for help/1.
public_predicate(Module:Predicate) :-
    member(Module, [lamarck_circuit, lamarck_induce, lamarck]),
    module_property(Module, exports(Predicates)),
    sort(Predicates, Sorted),
    member(Predicate, Sorted).

% By its mode line.
takes_options(Module:Name/Arity) :-
    public_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, file(File)),
    read_file_to_string(File, Source, []),
    split_string(Source, "\n", "", Lines),
    format(string(Start), "%!  ~w(", [Name]),
    once(( member(Line, Lines),
           string_concat(Start, Rest, Line),
           split_string(Rest, ",", " ", Arguments),
           nth1(Arity, Arguments, Last),
           string_concat("+Options", _, Last)
         )).

% What a new process prints for Goal after loading Files.
printed(Files, Goal, Output) :-
    prolog_command(Files, Goal, Words),
    run_program(Words, 60, _, Output).

:- begin_tests(libraries).

test(help, [forall(public_predicate(_:Name/Arity)), true(sub_string(Text, _, _, _, Start))]) :-
    with_output_to(string(Text), help(Name/Arity)),
    format(string(Start), "~w(", [Name]).

test(options_are_declared, Undeclared == []) :-
    setof(Predicate, takes_options(Predicate), Predicates),
    findall(Module:Name/Arity,
            ( member(Module:Name/Arity, Predicates),
              \+ current_predicate_options(Module:Name/Arity, Arity, [_|_])
            ),
            Undeclared).

test(a_declaration_has_its_type, error(type_error(_, many))) :-
    check_predicate_option(lamarck:evolve/2, 2, population(many)).

test(a_diagnosis_loads_no_library, Output == "[]") :-
    absolute_file_name(library('../examples/circuits/c17.bench'), Netlist, [access(read)]),
    Case = [obs('1', 1), obs('2', 0), obs('3', 0), obs('6', 1), obs('7', 1), obs('22', 0), obs('23', 0)],
    Libraries = findall(File, ( module_property(M, class(library)), module_property(M, file(File)) )),
    printed([],
            ( call(Libraries, Before),
              use_module(library(lamarck)),
              use_module(library(lamarck/circuit)),
              load_circuit(Netlist, flip, dut),
              revise(dut:_, [observe(Case)]),
              call(Libraries, After),
              findall(New, ( '$member'(New, After), \+ memberchk(New, Before) ), Loaded),
              writeq(Loaded)
            ),
            Output).

% The part that lists the literals of a model is interrupted just before its file is loaded.
test(an_interrupt_while_a_part_loads_does_no_harm, Output == "stop fact") :-
    printed([library(lamarck)],
            ( assertz(fact),
              assertz((prolog_load_file(_, _) :- retractall(prolog_load_file(_, _)),
                                                 thread_signal(main, throw(stop)),
                                                 sleep(0),
                                                 fail)),
              forall(between(1, 2, _),
                     catch(( holds(Literal, []), Literal == fact, write(' fact') ), stop, write(stop)))
            ),
            Output).

test(loaded_from_an_included_file_that_is_reloaded, Output == "[a]") :-
    with_file(pl, [':- use_module(library(lamarck)).'], Header,
              ( format(atom(Include), ':- include(~q).', [Header]),
                with_file(pl, [Include, 'revisable(a).', 'false :- not a.'], File,
                          printed([], (consult(File), consult(File), revision(R, []), print(R)), Output))
              )).

:- end_tests(libraries).
