/* What holds for each library as a whole: its help, its declared options and how it loads. */

:- use_module(library(plunit)).
:- use_module(library(filesex)).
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

with_lamp(File, Goal) :-
    with_file(pl, [':- use_module(library(lamarck)).', 'revisable(a).', 'false :- not a.'], File, Goal).

% Calls Goal in a new directory that has a copy of the built pack, with the times of its files.
in_moved_pack(Goal) :-
    absolute_file_name(library('../pack.pl'), File, [access(read)]),
    file_directory_name(File, Checkout),
    maplist(directory_file_path(Checkout), [prolog, lib, tools], Folders),
    append([cp, '-Rp'|Folders], ['.'], Copy),
    in_new_directory(( run_program(Copy, 60, exit(0), _), Goal )).

% As printed/3, for the pack in the working directory.
printed_here(Files, Goal, Output) :-
    prolog_command(Files, Goal, Words0),
    once(append(Before, ['-f', _|After], Words0)),
    absolute_file_name('tools/attach.pl', Attach),
    append(Before, ['-f', Attach|After], Words),
    run_program(Words, 60, _, Output).

% Goal gives a module of the pack in the working directory one more fact, `edited`.
editing(( open(File, append, Out), format(Out, "edited.~n", []), close(Out),
          time_file(File, Time), Later is Time + 2, set_time_file(File, _, [modified(Later)])
        )) :-
    File = 'prolog/lamarck/model/names.pl'.

% Goal loads library(lamarck), and prints whether that came from the bundle.
loading(( asserta((message_hook(load_file(done(_, file(_, File), _, _, _, _)), _, _) :-
                       sub_atom(File, _, _, _, '/lamarck_bundle_'), write(bundle), fail)),
          use_module(library(lamarck))
        )).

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

test(reloaded, Output == "[a]-[a]") :-
    with_lamp(File,
              printed([File],
                      ( revise(Before),
                        forall(( source_file(Part), module_property(Module, file(Part)),
                                 sub_atom(Module, 0, _, _, lamarck)
                               ),
                               load_files(Part, [if(true), imports([])])),
                        consult(File),
                        revise(After),
                        print(Before-After)
                      ),
                      Output)).

test(the_bundle, [ forall(member(First-Expected,
                                 [ true-"bundle[a]",
                                   (use_module(library(error)), set_prolog_flag(autoload, false))-"bundle[a]",
                                   use_module(library(lamarck/ranks))-"[a]",
                                   thread_create(thread_get_message(_), _, [detached(true)])-"[a]"
                                 ])),
                   Output == Expected
                 ]) :-
    loading(Load),
    with_lamp(File, printed([], (First, Load, consult(File), revise(R), print(R), flush_output), Output)).

test(a_moved_pack_uses_its_own_files, Output == "bundle[a][]") :-
    loading(Load),
    with_lamp(File,
              in_moved_pack(printed_here([],
                                         ( Load, consult(File), revise(R, [tolerate(5)]), print(R),
                                           working_directory(Here, Here),
                                           findall(Part, ( module_property(Module, file(Part)),
                                                           sub_atom(Module, 0, _, _, lamarck),
                                                           \+ sub_atom(Part, 0, _, _, Here)
                                                         ),
                                                   Elsewhere),
                                           print(Elsewhere)
                                         ),
                                         Output))).

test(an_edited_module_is_not_taken_from_the_bundle, Output == "edited") :-
    editing(Edit),
    loading(Load),
    in_moved_pack(printed_here([], (Edit, Load, lamarck_names:edited, write(edited)), Output)).

test(make_reloads_a_module_of_the_bundle, Output == "[a]") :-
    editing(Edit),
    with_lamp(File,
              in_moved_pack(printed_here([File], (Edit, make, lamarck_names:edited, revise(R), print(R)),
                                         Output))).

test(without_compiled_files, Output == "[a]") :-
    with_lamp(File,
              in_moved_pack(( run_program([find, prolog, '-name', '*.qlf', '-delete'], 60, exit(0), _),
                              printed_here([File], (revise(R), print(R)), Output)
                            ))).

% A model is used before the state is saved, and again in it.
test(saved_state, [forall(member(Foreign, [no_save, save])), Output == "[a]-[[a]]"]) :-
    tmp_file(state, State),
    Goal = (revise(One), findall(R, revision(R), All), print(One-All)),
    with_lamp(File,
              printed([File],
                      ( revise(_),
                        assertz((go :- Goal)),
                        qsave_program(State, [goal(go), toplevel(halt), foreign(Foreign)])
                      ),
                      _)),
    current_prolog_flag(executable, Swipl),
    call_cleanup(run_program([Swipl, '-x', State], 60, _, Output), delete_file(State)).

test(the_version_is_that_of_the_pack, Found == Version) :-
    absolute_file_name(library('../pack.pl'), File, [access(read)]),
    read_file_to_terms(File, Terms, []),
    memberchk(version(Version), Terms),
    lamarck_core:pack_version(Found).

test(a_shared_object_of_another_version, true(sub_string(Output, _, _, _, "pack_rebuild(lamarck)"))) :-
    with_lamp(File,
              printed([File],
                      ( abolish(lamarck_core:pack_version/1),
                        assertz(lamarck_core:pack_version('0.0.1')),
                        catch(lamarck_core:check_build, _, true),
                        revise(_)
                      ),
                      Output)).

test(a_model_may_define_the_short_forms, Output == "mine[a]") :-
    with_file(pl, [ ':- use_module(library(lamarck)).', 'holds(fluent).', 'why(mine).', 'revision(7).',
                    'revisable(a).', 'false :- holds(fluent), revision(7), not a.'
                  ], File,
              printed([File], (why(Why), write(Why), revise(R), print(R)), Output)).

test(loaded_from_an_included_file_that_is_reloaded, Output == "[a]") :-
    with_file(pl, [':- use_module(library(lamarck)).'], Header,
              ( format(atom(Include), ':- include(~q).', [Header]),
                with_file(pl, [Include, 'revisable(a).', 'false :- not a.'], File,
                          printed([], ( consult(File), consult(File), revision(R, [tolerate(5)]), print(R) ),
                                  Output))
              )).

% Advice on a misspelt option autoloads a library, and the interrupt comes as its file is sought.
test(an_interrupt_in_the_autoloader, Output == "stop, option") :-
    Interrupt = (retract(armed), thread_signal(main, throw(stop)), atom_length(a, _), fail),
    with_lamp(File,
              printed([File],
                      ( asserta(armed),
                        asserta((file_search_path(library, _) :- Interrupt)),
                        catch(revise(_, [sead(1)]), stop, write('stop, ')),
                        catch(revise(_, [sead(1)]), error(domain_error(Domain, _), _), write(Domain))
                      ),
                      Output)).

:- end_tests(libraries).
