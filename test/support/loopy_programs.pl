:- module(loopy_programs,
          [ loopy_program/2,            % +Seed, -Program
            joined_programs/4           % +Seed, +Count, -Program, -Parts
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(oracle).
:- use_module(random_programs).

/** <module> Random models that are too large for the engine's short cuts, but not for the oracle
*/

%!  loopy_program(+Seed, -Program) is det.
%
%   Its loops are too large to be unrolled. For odd seeds they also run through negation.

loopy_program(Seed, Program) :-
    set_random(seed(Seed)),
    findall(revisable(h(I), Cost), ( between(1, 6, I), random_between(1, 3, Cost) ), Revisables),
    findall((n(I) :- Link, Guard),
            ( between(1, 14, I), between(1, 3, _), link(Seed, Link), guard(Guard) ),
            Rules),
    findall((n(I) :- Guard), ( between(1, 2, I), guard(Guard) ), Sources),
    findall((false :- Literal),
            ( between(1, 3, _), random_between(1, 14, I), random_member(Literal, [n(I), not n(I)]) ),
            Constraints),
    append([Revisables, Rules, Sources, Constraints], Program).

link(Seed, Link) :-
    random_between(1, 14, J),
    (   Seed mod 2 =:= 1, maybe(0.25)
    ->  Link = (not n(J))
    ;   Link = n(J)
    ).

guard(Guard) :-
    random_between(1, 6, I),
    random_member(Guard, [h(I), h(I), not h(I)]).

%!  joined_programs(+Seed, +Count, -Program, -Parts) is det.
%
%   Program is the union of Count random programs that share no name, each of which needs revising
%   and has a revision. Parts has the list of Cost-Revision of each.

joined_programs(Seed, Count, Program, Parts) :-
    First is 1000 * Seed,
    findnsols(Count, Renamed-Revisions,
              ( between(First, inf, Each),
                (   Each mod 3 =:= 0
                ->  loopy_program(Each, Part)
                ;   random_program(Each, Part, _)
                ),
                \+ oracle_consistent(Part, [[]], true, []),
                oracle_revisions(Part, [[]], true, Found),
                Found \== [],
                mapsubterms(renamed(Each), Part-Found, Renamed-Revisions)
              ),
              Pairs),
    !,
    pairs_keys_values(Pairs, Programs, Parts),
    append(Programs, Program).

renamed(Suffix, Term, Renamed) :-
    callable(Term),
    Term =.. [Name|Arguments],
    memberchk(Name, [a, b, c, d, h, n, o, p, q, r, s, t]),
    atomic_list_concat([Name, Suffix], '_', New),
    Renamed =.. [New|Arguments].
