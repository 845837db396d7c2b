:- module(lamarck_numeric_goals,
          [ comparison/1,               % @Goal
            numeric_comparison/1,       % @Goal
            mentions_numbers/1,         % @Term
            numeric_part/2,             % @Term, -Part
            written_sums/4              % @Term, -Skeleton, -Sums, ?Tail
          ]).
:- use_module(library(apply), [foldl/5]).

/** <module> Telling a comparison of the model's numbers from one of Prolog's

The model's numbers are value(Quantity) and sum(Expression, Goal).
*/

%!  comparison(@Goal) is semidet.

comparison(Goal) :-
    compound(Goal),
    compound_name_arity(Goal, Name, 2),
    memberchk(Name, [=:=, =\=, <, =<, >, >=]).

%!  numeric_comparison(@Goal) is semidet.

numeric_comparison(Goal) :-
    comparison(Goal),
    mentions_numbers(Goal).

%!  mentions_numbers(@Term) is semidet.

mentions_numbers(Term) :-
    numeric_part(Term, _),
    !.

%!  numeric_part(@Term, -Part) is nondet.
%
%   Part is one of the model's numbers in Term, and is inside no other.

numeric_part(Term, Part) :-
    compound(Term),
    (   ( Term = value(_) ; Term = sum(_, _) )
    ->  Part = Term
    ;   arg(_, Term, Argument),
        numeric_part(Argument, Part)
    ).

%!  written_sums(@Term, -Skeleton, -Sums:list(pair), ?Tail) is det.
%
%   Skeleton is Term with a variable Hole for each outermost sum, and Sums has each Hole-Sum.

written_sums(Term, Skeleton, Sums, Tail) :-
    (   ( \+ compound(Term) ; Term = value(_) )
    ->  Skeleton = Term,
        Sums = Tail
    ;   Term = sum(_, _)
    ->  Sums = [Skeleton-Term|Tail]
    ;   compound_name_arguments(Term, Name, Arguments),
        foldl(written_sums, Arguments, Skeletons, Sums, Tail),
        compound_name_arguments(Skeleton, Name, Skeletons)
    ).
