:- module(lamarck_circuit_additions,
          [ base_fit/3,                 % +Setup, +Faults, -Fit
            additions/3                 % +Setup, +Base, -Fits
          ]).
:- use_module(bridges, [admit_bridges/3, likely_bridges/4]).
:- use_module(first_state, [fit_state/2, lane_work/3, settled/3]).
:- use_module(screen, [screened/4]).
:- use_module(trials).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- autoload(library(solution_sequences), [distinct/2, limit/2]).

/** <module> The best faults to add to some others

All kinds of fault are tried at the sites that pass the screen of screen.pl.
*/

%!  effort(?Name:atom, ?Value:integer) is nondet.
%
%   The last two count as lane_work/3 does, in one call of additions/3 on a sequential circuit.

effort(intermittent, 3).                % faults of a candidate, each of which doubles the work
effort(leading, 30).                    % sites that are sure to be suspects
effort(victims, 24).                    % faults for which bridges are sought
effort(following, 400_000_000).         % intermittent faults from row to row
effort(settling, 1_500_000_000).        % first states

%!  base_fit(+Setup:dict, +Faults:list, -Fit:pair) is det.

base_fit(Setup, Faults, Fit) :-
    get_dict(module, Setup, Module),
    admit_bridges(Module, Faults, _),
    with_bench(Setup, Bench,
               ( best_fits(Bench, Faults, [[]], Fits),
                 ( get_dict(flip_flops, Bench, []) -> Fits = [Fit] ; settled(Bench, Fits, [Fit]) )
               )).

%!  additions(+Setup:dict, +Base:pair, -Fits:list(pair)) is det.
%
%   Fits have the faults of the fit Base and one more. The cheapest comes first.

additions(Setup, Base, Fits) :-
    get_dict(module, Setup, Module),
    fit_faults(Base, Faults),
    admit_bridges(Module, Faults, _),
    with_bench(Setup, Screen, screened(Screen, Base, Sites, Ports)),
    admit_suspects(Module, Sites),
    findall([Fault], distinct(Fault, local_fault(Module, Sites, Ports, Fault)), Permanent),
    include(comes_and_goes, Permanent, Simple),
    with_bench(Setup, Bench,
               ( tried(Bench, Base, Permanent, Lasting),
                 intermittent_fits(Bench, Base, Simple, Lasting, Passing),
                 bridges(Bench, Base, Lasting, Passing, Bridges)
               )),
    merged(Lasting, Passing, Local),
    (   Bridges == []
    ->  Fits = Local
    ;   append(Faults, Bridges, Wanted),
        admit_bridges(Module, Wanted, Admitted),
        findall([Bridge], ( member(Bridge, Admitted), \+ memberchk(Bridge, Faults) ), Joined),
        with_bench(Setup, Wider, tried(Wider, Base, Joined, Bridged)),
        merged(Local, Bridged, Fits)
    ).

%!  admit_suspects(+Module:atom, +Sites:list(atom)) is det.
%
%   New suspects have the model grounded again, which is most of the work. That is not done for the less
%   promising sites alone.

admit_suspects(Module, Sites) :-
    effort(leading, Count),
    (   limit(Count, ( member(Net, Sites), Module:drawn(Net, _, _) )),
        \+ Module:suspect(Net)
    ->  forall(( member(Site, Sites), Module:drawn(Site, _, _), \+ Module:suspect(Site) ),
               assertz(Module:suspect(Site)))
    ;   true
    ).

%!  merged(+Some:list(pair), +Others:list(pair), -Fits:list(pair)) is det.

merged(Some, Others, Fits) :-
    append(Some, Others, Unsorted),
    keysort(Unsorted, Fits).

%!  local_fault(+Module:atom, +Sites:list(atom), +Ports:list, -Fault) is nondet.

local_fault(Module, Sites, Ports, Fault) :-
    (   member(Net, Sites),
        member(Fault, [stuck(Net, _), inverted(Net), stuck_pin(Net, _, _), wrong_gate(Net, _)])
    ;   member(Port, Ports),
        Fault = stuck_output(Port, _)
    ),
    Module:revisable(Fault).

%!  comes_and_goes(+Addition:list) is semidet.
%
%   A pin that fails now and then looks like a gate that does.

comes_and_goes([Fault]) :-
    Fault \= stuck_pin(_, _, _),
    Fault \= wrong_gate(_, _).

%!  intermittent_fits(+Bench:dict, +Base:pair, +Additions:list, +Lasting:list(pair), -Fits:list(pair)) is det.
%
%   They are slow to follow from row to row. So there, only the first of Additions are tried, and none
%   if a permanent fault explains all.

intermittent_fits(Bench, Base, Additions, Lasting, Fits) :-
    Base = _-fit(_, _, Activity),
    (   effort(intermittent, Most),
        length(Activity, Most)
    ->  Count = 0
    ;   get_dict(flip_flops, Bench, [])
    ->  length(Additions, Count)
    ;   Lasting = [_-fit(_, Misfit, _)|_],
        misfit_cost(Bench, Misfit, Left),
        Left =:= 0
    ->  Count = 0
    ;   effort(following, Effort),
        lane_work(Bench, true, Work),
        Count is max(30, Effort // Work)
    ),
    findall([intermittent(Fault)], limit(Count, member([Fault], Additions)), Intermittent),
    tried(Bench, Base, Intermittent, Fits).

%!  bridges(+Bench:dict, +Base:pair, +Lasting:list(pair), +Intermittent:list(pair), -Bridges:list) is det.
%
%   They are sought for the Intermittent faults that, as a bridge, could do as well as any Lasting one.

bridges(Bench, Base, Lasting, Intermittent, Bridges) :-
    fit_faults(Base, Faults),
    faults_cost(Bench, [bridge(_, _, _)|Faults], Named),
    effort(victims, Most),
    findall(Fit,
            limit(Most, ( Lasting = [Least-_|_],
                          member(Fit, Intermittent),
                          Fit = _-fit(_, Misfit, _),
                          misfit_cost(Bench, Misfit, Left),
                          Named + Left < Least + 2
                        )),
            Victims),
    ( Victims == [] -> Bridges = [] ; likely_bridges(Bench, Base, Victims, Bridges) ).

%!  tried(+Bench:dict, +Base:pair, +Additions:list(list), -Fits:list(pair)) is det.
%
%   The first state of Base may not suit the circuit with one more fault. So the most promising also
%   get their own, and all are tried again with that of the best.

tried(Bench, Base, Additions, Fits) :-
    Base = _-fit(Changes, _, _),
    best_fits(Bench, Changes, Additions, AsBase),
    (   ( Additions == [] ; get_dict(flip_flops, Bench, []) )
    ->  Fits = AsBase
    ;   fit_faults(Base, Faults),
        (   fit_state(Base, [])
        ->  Stateless = AsBase
        ;   best_fits(Bench, Faults, Additions, Stateless)
        ),
        promising(Bench, AsBase, Stateless, Chosen),
        settled(Bench, Chosen, Settled),
        merged(AsBase, Settled, [Best|Others]),
        fit_state(Best, State),
        (   ( State == [] ; fit_state(Base, State) )
        ->  Fits = [Best|Others]
        ;   append(State, Faults, Restarted),
            best_fits(Bench, Restarted, Additions, AsBest),
            merged([Best|Others], AsBest, Fits)
        )
    ).

%!  promising(+Bench:dict, +AsBase:list(pair), +Stateless:list(pair), -Chosen:list(pair)) is det.
%
%   Chosen has as many of Stateless as can be settled: by turns the best with the first state of the base,
%   and those that get the fewest bits wrong with none. An intermittent fault is not worth it if the
%   state soon comes from a reset.

promising(Bench, AsBase, Stateless, Chosen) :-
    get_dict(flip_flops, Bench, Qs),
    length(Qs, FlipFlops),
    ( Stateless = [_-fit(_, _, [])|_] -> Intermittent = false ; Intermittent = true ),
    effort(settling, Effort),
    lane_work(Bench, Intermittent, Work),
    Count is max(2, Effort // ((8 * FlipFlops + 32) * Work)),
    _{ports:Ports, rows:Rows, unknown:Anyway} :< Bench,
    maplist(length, [Ports, Rows], [Width, Height]),
    ( Intermittent == true -> Few is Anyway + Width * min(2, Height // 32) ; Few = 0 ),
    findall(Added-Fit,
            ( member(Fit, Stateless), Fit = _-fit([Added|_], misfit(_, _, Unknown), _), Unknown > Few ),
            Pairs),
    list_to_assoc(Pairs, Unsettled),
    sort([2, 2, 1], @=<, Stateless, ByWrongBits),
    findall(Place-Added,
            ( member(Fits, [AsBase, ByWrongBits]),
              nth0(Place, Fits, _-fit([Added|_], _, _)),
              get_assoc(Added, Unsettled, _)
            ),
            Unsorted),
    keysort(Unsorted, ByTurns),
    findall(Fit, limit(Count, ( distinct(Added, member(_-Added, ByTurns)), get_assoc(Added, Unsettled, Fit) )),
            Chosen).
