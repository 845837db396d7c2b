:- module(lamarck_user_tables,
          [ tabled_copy/3,              % +Head, +Clauses, -Code
            forget_tabled_copies/0
          ]).
:- use_module('../runtime/host').
:- use_module(reading).
:- use_module(recursion, []).

/** <module> Prolog's tables, over copies of the user's clauses

The grounder's tables know no modes and no cuts. A predicate that is tabled with those, and whose
goals are not all plain, has its copy tabled here. A copy is called through the scratch module, whose
name keeps the tables of nested readings apart.
*/

:- public each/2, best/4, join/3.

:- table each/2, best(_, _, _, lattice(join/3)).

%!  tabled_copy(+Head, +Clauses, -Code) is det.
%
%   Code answers the qualified Head as its table would, if Clauses were its clauses.

tabled_copy(Head, Clauses, Code) :-
    scratch_module(Scratch),
    note(tabled_copies, true),
    copy_term(Head-Clauses, Own-OwnClauses),
    (   table_mode(Head, Variant, Moded)
    ->  table_mode(Own, Variant, Value),
        Head = Module:Goal,
        functor(Goal, Name, Arity),
        Table = Module:Name/Arity,
        add_code(('moded copy'(Table, Variant, Value) :- OwnClauses)),
        Code = ( lamarck_user_tables:best(Scratch, Table, Variant, Best), Best = Table-Moded )
    ;   Code = lamarck_user_tables:each(Scratch, Clauses)
    ).

%!  each(+Scratch:atom, ?Clauses) is nondet.

each(Scratch, Clauses) :-
    lamarck_recursion:under(all, Scratch:Clauses).

%!  best(+Scratch:atom, +Table, ?Variant, -Best:pair) is nondet.
%
%   Best is Table-Moded, since join/3 is told nothing else. A mode such as `sum` sees duplicates.

best(Scratch, Table, Variant, Table-Moded) :-
    lamarck_recursion:under(all, Scratch:'moded copy'(Table, Variant, Moded)).

%!  join(+Old:pair, +New:pair, -Joined:pair) is semidet.

join(Table-Old, _-New, Table-Joined) :-
    Table = Module:Name/Arity,
    functor(Head, Name, Arity),
    table_join(Module:Head, Old, New, Joined).

%!  forget_tabled_copies is det.
%
%   These are the tables of this thread. abolish_table_subgoals/1 would miss those with a mode.

forget_tabled_copies :-
    (   noted(tabled_copies, _)
    ->  abolish_module_tables(lamarck_user_tables)
    ;   true
    ).
