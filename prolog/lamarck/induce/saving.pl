:- module(lamarck_induce_saving,
          [ write_program/2             % +File, +Rules
          ]).
:- use_module('../table/values', []).
:- use_module(conditions, []).
:- use_module(matching, [check_rules/1]).
:- use_module(spellings, [spellings_apart/2]).
:- autoload(library(error), [must_be/2]).
:- autoload(library(filesex), [chmod/2]).
:- autoload(library(listing), [portray_clause/3]).
:- autoload(library(lists), [member/2]).

/** <module> Rules as a program of their own
*/

%!  write_program(+File, +Rules:list) is det.
%
%   The program is written beside the file that it replaces, and then renamed. A link is
%   followed, and the permissions are kept.

write_program(File, Rules) :-
    check_rules(Rules),
    absolute_file_name(File, Named),
    (   read_link(Named, _, Target)
    ->  true
    ;   Target = Named
    ),
    check_target(File, Target),
    current_prolog_flag(pid, Process),
    thread_self(Thread),
    thread_property(Thread, id(Id)),
    format(atom(Draft), '~w.~d.~d.part', [Target, Process, Id]),
    call_cleanup(( setup_call_cleanup(open(Draft, write, Out, [encoding(utf8)]),
                                      ( keep_permissions(Target, Draft),
                                        write_clauses(Out, Rules),
                                        flush_output(Out)
                                      ),
                                      close(Out, [force(true)])),
                   rename_file(Draft, Target)
                 ),
                 discard(Draft)).

%!  check_target(+File, +Target:atom) is det.
%
%   Renaming would replace a device, a pipe or a write-protected file, and its errors
%   would name the draft.

check_target(File, Target) :-
    file_directory_name(Target, Directory),
    (   \+ exists_directory(Directory)
    ->  throw(error(existence_error(directory, Directory), _))
    ;   access_file(Target, exist),
        \+ exists_file(Target)
    ->  throw(error(permission_error(open, source_sink, File), context(_, 'Not a regular file')))
    ;   access_file(Directory, write),
        access_file(Target, write)
    ->  true
    ;   throw(error(permission_error(open, source_sink, File), context(_, 'Permission denied')))
    ).

%!  keep_permissions(+Old, +New) is det.

keep_permissions(Old, New) :-
    (   \+ exists_file(Old)
    ->  true
    ;   chmod(New, 0o600),
        files_ex:file_mode_(Old, Mode),
        Permissions is Mode /\ 0o777,
        chmod(New, Permissions)
    ).

%!  discard(+File) is det.

discard(File) :-
    (   exists_file(File)
    ->  delete_file(File)
    ;   true
    ).

%!  write_clauses(+Out:stream, +Rules:list) is det.

write_clauses(Out, Rules) :-
    format(Out, ':- encoding(utf8).~n~n', []),
    format(Out, '%!  classify(+Example, -Class) is semidet.~n%~n', []),
    format(Out, '%   Example is a dict, or a list of Column=Value. The first rule that~n', []),
    format(Out, '%   matches decides. A missing value meets only `is missing`.~n~n', []),
    (   Rules == []
    ->  write_clause(Out, (classify(_, _) :- fail), [])
    ;   forall(member(Rule, Rules), write_rule(Out, Rule))
    ),
    write_spellings(Out, Rules),
    format(Out, '~n% The rest is the same for all rules: how an example is read.~n', []),
    forall(portable(Module:Head),
           ( nl(Out),
             forall(clause(Module:Head, Body), write_clause(Out, (Head :- Body), []))
           )).

%!  write_spellings(+Out:stream, +Rules:list) is det.

write_spellings(Out, Rules) :-
    format(Out, '~n% Letter case does not count and NA is missing, except for these.~n', []),
    spellings_apart(Rules, Spellings),
    write_clause(Out, (example_apart(Spelling) :- memberchk(Spelling, Spellings)),
                 ['Spelling' = Spelling]).

%!  portable(-Head) is nondet.
%
%   The predicates that decide a condition, in an order that is the same on every run.

portable(Module:Head) :-
    member(Module, [lamarck_induce_conditions, lamarck_table_values]),
    findall(Name/Arity,
            ( current_predicate(Module:Name/Arity),
              \+ sub_atom(Name, 0, _, _, $),
              functor(Each, Name, Arity),
              \+ predicate_property(Module:Each, imported_from(_))
            ),
            Unsorted),
    sort(Unsorted, Sorted),
    member(Name/Arity, Sorted),
    functor(Head, Name, Arity).

%!  write_rule(+Out:stream, +Rule) is det.

write_rule(Out, rule(Said, Conditions, Stats)) :-
    (   is_dict(Stats),
        _{correct:Correct, coverage:Covered} :< Stats
    ->  must_be(list(number), [Correct, Covered]),
        format(Out, '% Right for ~w of ~w training rows.~n', [Correct, Covered])
    ;   true
    ),
    tests(Conditions, Example, (!, Class = Said), Body),
    (   Conditions == []
    ->  Names = ['Class' = Class]
    ;   Names = ['Class' = Class, 'Example' = Example]
    ),
    write_clause(Out, (classify(Example, Class) :- Body), Names).

%!  tests(+Conditions:list, +Example, +Last, -Body) is det.

tests([], _, Last, Last).
tests([Condition|Conditions], Example, Last,
      (example_meets(Example, Condition, example_apart), Body)) :-
    tests(Conditions, Example, Last, Body).

%!  write_clause(+Out:stream, +Clause, +Names:list) is det.
%
%   Uses the standard operators only, whichever the user has added.

write_clause(Out, Clause, Names) :-
    portray_clause(Out, Clause, [variable_names(Names), module(system), portray(false)]).
