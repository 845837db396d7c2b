:- module(lamarck_polarity, [can_only_harm/3]).
:- use_module(body).
:- use_module(predicates).
:- use_module(reading).
:- use_module(trees).
:- use_module(library(lists), [member/2]).

/** <module> Whether more answers to a call could remove a contradiction

The Sign of a call is `+` if its answers can only add violations, as under an even number of
negations from a constraint, and `-` if they can remove some. A call may have both. By coherence a
literal also negates its opposite, so a predicate that has one has both signs.
*/

%!  can_only_harm(+Source, +Predicate, +Form:atom) is semidet.
%
%   The clause Source calls Predicate, and nowhere in a way that could remove a violation. Only
%   the calls of a Form count: `any`; or, of those that have variables, the ones that are `enclosed`
%   alone in a negation or a count, or the `plain` others.

can_only_harm(Source, Predicate, Form) :-
    constraints_predicate(Constraints),
    visit(Constraints, +),
    forall(( negated_predicate(Negative), paired(Negative, Positive) ),
           ( visit(Negative, +), visit(Positive, +) )),
    noted(call_sign(Source, Predicate, Form, +), _),
    \+ noted(call_sign(Source, Predicate, Form, -), _).

%!  visit(+Predicate, +Sign:atom) is det.

visit(Predicate, Sign) :-
    (   ( noted(predicate_sign(Predicate, Sign), _) ; only_facts(Predicate) )
    ->  true
    ;   note(predicate_sign(Predicate, Sign), true),
        forall(paired(Predicate, Opposite),
               ( product(Sign, -, Other), visit(Opposite, Other) )),
        forall(( parsed_clause(Predicate, _, Tree, Source),
                 signed_call(Tree, plain, Sign, call(Callee, Goal), Form, Inner)
               ),
               ( note(call_sign(Source, Callee, any, Inner), true),
                 ( ground(Goal) -> true ; note(call_sign(Source, Callee, Form, Inner), true) ),
                 visit(Callee, Inner)
               ))
    ).

%!  signed_call(+Tree, +Own:atom, +Outer:atom, -Call, -Form:atom, -Sign:atom) is nondet.
%
%   Own is the Form that Tree has if it is a call.

signed_call(call(Callee, Goal), Form, Sign, call(Callee, Goal), Form, Sign).
signed_call(Tree, _, Outer, Call, Form, Sign) :-
    ( memberchk(Tree, [not(_, _, _), count(_, _, _)]) -> Own = enclosed ; Own = plain ),
    subtree(Tree, Part, Role),
    (   Role == positive
    ->  Factor = (+)
    ;   Role = grounded(Factors)
    ->  member(Factor, Factors)
    ;   member(Factor, [+, -])
    ),
    product(Outer, Factor, Inner),
    signed_call(Part, Own, Inner, Call, Form, Sign).

%!  product(+One:atom, +Other:atom, -Sign:atom) is det.

product(One, Other, Sign) :-
    (   One == Other
    ->  Sign = (+)
    ;   Sign = (-)
    ).
