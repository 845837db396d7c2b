:- module(lamarck_circuit_additions,
          [ base_fit/3,                 % +Setup, +Faults, -Fit
            additions/3                 % +Setup, +Base, -Fits
          ]).
:- use_module(bridges, [admit_bridges/3, likely_bridges/4]).
:- use_module(first_state, [fit_state/2, settled/3]).
:- use_module(trials).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- autoload(library(solution_sequences), [distinct/2, limit/2]).

/** <module> The best faults to add to some others

Whatever a defect on one net is, in each row it either inverts that net or does nothing. So the nets
are first screened by an intermittent inversion, on a few failing rows. Only at those that do best are
all kinds of fault tried, on all rows.
*/

%!  effort(?Name:atom, ?Value:integer) is nondet.

effort(rows, 32).               % that the screen uses
effort(fewest_sites, 100).      % that pass it
effort(most_sites, 1500).       % that pass it, if they are about as good as the best
effort(intermittent, 3).        % faults of a candidate, each of which doubles the work
effort(victims, 24).            % faults for which bridges are sought
effort(settling, 300_000_000).  % operations of the evaluator, for the first states of a round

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
    forall(( member(Net, Sites), Module:drawn(Net, _, _), \+ Module:suspect(Net) ),
           assertz(Module:suspect(Net))),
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

%!  merged(+Some:list(pair), +Others:list(pair), -Fits:list(pair)) is det.

merged(Some, Others, Fits) :-
    append(Some, Others, Unsorted),
    keysort(Unsorted, Fits).

%!  screened(+Bench:dict, +Base:pair, -Sites:list(atom), -Ports:list) is det.
%
%   Ports are those at which Base gets a bit wrong. In a sequential circuit, a fault may act many rows
%   before it shows, which the screen may miss. So permanent faults are screened too, and a small
%   circuit not at all.

screened(Bench, Base, Sites, Ports) :-
    _{module:Module, ports:AllPorts, flip_flops:Qs} :< Bench,
    wrong_bits(Bench, [Base], [Wrong]),
    findall(Port, ( nth0(Place, Wrong, Set), Set > 0, nth0(Place, AllPorts, Port) ), Ports),
    foldl(either, Wrong, 0, Failing),
    findall(Net, Module:site(Net), Nets),
    effort(most_sites, Most),
    (   Failing =:= 0
    ->  Sites = []
    ;   Qs == []
    ->  sampled_rows(Failing, Rows),
        passing_sites(Bench, Rows, Base, Net, [intermittent(inverted(Net))], Nets, Sites)
    ;   length(Nets, Count),
        Count =< Most
    ->  Sites = Nets
    ;   first_rows(Bench, Failing, Rows),
        passing_sites(Bench, Rows, Base, Net, [intermittent(inverted(Net))], Nets, Some),
        passing_sites(Bench, Rows, Base, Net, [stuck(Net, 0), stuck(Net, 1), inverted(Net)], Nets,
                      Others),
        append(Some, Others, Both),
        sort(Both, Sites)
    ).

%!  either(+Rows:nonneg, +Others:nonneg, -Both:nonneg) is det.

either(Rows, Others, Both) :-
    Both is Rows \/ Others.

%!  sampled_rows(+Failing:positive_integer, -Rows:list(nonneg)) is det.

sampled_rows(Failing, Rows) :-
    Last is msb(Failing),
    findall(Row, ( between(0, Last, Row), getbit(Failing, Row) =:= 1 ), All),
    effort(rows, Wanted),
    Count is popcount(Failing),
    findall(Row, ( nth0(Place, All, Row), Place * Wanted mod Count < Wanted ), Rows).

%!  first_rows(+Bench:dict, +Failing:positive_integer, -Rows:list(nonneg)) is det.

first_rows(Bench, Failing, Rows) :-
    effort(rows, Wanted),
    get_dict(rows, Bench, All),
    Count is lsb(Failing) + Wanted // 2,
    findall(Row, limit(Count, member(Row, All)), Rows).

%!  passing_sites(+Bench:dict, +Rows:list(nonneg), +Base:pair, ?Net, +Faults:list, +Nets:list(atom),
%!                -Sites:list(atom)) is det.
%
%   Sites are those of Nets at which one of the Faults on Net mends the most in Rows.

passing_sites(Bench, Rows, _-fit(Changes, _, _), Net, Faults, Nets, Sites) :-
    findall([Fault], ( member(Net, Nets), member(Fault, Faults) ), Additions),
    fits(Bench, Rows, Changes, [[]|Additions], [_-fit(_, Unmended, _)|Fits]),
    misfit_cost(Bench, Unmended, Before),
    findall(After-Net,
            ( member(_-fit([Fault|_], Misfit, _), Fits),
              misfit_cost(Bench, Misfit, After),
              After < Before,
              memberchk(Fault, Faults)
            ),
            Unsorted),
    keysort(Unsorted, Ranked),
    misfit_cost(Bench, misfit(2, 2, 0), Slack),
    effort(fewest_sites, Fewest),
    effort(most_sites, Most),
    findall(Site,
            ( Ranked = [Least-_|_],
              limit(Most, nth0(Place, Ranked, After-Site)),
              ( Place < Fewest -> true ; After =< Least + Slack )
            ),
            Sites).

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
%   They are slow to follow from row to row, and are left out there if a permanent fault explains all.

intermittent_fits(Bench, Base, Additions, Lasting, Fits) :-
    Base = _-fit(_, _, Activity),
    effort(intermittent, Most),
    (   (   length(Activity, Most)
        ;   \+ get_dict(flip_flops, Bench, []),
            Lasting = [_-fit(_, misfit(0, _, _), _)|_]
        )
    ->  Fits = []
    ;   findall([intermittent(Fault)], member([Fault], Additions), Intermittent),
        tried(Bench, Base, Intermittent, Fits)
    ).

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
%   Chosen has as many of Stateless as can be settled: by turns the best as they are, and with the
%   first state of the base. To set up a lane costs about as much as 10,000 operations.

promising(Bench, AsBase, Stateless, Chosen) :-
    _{rows:Rows, flip_flops:Qs, sites:Sites} :< Bench,
    length(Rows, Steps),
    length(Qs, FlipFlops),
    ( Stateless = [_-fit(_, _, [])|_] -> Lanes = 1 ; Lanes = 16 ),
    effort(settling, Effort),
    Work is (8 * FlipFlops + 32) * (10_000 + Steps * Lanes * (Sites + 2000) // 128),
    Count is max(2, Effort // Work),
    findall(Place-Added,
            ( member(Fits, [AsBase, Stateless]),
              limit(Count, nth0(Place, Fits, _-fit([Added|_], _, _)))
            ),
            Unsorted),
    keysort(Unsorted, ByTurns),
    findall(Added, limit(Count, distinct(Added, member(_-Added, ByTurns))), Faults),
    findall(Fit, ( member(Fit, Stateless), Fit = _-fit([Added|_], _, _), memberchk(Added, Faults) ),
            Chosen).
