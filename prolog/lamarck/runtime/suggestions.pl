:- module(lamarck_suggestions,
          [ nearest/3,                  % +Term, +Candidates, -Nearest
            one_slip_apart/2            % @One, @Other
          ]).
:- autoload(library(aggregate), [aggregate_all/3]).
:- autoload(library(isub), [isub/4]).
:- use_module(library(lists), [member/2]).

/** <module> What a user may have meant

A suggestion that is followed without thought must do no harm. So none negates what was typed: by
its sign, by `not`, by a prefix such as `un`, or by another truth value.
*/

%!  nearest(+Term, +Candidates:list, -Nearest) is semidet.
%
%   Nearest is the candidate that is spelt most like Term, if any is close.

nearest(Term, Candidates, Nearest) :-
    text(Term, Text),
    string_length(Text, Length),
    Length =< 1000,                     % isub/4 takes cubic time
    aggregate_all(max(Score, Candidate),
                  ( member(Candidate, Candidates),
                    text(Candidate, Other),
                    likeness(Text, Other, Score),
                    Score > 0.6,
                    \+ opposed(Term, Candidate)
                  ),
                  max(_, Nearest)).

%!  one_slip_apart(@One, @Other) is semidet.
%
%   One letter was changed, added, left out or swapped with the next.

one_slip_apart(One, Other) :-
    text(One, Text),
    text(Other, OtherText),
    dwim_match(Text, OtherText),
    \+ opposed(One, Other).

%!  text(@Term, -Text:string) is det.

text(Term, Text) :-
    format(string(Text), '~w', [Term]).

%!  likeness(+Text:string, +Other:string, -Score:float) is det.
%
%   A slip of one letter counts for more than any shared substring.

likeness(Text, Other, Score) :-
    isub(Text, Other, Shared, [normalize(true), zero_to_one(true), substring_threshold(1)]),
    (   dwim_match(Text, Other)
    ->  Score is 1 + Shared
    ;   Score = Shared
    ).

%!  opposed(@One, @Other) is semidet.

opposed(One, Other) :-
    nonvar(One),
    nonvar(Other),
    (   negation(One, Inner)
    ->  (   negation(Other, OtherInner),
            \+ \+ ( functor(One, Name, 1), functor(Other, Name, 1) )
        ->  opposed(Inner, OtherInner)
        ;   true
        )
    ;   negation(Other, _)
    ->  true
    ;   compound(One),
        compound(Other)
    ->  compound_name_arity(One, Name, _),
        compound_name_arity(Other, OtherName, _),
        (   opposite_words(Name, OtherName)
        ;   arg(Place, One, Argument),
            arg(Place, Other, OtherArgument),
            opposed(Argument, OtherArgument)
        )
    ;   atomic(One),
        atomic(Other),
        opposite_words(One, Other)
    ),
    !.

%!  negation(+Term, -Inner) is semidet.

negation(Term, Inner) :-
    compound(Term),
    compound_name_arguments(Term, Name, [Inner]),
    memberchk(Name, [-, not, \+, ~, no, neg]).

%!  opposite_words(+One:atomic, +Other:atomic) is semidet.

opposite_words(One, Other) :-
    text(One, First),
    text(Other, Second),
    member(Plain-Negative, [First-Second, Second-First]),
    (   memberchk(Plain-Negative, [ "1"-"0", "true"-"false", "yes"-"no", "on"-"off", "high"-"low",
                                    "up"-"down", "open"-"closed", "hot"-"cold", "warm"-"cold"
                                  ])
    ;   member(Prefix, ["-", "ab", "dis", "in", "no", "no_", "non", "non_", "not", "not_", "un"]),
        string_concat(Prefix, Plain, Negative)
    ),
    !.
