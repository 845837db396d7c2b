:- module(lamarck_names,
          [ code_head/5,                % +Job, +Predicate, ?Goal, +Extra, -Head
            rules_goal/5,               % +Predicate, ?Goal, ?Table, ?Caller, -Rules
            helper_head/3               % @Term, +Extra, -Head
          ]).
:- use_module(reading).
:- use_module(library(lists), [append/3]).

/** <module> The names of the predicates in the scratch module

They are the same in every reading, because Prolog never frees a functor.
*/

%!  code_head(+Job:atom, +Predicate, ?Goal, +Extra:list, -Head) is det.

code_head(Job, pred(Sign, Module, Name, Arity), Goal, Extra, Head) :-
    functor(Goal, Name, Arity),
    (   model_module(Module)
    ->  Parts = [Job, ' ', Sign, Text]
    ;   Parts = [Job, ' in ', Module, ' ', Sign, Text]
    ),
    (   atom(Name)
    ->  Text = Name
    ;   term_to_atom(Name, Text)
    ),
    atomic_list_concat(Parts, Full),
    Goal =.. [_|Arguments],
    append(Arguments, Extra, All),
    Head =.. [Full|All].

%!  rules_goal(+Predicate, ?Goal, ?Table, ?Caller, -Rules) is det.

rules_goal(Predicate, Goal, Table, Caller, Scratch:Head) :-
    scratch_module(Scratch),
    code_head(rules, Predicate, Goal, [Table, Caller], Head).

%!  helper_head(@Term, +Extra:list, -Head) is det.
%
%   Head is of a new predicate, over the variables of Term and Extra.

helper_head(Term, Extra, Head) :-
    next_number(helpers, Number),
    atom_concat('helper ', Number, Name),
    term_variables(Term, Arguments, Extra),
    Head =.. [Name|Arguments].
