:- module(lamarck_builtins,
          [ builtin_trait/2,            % +Goal, -Trait
            builtin_raises_no_error/1,  % +Goal
            builtin_runs_apart/1,       % +Goal
            builtin_uses_syntax/1,      % +Goal
            builtin_test/1,             % +Goal
            builtin_needs/2,            % +Goal, -Needed
            opposite_tests/2            % +One, +Other
          ]).
:- use_module('../runtime/host').
:- use_module(library(lists), [member/2]).

/** <module> What the grounder knows of Prolog's own predicates and libraries

A _built-in_ is any predicate whose clauses the grounder does not read. Every list here errs on the
safe side: one that is not listed may raise errors, read anything, and answer otherwise when its
arguments are bound.
*/

%!  builtin_trait(+Goal, -Trait:atom) is nondet.
%
%   Trait is one of these, for a qualified Goal:
%
%     - `fallible`: it may raise an error
%     - `stateful`: it changes something, so that a recursion may mean to repeat a call
%     - `writes`: it has output, which shows each answer of the goals before it
%     - `constrains`: it may leave constraints on variables, which a table would lose
%     - `unwatched`: its answers may change while the program's clauses do not

builtin_trait(Goal, fallible) :-
    \+ builtin_raises_no_error(Goal).
builtin_trait(Module:Goal, Trait) :-
    functor(Goal, Name, _),
    (   defined_property(Module:Goal, implementation_module(Home)),
        module_property(Home, class(Class)),
        Class \== system
    ->  Library = Home
    ;   Library = system
    ),
    (   Trait = stateful,
        once(( stateful(Name) ; memberchk(Library, [random, readutil, gensym]) ))
    ;   Trait = writes,
        writes(Goal)
    ;   Trait = constrains,
        once(( solver(Library) ; Library == dif ; memberchk(Name, [freeze, put_attr]) ))
    ;   Trait = unwatched,
        \+ watched(Library, Name, Goal)
    ).

%!  stateful(+Name:atom) is semidet.

stateful(Name) :-
    memberchk(Name, [ assert, asserta, assertz, retract, retractall, erase, recorda, recordz, flag,
                      nb_setval, b_setval, setarg, nb_setarg, read, read_term, get_char, get_code,
                      get_byte, add_nb_set, nb_set_dict, b_set_dict, trie_insert, trie_update,
                      set_flag, nb_linkval, nb_delete, abolish, set_prolog_flag
                    ]).

%!  writes(+Goal) is semidet.

writes(Goal) :-
    (   Goal = format(Sink, _, _)
    ->  \+ compound(Sink)
    ;   functor(Goal, Name, _),
        memberchk(Name, [ format, nl, portray_clause, print, put_byte, put_char, put_code, tab, write,
                          write_canonical, write_term, writeln, writeq
                        ])
    ).

%!  solver(+Library:atom) is semidet.

solver(Library) :-
    memberchk(Library, [clpfd, clpb, clpr, clpq, nf_r, nf_q, bv_r, bv_q, when]).

%!  watched(+Library:atom, +Name:atom, +Goal) is semidet.
%
%   The answers of Goal follow from its arguments, or from clauses that get a stamp.

watched(system, Name, Goal) :-
    !,
    (   evaluates(Name)
    ->  \+ changing_function(Goal)
    ;   Name == clause
    ->  arg(1, Goal, Head),
        strip_module(Head, _, Plain),
        callable(Plain),
        Plain \= _:_
    ;   test(Name)
    ->  true
    ;   ( reads_nothing(Name) -> true ; uses_syntax(Name) ),
        \+ calls_unseen(Goal)
    ).
watched(error, Name, Goal) :-
    !,
    (   memberchk(Name, [must_be, is_of_type])
    ->  arg(1, Goal, Type),
        standard_type(Type)
    ;   Name \== current_type
    ).
watched(prolog_debug, Name, _) :-
    !,
    memberchk(Name, [assertion, debug]).
watched(Library, _, _) :-
    (   solver(Library)
    ->  true
    ;   memberchk(Library, [ aggregate, apply, assoc, dcg_basics, dcg_high_order, dicts, dif, heaps,
                             lamarck_counting, lists, nb_set, occurs, ordsets, pairs, rbtrees,
                             solution_sequences, sort, strings, swi_option, terms, ugraphs,
                             varnumbers, yall
                           ])
    ).

%!  calls_unseen(+Goal) is semidet.
%
%   Goal may run a predicate of the user that is no goal of the clause: a dict's function,
%   portray/1, or an argument of format/2.

calls_unseen(Goal) :-
    Goal =.. ['.', _, Function, _],
    \+ atomic(Function),
    \+ ( nonvar(Function), memberchk(Function, [get(_), get(_, _), put(_), put(_, _)]) ).
calls_unseen(format(Format, _)) :-
    \+ plain_format(Format).
calls_unseen(format(_, Format, _)) :-
    \+ plain_format(Format).
calls_unseen(Goal) :-
    memberchk(Goal, [write_term(_, Options), write_term(_, _, Options), term_string(_, _, Options)]),
    \+ ( is_list(Options),
         forall(member(Option, Options),
                ( callable(Option), \+ ( functor(Option, Name, _), sub_atom(Name, 0, _, _, portray) ),
                  \+ memberchk(Option, [_ = _, blobs(_), attributes(_), module(_)])
                ))
       ).

%!  plain_format(@Format) is semidet.
%
%   Format is known, and has none of `~@`, `~p` and `~W`.

plain_format(Format) :-
    ground(Format),
    catch(text_to_string(Format, Text), error(_, _), fail),
    \+ ( member(Directive, ["~@", "~p", "~W"]), sub_string(Text, _, _, _, Directive) ).

%!  standard_type(@Type) is semidet.
%
%   Type is not one that the user defines by error:has_type/2.

standard_type(Type) :-
    callable(Type),
    (   memberchk(Type, [list(Inner), list_of(Inner)])
    ->  standard_type(Inner)
    ;   functor(Type, Name, _),
        memberchk(Name, [ acyclic, any, atom, atomic, between, boolean, callable, char, chars, code, codes,
                          compound, constant, cyclic, dict, float, ground, integer, list,
                          list_or_partial_list, negative_integer, nonneg, nonvar, number, oneof, pair,
                          positive_integer, proper_list, rational, string, symbol, text, var
                        ])
    ).

%!  builtin_uses_syntax(+Goal) is semidet.
%
%   The qualified Goal reads or writes a term, and so depends on the operators.

builtin_uses_syntax(_:Goal) :-
    functor(Goal, Name, _),
    uses_syntax(Name).

%!  uses_syntax(+Name:atom) is semidet.

uses_syntax(Name) :-
    memberchk(Name, [ atom_to_term, format, term_string, term_to_atom, write, write_canonical, write_term,
                      writeln, writeq
                    ]).

%!  evaluates(+Name:atom) is semidet.

evaluates(Name) :-
    memberchk(Name, [is, <, >, =<, >=, =:=, =\=]).

%!  changing_function(@Term) is semidet.

changing_function(Term) :-
    (   atom(Term)
    ->  memberchk(Term, [cputime, random, random_float, realtime])
    ;   compound(Term),
        (   compound_name_arity(Term, random, 1)
        ;   arg(_, Term, Argument),
            changing_function(Argument)
        )
    ),
    !.

%!  reads_nothing(+Name:atom) is semidet.

reads_nothing(Name) :-
    memberchk(Name,
              [ =, =.., '.', arg, assert, asserta, assertz, atom_chars, atom_codes, atom_concat,
                atom_length, atom_number, atom_string, atomic_list_concat, bagof,
                between, call_cleanup, callable, catch, catch_with_backtrace, char_code, char_type,
                code_type, compare, compound_name_arguments, compound_name_arity, copy_term,
                copy_term_nat, del_dict, dict_create, dict_pairs, divmod, downcase_atom,
                duplicate_term, fail, false, findall, findnsols, flush_output, freeze,
                functor, get_dict, ignore, is_dict, keysort, length, msort, name, nb_setarg, nl,
                normalize_space, nth_integer_root_and_remainder, number_chars, number_codes,
                number_string, numbervars, once, plus, print_message, put_dict, repeat,
                setarg, setof, setup_call_cleanup, sort, split_string, string_chars, string_code,
                string_codes, string_concat, string_length, string_lower, string_upper, sub_atom,
                sub_atom_icasechk, sub_string, succ, tab, term_hash,
                term_variables, text_concat, text_to_string, throw, unify_with_occurs_check,
                upcase_atom, var_property, variant_sha1, with_output_to, :<, >:<
              ]).

%!  builtin_raises_no_error(+Goal) is semidet.

builtin_raises_no_error(_:Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [=, \=, ==, \==, @<, @>, @=<, @>=, fail, false]).

%!  builtin_runs_apart(+Goal) is semidet.
%
%   The meta-predicate Goal needs its goals as they were written: it runs them in another thread or
%   engine, which has no reading, or asks Prolog's own tables about them.

builtin_runs_apart(_:Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [ engine_create, lazy_findall, thread_create, thread_create_in_pool, thread_signal,
                      call_in_thread, concurrent, concurrent_and, concurrent_forall, concurrent_maplist,
                      first_solution, call_delays, call_residual_program
                    ]).

%!  builtin_test(+Goal) is semidet.
%
%   Goal, which is not qualified, checks values and does not list them.

builtin_test(Goal) :-
    functor(Goal, Name, _),
    test(Name).

%!  test(+Name:atom) is semidet.

test(Name) :-
    memberchk(Name, [ <, >, =<, >=, =:=, =\=, \=, ==, \==, =@=, \=@=, @<, @>, @=<, @>=, ?=, dif, var,
                      nonvar, atom, atomic, number, integer, float, rational, string, compound,
                      callable, is_list, ground, subsumes_term, memberchk, ord_memberchk, must_be,
                      is_of_type, subset, ord_subset
                    ]).

%!  builtin_needs(+Goal, -Needed) is nondet.
%
%   If some Needed is ground, Goal gives every answer that it would give with more of it bound,
%   and those are finite and ground.

builtin_needs(Goal, Needed) :-
    Goal =.. [Name|Arguments],
    length(Arguments, Arity),
    (   inputs(Name, Arity, Alternatives)
    ->  member(Places, Alternatives),
        arguments_at(Places, Goal, Needed)
    ;   test(Name),
        Needed = Arguments
    ).

%!  arguments_at(+Places:list(positive_integer), +Goal, -Arguments:list) is det.

arguments_at([], _, []).
arguments_at([Place|Places], Goal, [Argument|Arguments]) :-
    arg(Place, Goal, Argument),
    arguments_at(Places, Goal, Arguments).

%!  inputs(+Name:atom, +Arity:nonneg, -Alternatives:list(list(positive_integer))) is semidet.

inputs(Name, Arity, Alternatives) :-
    relations(Alternatives, Predicates),
    memberchk(Name/Arity, Predicates),
    !.

%!  relations(?Alternatives:list(list(positive_integer)), ?Predicates:list) is multi.

relations([[1], [2]], [ (=)/2, (=..)/2, succ/2, reverse/2, permutation/2, atom_chars/2, atom_codes/2,
                        atom_number/2, atom_string/2, number_codes/2, char_code/2, string_chars/2,
                        string_codes/2, term_to_atom/2
                      ]).
relations([[2]], [ (is)/2, member/2, arg/3, nth0/3, nth1/3, nth0/4, nth1/4, select/3, gen_assoc/3,
                   get_dict/3, max_member/2, min_member/2
                 ]).
relations([[1]], [ length/2, last/2, msort/2, sort/2, keysort/2, sum_list/2, sumlist/2, max_list/2,
                   min_list/2, list_to_set/2, flatten/2, append/2, pairs_keys/2, pairs_values/2,
                   pairs_keys_values/3, atom_length/2, string_length/2, upcase_atom/2, downcase_atom/2,
                   atomic_list_concat/2, sub_atom/5, sub_string/5, functor/3
                 ]).
relations([[3]], [nextto/3]).
relations([[1, 2]], [between/3, numlist/3, get_assoc/3, divmod/4, subtract/3, delete/3]).
relations([[1, 2], [3]], [append/3, atom_concat/3, string_concat/3]).
relations([[1, 2], [2, 3]], [atomic_list_concat/3]).
relations([[2, 3]], [format/3]).
relations([[1], [2, 3]], [compound_name_arguments/3]).
relations([[1, 2], [1, 3], [2, 3]], [plus/3]).

%!  opposite_tests(+One, +Other) is semidet.
%
%   The two comparisons never succeed together.

opposite_tests(One, Other) :-
    either_way(One, First),
    either_way(Other, Second),
    aligned_opposites(First, Second),
    !.

%!  either_way(+Test, -Same) is multi.
%
%   Same is Test, or says the same with its operands swapped.

either_way(Test, Test).
either_way(Test, Same) :-
    Test =.. [Name, Left, Right],
    member(Names, [ (<)-(>), (=<)-(>=), (@<)-(@>), (@=<)-(@>=), (=:=)-(=:=), (=\=)-(=\=), (==)-(==),
                    (\==)-(\==), (=)-(=), (\=)-(\=)
                  ]),
    memberchk(Names, [Name-Swapped, Swapped-Name]),
    Same =.. [Swapped, Right, Left].

%!  aligned_opposites(+One, +Other) is semidet.

aligned_opposites(One, Other) :-
    One =.. [First, Left, Right],
    Other =.. [Second, Same, Limit],
    Same == Left,
    (   Limit == Right
    ->  member(Names, [ (<)-(>=), (>)-(=<), (<)-(>), (=:=)-(=\=), (<)-(=:=), (==)-(\==),
                        (=)-(\=), (@<)-(@>=), (@<)-(@>)
                      ]),
        memberchk(Names, [First-Second, Second-First])
    ;   number(Right),
        number(Limit),
        memberchk(First, [<, =<]),
        memberchk(Second, [>, >=]),
        Right < Limit
    ),
    !.
