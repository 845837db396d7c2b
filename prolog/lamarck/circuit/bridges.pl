:- module(lamarck_circuit_bridges,
          [ likely_bridges/4            % +Bench, +Base, +Fits, -Bridges
          ]).
:- use_module(trials, [fit_values/4]).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> Finding the other end of a bridge

There are too many pairs of nets to try. But the victim of a bridge looks like a net with an
intermittent fault, and the rows in which that acts tell what values the other net must have had.
*/

%!  likely_bridges(+Bench:dict, +Base:pair, +Fits:list(pair), -Bridges:list) is det.
%
%   Each of Fits adds one intermittent fault to the fit Base. Bridges might act as those do. A bridge
%   to a net that the victim feeds would close a loop, and is left out.

likely_bridges(Bench, Base, Fits, Bridges) :-
    get_dict(module, Bench, Module),
    findall(Net, Module:site(Net), Nets),
    findall(high(Net), member(Net, Nets), Literals),
    fit_values(Bench, Literals, [Base], [Values]),
    pairs_keys_values(Levels, Nets, Values),
    findall(Bridge, ( member(Fit, Fits), limit(12, matching_bridge(Levels, Fit, Bridge)) ), Repeating),
    sort(Repeating, All),
    findall(Net, ( member(bridge(One, Other, _), All), member(Net, [One, Other]) ), Ends),
    sort(Ends, Involved),
    setup_call_cleanup(trie_new(Sources),
                       ( note_sources(Module, Involved, Sources),
                         include(open_loop(Involved, Sources), All, Bridges)
                       ),
                       trie_destroy(Sources)).

%!  matching_bridge(+Levels:list(pair), +Fit:pair, -Bridge) is nondet.
%
%   The best matches come first. Other faults may spoil a few rows.

matching_bridge(Levels, _-fit(_, _, [occasional(Fault, Set, Mattered)|_]), Bridge) :-
    arg(1, Fault, Victim),
    memberchk(Victim-Own, Levels),
    wanted(Fault, Own, Set, Kind, Wanted),
    Most is popcount(Mattered) // 4,
    findall(Differences-Other,
            ( member(Other-High, Levels),
              Differences is popcount((High xor Wanted) /\ Mattered),
              Differences =< Most,
              Other \== Victim
            ),
            Unsorted),
    keysort(Unsorted, Matches),
    member(_-Other, Matches),
    (   Kind \== dominant,
        Other @< Victim
    ->  Bridge = bridge(Other, Victim, Kind)
    ;   Bridge = bridge(Victim, Other, Kind)
    ).

%!  wanted(+Fault, +Own:integer, +Set:integer, -Kind:atom, -High:integer) is semidet.
%
%   A bridge of that Kind acts like Fault in the rows Set, if the other net is high in the rows High.

wanted(stuck(_, Value), _, Set, Kind, High) :-
    ( Value == 0 -> Kind = and, High is \Set ; Kind = or, High = Set ).
wanted(inverted(_), Own, Set, dominant, High) :-
    High is Own xor Set.

%!  note_sources(+Module:atom, +Involved:list(atom), +Sources:trie) is det.
%
%   Sources maps a net to those of Involved that it is, or depends on, as a bit for each.

note_sources(Module, Involved, Sources) :-
    forall(( nth0(Place, Involved, Net), Bit is 1 << Place ), trie_insert(Sources, Net, Bit)),
    forall(( Involved \== [],
             Module:drawn(Net, _, Pins),
             foldl(add_sources(Sources), [Net|Pins], 0, Bits),
             Bits > 0
           ),
           trie_update(Sources, Net, Bits)).

%!  add_sources(+Sources:trie, +Net:atom, +Before:nonneg, -After:nonneg) is det.

add_sources(Sources, Net, Before, After) :-
    ( trie_lookup(Sources, Net, Bits) -> After is Before \/ Bits ; After = Before ).

%!  open_loop(+Involved:list(atom), +Sources:trie, +Bridge) is semidet.

open_loop(Involved, Sources, bridge(Net, Other, Kind)) :-
    \+ feeds(Involved, Sources, Net, Other),
    ( Kind == dominant -> true ; \+ feeds(Involved, Sources, Other, Net) ).

%!  feeds(+Involved:list(atom), +Sources:trie, +Net:atom, +Other:atom) is semidet.

feeds(Involved, Sources, Net, Other) :-
    once(nth0(Place, Involved, Net)),
    trie_lookup(Sources, Other, Bits),
    getbit(Bits, Place) =:= 1.
