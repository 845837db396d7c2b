:- module(lamarck_patterns,
          [ pattern/5,                  % +Kind, ?Pattern, -Cost, ?Home, -Source
            matched/5,                  % +Kind, @Term, -Cost, -Home, -Source
            checked_weight/5            % @Cost, @Declaration, +Source, -Number, -Prior
          ]).
:- use_module(costs).
:- use_module(predicates).
:- use_module(reading).

/** <module> The declarations that pick out clauses, constraints or inputs by a pattern

A Kind is `retractable`, `tolerable` or `exclusive`. Unlike the declaration of an input, these are
matched against terms that may have variables, and each answer must tell which clause gave it. So the
scratch module has a copy of their clauses, as Kind(Pattern, Cost, Home, Source), which
pattern_code.pl puts there.
*/

%!  pattern(+Kind:atom, ?Pattern, -Cost, ?Home:atom, -Source) is nondet.
%
%   The clause Source of the module Home declares Pattern.

pattern(Kind, Pattern, Cost, Home, Source) :-
    scratch_module(Scratch),
    call(Scratch:Kind, Pattern, Cost, Home, Source).

%!  matched(+Kind:atom, @Term, -Cost, -Home:atom, -Source) is nondet.
%
%   Term is an instance of a declared pattern. A body that needs the value of one of its variables
%   is about some of its instances only.

matched(Kind, Term, Cost, Home, Source) :-
    (   ground(Term)
    ->  pattern(Kind, Term, Cost, Home, Source)
    ;   copy_term(Term, Copy),
        pattern_clause(Kind, Copy, _, Home:_, Source),
        Copy =@= Term,
        catch(pattern(Kind, Copy, Cost, Home, Source), error(instantiation_error, _), fail),
        Copy =@= Term
    ).

%!  checked_weight(@Cost, @Declaration, +Source, -Number:number, -Prior:number) is det.

checked_weight(Cost, Declaration, Source, Number, Prior) :-
    (   cost_weight(Cost, Number, Prior)
    ->  true
    ;   ground(Cost)
    ->  refuse(domain_error(cost, Cost), Source)
    ;   refuse(unbound(cost(Declaration)), Source)
    ).
