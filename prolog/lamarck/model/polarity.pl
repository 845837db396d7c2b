:- module(lamarck_polarity, [can_only_harm/2]).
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

%!  can_only_harm(+Source, +Predicate) is semidet.
%
%   The clause Source calls Predicate, and nowhere in a way that could remove a violation.

can_only_harm(Source, Predicate) :-
    constraints_predicate(Constraints),
    visit(Constraints, +),
    forall(( negated_predicate(Negative), paired(Negative, Positive) ),
           ( visit(Negative, +), visit(Positive, +) )),
    noted(call_sign(Source, Predicate, +), _),
    \+ noted(call_sign(Source, Predicate, -), _).

%!  visit(+Predicate, +Sign:atom) is det.

visit(Predicate, Sign) :-
    (   ( noted(predicate_sign(Predicate, Sign), _) ; only_facts(Predicate) )
    ->  true
    ;   note(predicate_sign(Predicate, Sign), true),
        forall(paired(Predicate, Opposite),
               ( product(Sign, -, Other), visit(Opposite, Other) )),
        forall(( parsed_clause(Predicate, _, Tree, Source),
                 signed_call(Tree, Sign, Callee, Inner)
               ),
               ( note(call_sign(Source, Callee, Inner), true),
                 visit(Callee, Inner)
               ))
    ).

%!  signed_call(+Tree, +Outer:atom, -Callee, -Sign:atom) is nondet.

signed_call(call(Callee, _), Sign, Callee, Sign).
signed_call(Tree, Outer, Callee, Sign) :-
    subtree(Tree, Part, Role),
    (   Role == positive
    ->  Factor = (+)
    ;   Role = grounded(Factors)
    ->  member(Factor, Factors)
    ;   member(Factor, [+, -])
    ),
    product(Outer, Factor, Inner),
    signed_call(Part, Inner, Callee, Sign).

%!  product(+One:atom, +Other:atom, -Sign:atom) is det.

product(One, Other, Sign) :-
    (   One == Other
    ->  Sign = (+)
    ;   Sign = (-)
    ).
