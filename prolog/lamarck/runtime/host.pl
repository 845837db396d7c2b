:- module(lamarck_host,
          [ defined_property/2,         % +Head, ?Property
            has_own_entry/1,            % +Head
            table_has_modes/1,          % +Head
            table_mode/3,               % +Head, -Variant, -Moded
            table_join/4,               % +Head, +Old, +New, -Joined
            table_has_restraints/1      % +Head
          ]).

/** <module> What the pack asks SWI-Prolog about a predicate

This is the only module that uses SWI-Prolog's internals, and only where nothing public tells
the same. Each Head is qualified.
*/

%!  defined_property(+Head, ?Property) is semidet.
%
%   As predicate_property/2, but fails for an undefined predicate, which that would autoload. A
%   model may use a library's name for a predicate of its own that has no clauses.

defined_property(Module:Head, Property) :-
    functor(Head, Name, Arity),
    current_predicate(Module:Name/Arity),
    predicate_property(Module:Head, Property),
    !.

%!  has_own_entry(+Head) is semidet.
%
%   The module of Head knows the predicate itself, and does not merely inherit it from `user`.

has_own_entry(Head) :-
    \+ \+ '$c_current_predicate'(_, Head).

%!  table_has_modes(+Head) is semidet.
%
%   Head is tabled with answer subsumption, as by `:- table path(_, min)`.

table_has_modes(Head) :-
    \+ \+ table_mode(Head, _, _).

%!  table_mode(+Head, -Variant, -Moded) is semidet.
%
%   Head is tabled with modes. Moded has the arguments that have one, and Variant the others.

table_mode(Module:Head, Variant, Moded) :-
    defined_property(Module:Head, tabled),
    Module:'$table_mode'(Head, Variant, Moded),
    Variant \== Head,
    !.

%!  table_join(+Head, +Old, +New, -Joined) is semidet.
%
%   The table of Head, whose moded arguments are Old, would keep Joined on finding New.

table_join(Module:Head, Old, New, Joined) :-
    Module:'$table_update'(Head, Old, New, Joined).

%!  table_has_restraints(+Head) is semidet.
%
%   Head is tabled with a limit, past which its answers are undefined. The property tabled(Flag)
%   does not report answer_abstract/1 on 9.0.

table_has_restraints(Head) :-
    (   '$get_predicate_attribute'(Head, answer_abstract, _)
    ;   '$get_predicate_attribute'(Head, max_answers, _)
    ),
    !.
