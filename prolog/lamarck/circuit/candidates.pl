:- module(lamarck_circuit_candidates,
          [ ranked_candidates/5,        % +Setup, +Sound, +Fits, +Ranks, -Candidates
            fault_net/2                 % +Fault, -Net
          ]).
:- use_module(bridges, [admit_bridges/3]).
:- use_module(columns, [port_name/2]).
:- use_module(model, [circuit_note/2]).
:- use_module(trials, [fit_faults/2, right_bits/3, with_bench/3, wrong_bits/3]).
:- use_module(library(apply), [foldl/5, include/3, maplist/3, maplist/4, maplist/5, partition/4]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- autoload(library(ordsets), [ord_subset/2]).

/** <module> From fits to ranked candidates

Candidates share a rank if they get the same bits wrong, and are about as likely. The second condition
keeps a bridge or an intermittent fault, which can imitate almost anything, from the rank of a simple
fault that does as well.
*/

%!  margin(-Bits:number) is det.
%
%   A candidate is at least a 45th as likely as the first of its rank.

margin(5.5).

%!  ranked_candidates(+Setup:dict, +Sound:pair, +Fits:list(pair), +Ranks:positive_integer,
%!                    -Candidates:list(dict)) is det.
%
%   Fits have the cheapest first. Those that explain nothing are left out. So are the sound circuit and
%   all that is less likely, unless that is within a thousandth of the best, or nothing else is left.

ranked_candidates(Setup, Sound, Fits, Ranks, Candidates) :-
    _{module:Module, ports:Ports} :< Setup,
    Fits = [Least-_|_],
    margin(Margin),
    Tie is Least + Margin,
    Room is 100 * Ranks,
    empty_assoc(None),
    Sound = Doubt-_,
    ( Doubt =< Least + 10 -> Worthy = Fits ; include(cheaper_than(Doubt), Fits, Worthy) ),
    contenders(Worthy, Module, Tie, Room, None, All),
    findall(Fault, ( member(_-fit(Changes, _, _), All), member(Fault, Changes) ), Faults),
    admit_bridges(Module, Faults, Bridges),
    include(has_only(Bridges), All, Contenders),
    with_bench(Setup, Bench,
               ( wrong_bits(Bench, [Sound|Contenders], [Failing|Wrong]),
                 (   member(_-fit(_, misfit(_, _, Unknown), _), Contenders),
                     Unknown > 0
                 ->  right_bits(Bench, Contenders, Right),
                     maplist(maplist(left_rows, Failing), Wrong, Right, Left)
                 ;   Left = Wrong
                 )
               )),
    maplist(entry, Contenders, Left, Entries),
    Context = Module-Ports-Failing,
    (   ranks(Entries, 1, Ranks, Context, Ranked),
        Ranked \== []
    ->  Candidates = Ranked
    ;   ranks([entry(Doubt, [], Failing)], 1, 1, Context, Candidates)
    ).

%!  cheaper_than(+Bound:number, +Fit:pair) is semidet.

cheaper_than(Bound, Cost-_) :-
    Cost < Bound.

%!  has_only(+Bridges:list, +Fit:pair) is semidet.

has_only(Bridges, _-fit(Changes, _, _)) :-
    forall(member(bridge(Net, Other, Kind), Changes), memberchk(bridge(Net, Other, Kind), Bridges)).

%!  entry(+Fit:pair, +Left:list, -Entry) is det.
%
%   Left has, for each port, the rows that Fit leaves unexplained.

entry(Fit, Left, entry(Cost, Faults, Left)) :-
    Fit = Cost-_,
    fit_faults(Fit, Faults).

%!  left_rows(+Failing:nonneg, +Wrong:nonneg, +Right:nonneg, -Left:nonneg) is det.
%
%   To make a failing bit unknown is not to explain it.

left_rows(Failing, Wrong, Right, Left) :-
    ( Failing == 0 -> Left = Wrong ; Left is Wrong \/ (Failing /\ \Right) ).

%!  contenders(+Fits:list(pair), +Module:atom, +Tie:number, +Room:integer, +ByNet:assoc,
%!             -Contenders:list(pair)) is det.
%
%   A fit is left out if a cheaper one names no other net, since it would send nobody anywhere else.
%   ByNet has the contenders so far, each under its first net.

contenders([], _, _, _, _, []).
contenders([Fit|Fits], Module, Tie, Room, ByNet, Contenders) :-
    Fit = Cost-_,
    (   Room =< 0,
        Cost > Tie
    ->  Contenders = []
    ;   fit_faults(Fit, Faults),
        maplist(shown_fault(Module), Faults, Shown),
        faults_nets(Module, Shown, Nets),
        ( Nets = [First|_] -> true ; First = [] ),
        \+ ( member(Net, [First|Nets]),
             get_assoc(Net, ByNet, Rivals),
             member(rival(Less, Fewer, Others), Rivals),
             ( Less < Cost - 0.001 -> ord_subset(Fewer, Nets) ; Others == Faults )
           )
    ->  ( get_assoc(First, ByNet, Earlier) -> true ; Earlier = [] ),
        put_assoc(First, ByNet, [rival(Cost, Nets, Faults)|Earlier], More),
        Contenders = [Fit|Rest],
        Left is Room - 1,
        contenders(Fits, Module, Tie, Left, More, Rest)
    ;   contenders(Fits, Module, Tie, Room, ByNet, Contenders)
    ).

%!  ranks(+Entries:list, +Rank:positive_integer, +Last:positive_integer, +Context,
%!        -Candidates:list(dict)) is det.
%
%   Context is Module-Ports-Failing, the last with the failing rows of each port.

ranks([], _, _, _, []).
ranks([Leader|Entries], Rank, Last, Context, Candidates) :-
    Context = Module-Ports-Failing,
    Leader = entry(_, Faults, Wrong),
    partition(alike(Leader), Entries, Alike, Others),
    foldl(count_bits, Failing, Wrong, 0-0-0, Explained-Missed-Mispredicted),
    (   Rank > Last
    ->  Candidates = []
    ;   Explained =:= 0,
        Faults \== []
    ->  ranks(Others, Rank, Last, Context, Candidates)
    ;   unexplained(Ports, Wrong, Bits),
        Shared = candidate{rank:Rank, explained:Explained, missed:Missed, mispredicted:Mispredicted,
                           unexplained:Bits},
        ( Faults == [] -> Members = [Leader] ; Members = [Leader|Alike] ),
        maplist(candidate(Module, Shared), Members, Ranked),
        append(Ranked, Later, Candidates),
        Next is Rank + 1,
        ranks(Others, Next, Last, Context, Later)
    ).

%!  alike(+Leader, +Entry) is semidet.

alike(entry(Least, _, Wrong), entry(Cost, _, Same)) :-
    margin(Margin),
    Cost =< Least + Margin,
    Same == Wrong.

%!  count_bits(+Failing:nonneg, +Wrong:nonneg, +Before, -After) is det.

count_bits(Failing, Wrong, Explained0-Missed0-Mispredicted0, Explained-Missed-Mispredicted) :-
    Explained is Explained0 + popcount(Failing /\ \Wrong),
    Missed is Missed0 + popcount(Failing /\ Wrong),
    Mispredicted is Mispredicted0 + popcount(Wrong /\ \Failing).

%!  unexplained(+Ports:list, +Wrong:list(nonneg), -Bits:list(pair)) is det.

unexplained(Ports, Wrong, Bits) :-
    findall(Row-Name,
            ( nth0(Place, Wrong, Rows),
              Rows > 0,
              nth0(Place, Ports, Port),
              port_name(Port, Name),
              Last is msb(Rows),
              between(0, Last, Bit),
              getbit(Rows, Bit) =:= 1,
              Row is Bit + 1
            ),
            Unsorted),
    keysort(Unsorted, Bits).

%!  candidate(+Module:atom, +Shared:dict, +Entry, -Candidate:dict) is det.

candidate(Module, Shared, entry(_, Faults, _), Candidate) :-
    maplist(shown_fault(Module), Faults, Shown),
    faults_nets(Module, Shown, Nets),
    findall(Net-Cell, ( member(Net, Nets), circuit_note(Module, cell(Net, Cell)) ), Cells),
    put_dict(_{faults:Shown, nets:Nets, cells:Cells}, Shared, Candidate).

%!  shown_fault(+Module:atom, +Fault, -Shown) is det.
%
%   What a flip-flop captures is read at its pin.

shown_fault(Module, Fault, Shown) :-
    (   Fault = intermittent(Inner)
    ->  shown_fault(Module, Inner, ShownInner),
        Shown = intermittent(ShownInner)
    ;   Fault = stuck_output(captured(Q), Value),
        circuit_note(Module, flip_flop(Q, D))
    ->  Shown = stuck_pin(Q, D, Value)
    ;   Shown = Fault
    ).

%!  faults_nets(+Module:atom, +Faults:list, -Nets:list(atom)) is det.
%
%   A net that the user's file lacks stands for the one whose logic it is part of.

faults_nets(Module, Faults, Nets) :-
    findall(Net,
            ( member(Fault, Faults),
              fault_net(Fault, Own),
              ( circuit_note(Module, inside(Own, Owner)) -> Net = Owner ; Net = Own )
            ),
            Unsorted),
    sort(Unsorted, Nets).

%!  fault_net(+Fault:compound, -Net) is nondet.

fault_net(Fault, Net) :-
    (   Fault = intermittent(Inner)
    ->  fault_net(Inner, Net)
    ;   Fault = bridge(One, Other, _)
    ->  ( Net = One ; Net = Other )
    ;   arg(1, Fault, Net)
    ).
