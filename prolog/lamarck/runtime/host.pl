:- module(lamarck_host,
          [ defined_property/2,         % +Head, ?Property
            has_own_entry/1,            % +Head
            table_has_modes/1,          % +Head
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

table_has_modes(Module:Head) :-
    defined_property(Module:Head, tabled),
    copy_term(Head, General),
    Module:'$table_mode'(General, Variant, _),
    Variant \== General,
    !.

%!  table_has_restraints(+Head) is semidet.
%
%   Head is tabled with a limit, past which its answers are undefined. The property tabled(Flag)
%   does not report answer_abstract/1 on 9.0.

table_has_restraints(Head) :-
    (   '$get_predicate_attribute'(Head, answer_abstract, _)
    ;   '$get_predicate_attribute'(Head, max_answers, _)
    ),
    !.
