:- module(lamarck_terms,
          [ abridged/2,                 % @Term, -Short
            shown/2,                    % @Term, -Text
            occurs_in/2,                % @Term, @Variable
            shares_variable/2           % @One, @Other
          ]).
:- use_module(library(lists), [member/2]).

/** <module> Terms in messages, and their variables */

:- op(900, fy, not).

%!  abridged(@Term, -Short) is det.
%
%   Short is Term, if that fits a line or two. Otherwise `...` stands for what is left out. Term
%   may be cyclic.

abridged(Term, Short) :-
    abridged(Term, Short, 60, _).

%!  abridged(@Term, -Short, +Room:integer, -Left:integer) is det.

abridged(Term, Short, Room, Left) :-
    (   compound(Term),
        Room =< 0
    ->  Short = '...',
        Left = Room
    ;   is_dict(Term, Tag)
    ->  dict_pairs(Term, Tag, Pairs),
        abridged(Pairs, Few, Room, Left),
        ( Few == Pairs -> Short = Term ; Short = Few )
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        Less is Room - 1,
        abridged_arguments(Arguments, Few, Less, Left),
        compound_name_arguments(Short, Name, Few)
    ;   Left is Room - 1,
        (   ( atom(Term) ; string(Term) ; rational(Term) ),
            sub_atom(Term, 0, 200, More, Start),
            More > 0
        ->  atom_concat(Start, '...', Short)
        ;   Short = Term
        )
    ).

%!  abridged_arguments(+Arguments:list, -Few:list, +Room:integer, -Left:integer) is det.
%
%   Two always stay, so that a list or an operator keeps its form.

abridged_arguments([], [], Room, Room).
abridged_arguments([Argument|Arguments], [Short|Few], Room, Left) :-
    abridged(Argument, Short, Room, Less),
    (   Less =< 0,
        Arguments = [_, _|_]
    ->  Few = ['...'],
        Left = Less
    ;   abridged_arguments(Arguments, Few, Less, Left)
    ).

%!  shown(@Term, -Text:string) is det.
%
%   Text is Term as a user would type it, abridged.

shown(Term, Text) :-
    abridged(Term, Short),
    copy_term_nat(Short, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    format(string(Text), '~W',
           [Copy, [quoted(true), numbervars(true), spacing(next_argument), module(lamarck_terms)]]).

%!  occurs_in(@Term, @Variable) is semidet.

occurs_in(Term, Variable) :-
    term_variables(Term, Variables),
    member(Each, Variables),
    Each == Variable,
    !.

%!  shares_variable(@One, @Other) is semidet.

shares_variable(One, Other) :-
    term_variables(One, First),
    term_variables(Other, Second),
    term_variables(First-Second, Both),
    length(First, FirstCount),
    length(Second, SecondCount),
    length(Both, Count),
    Count < FirstCount + SecondCount.
