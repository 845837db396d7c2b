:- module(lamarck_spelling,
          [ suspect_predicate/1,        % +Predicate
            suspect_literals/2,         % +Tree, +Source
            asked_about/1,              % +Predicate
            warn_of_slips/0,
            declared_candidate/3        % +Kind, +Literal, -Other
          ]).
:- use_module('../runtime/host').
:- use_module('../runtime/suggestions').
:- use_module(errors, [source_line/3, warn_once/2]).
:- use_module(inputs, [declared/2]).
:- use_module(predicates).
:- use_module(reading).
:- use_module(trees).
:- use_module(library(lists), [member/2]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> Warning of what is false only by a slip of the keys

What has no rules and is not declared is false, so a misspelt name changes the model silently.
Suspects are gathered while clauses are translated, and judged when the last round has ended.
*/

%!  most_slips(-Count:positive_integer) is det.
%
%   So many undeclared literals are compared with the declared ones. A model with more has them
%   on purpose.

most_slips(20).

%!  suspect_predicate(+Predicate) is det.
%
%   Predicate is called, and has no rules.

suspect_predicate(Predicate) :-
    note(suspect_predicate(Predicate), true).

%!  asked_about(+Predicate) is det.
%
%   A question about the opposite of a known predicate is no slip.

asked_about(Predicate) :-
    note(asked_about(Predicate), true).

%!  suspect_literals(+Tree, +Source) is det.

suspect_literals(Tree, Source) :-
    forall(( tree_use(Tree, call(Predicate, Goal), _),
             ground(Goal),
             once(declared_as(Predicate, _)),
             predicate_literal(Predicate, Goal, Literal),
             \+ catch(declared(_, Literal), error(_, _), true),
             \+ predicate_clause(Predicate, Goal, _, _)
           ),
           note(suspect_literal(Literal), Source)).

%!  warn_of_slips is det.

warn_of_slips :-
    findall(Predicate, notes(suspect_predicate(Predicate), _), Found),
    sort(Found, Predicates),
    forall(( member(Predicate, Predicates), \+ may_lack_rules(Predicate) ), warn_of_predicate(Predicate)),
    findall(Literal-Source, notes(suspect_literal(Literal), Source), Pairs),
    keysort(Pairs, Sorted),
    most_slips(Most),
    forall(( Sorted \== [], limit(Most, member(Literal-Source, Sorted)) ),
           ignore(warn_of_literal(Literal, Source))).

%!  may_lack_rules(+Predicate) is semidet.

may_lack_rules(Predicate) :-
    Predicate = pred(_, Module, Name, Arity),
    functor(Head, Name, Arity),
    (   constraints_predicate(Predicate)
    ;   defined_property(Module:Head, dynamic)
    ;   noted(asked_about(Predicate), _),
        paired(Predicate, _)
    ),
    !.

%!  warn_of_predicate(+Predicate) is det.

warn_of_predicate(pred(Sign, Module, Name, Arity)) :-
    (   declared_predicate(Kind, pred(Sign, _, Other, Arity)),
        one_slip_apart(Name, Other)
    ->  Cause = no_rules(Kind, Other/Arity)
    ;   Cause = no_rules
    ),
    warn_once(pred(Sign, Module, Name, Arity), Cause).

%!  warn_of_literal(+Literal, +Source) is semidet.

warn_of_literal(Literal, Source) :-
    member(Kind, [revisable, observable, unobservable]),
    declared_candidate(Kind, Literal, Other),
    one_slip_apart(Literal, Other),
    !,
    literal_predicate(Literal, Predicate, _),
    ( source_line(Source, File, Line) -> Place = File:Line ; Place = unknown ),
    warn_once(Predicate, undeclared(Literal, Place, Kind, Other)).

%!  declared_candidate(+Kind:atom, +Literal, -Other) is nondet.
%
%   Other is declared, and has the arguments of Literal where it leaves them open.

declared_candidate(Kind, Literal, Other) :-
    limit(100000, catch(declared(Kind, Other), error(_, _), fail)),
    \+ ( nonvar(Other), memberchk(Other, [not(_), \+ _]) ),
    ignore(( compound(Literal),
             compound(Other),
             compound_name_arguments(Literal, _, Arguments),
             compound_name_arguments(Other, _, Arguments)
           )),
    Other \== Literal.
