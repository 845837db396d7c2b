:- module(lamarck_circuit_screen,
          [ screened/4                  % +Bench, +Base, -Sites, -Ports
          ]).
:- use_module(trials, [fit_faults/2, fit_values/4, fits/5, misfit_cost/3, wrong_bits/3]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2, nth0/3, numlist/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- autoload(library(solution_sequences), [limit/2]).

/** <module> The nets at which one more fault could be

Whatever a defect on one net is, in each row it either inverts that net or does nothing. So every net is
tried with an intermittent inversion, on a few rows, and those that mend the most pass.

In a sequential circuit these rows are the ones about the first failure. A fault may have acted long before
that, so permanent faults are tried too, from the first row on. In a small one all nets pass.
*/

%!  effort(?Name:atom, ?Value:integer) is nondet.

effort(rows, 32).
effort(fewest_sites, 100).      % that pass, if they mend anything
effort(most_sites, 1500).       % that pass, if they are about as good as the best

%!  screened(+Bench:dict, +Base:pair, -Sites:list(atom), -Ports:list) is det.
%
%   Sites has the most promising first. Ports are those at which the fit Base gets a bit wrong.

screened(Bench, Base, Sites, Ports) :-
    _{module:Module, ports:AllPorts, flip_flops:Qs} :< Bench,
    wrong_bits(Bench, [Base], [Wrong]),
    pairs_keys_values(Pairs, AllPorts, Wrong),
    findall(Port, ( member(Port-Set, Pairs), Set > 0 ), Ports),
    foldl(either, Wrong, 0, Failing),
    findall(Net, Module:site(Net), Nets),
    (   Failing =:= 0
    ->  Sites = []
    ;   Qs == []
    ->  sampled_rows(Failing, Rows),
        Base = _-fit(Changes, _, _),
        passing_sites(Bench, Rows, Changes, Net-[intermittent(inverted(Net))], Nets, Sites)
    ;   sequential_sites(Bench, Base, Failing, Nets, Sites)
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

%!  sequential_sites(+Bench:dict, +Base:pair, +Failing:positive_integer, +Nets:list(atom),
%!                   -Sites:list(atom)) is det.

sequential_sites(Bench, Base, Failing, Nets, Sites) :-
    get_dict(rows, Bench, All),
    length(All, Count),
    effort(rows, Wanted),
    First is max(0, lsb(Failing) - Wanted // 4),
    Last is min(Count - 1, lsb(Failing) + Wanted // 4),
    numlist(First, Last, Window),
    state_in_row(Bench, Base, First, State),
    fit_faults(Base, Faults),
    append(State, Faults, Resumed),
    passing_sites(Bench, Window, Resumed, Net-[intermittent(inverted(Net))], Nets, Recent),
    (   effort(most_sites, Most),
        length(Nets, Few),
        Few =< Most
    ->  Others = Nets
    ;   numlist(0, Last, Rows),
        Base = _-fit(Changes, _, _),
        passing_sites(Bench, Rows, Changes, Net-[stuck(Net, 0), stuck(Net, 1)], Nets, Others)
    ),
    append(Recent, Others, Both),
    list_to_set(Both, Sites).

%!  state_in_row(+Bench:dict, +Fit:pair, +Row:nonneg, -State:list) is det.

state_in_row(Bench, Fit, Row, State) :-
    get_dict(flip_flops, Bench, Qs),
    findall(state(Q, Value), ( member(Q, Qs), between(0, 1, Value) ), Literals),
    fit_values(Bench, Literals, [Fit], [Values]),
    pairs_keys_values(Pairs, Literals, Values),
    findall(starts(Q, Value), ( member(state(Q, Value)-Rows, Pairs), getbit(Rows, Row) =:= 1 ), State).

%!  passing_sites(+Bench:dict, +Rows:list(nonneg), +Changes:list, +Tried:pair, +Nets:list(atom),
%!                -Sites:list(atom)) is det.
%
%   Tried is Net-Faults, and Sites are those of Nets at which one of these mends the most in Rows.

passing_sites(Bench, Rows, Changes, Net-Faults, Nets, Sites) :-
    findall([Fault], ( member(Net, Nets), member(Fault, Faults) ), Additions),
    fits(Bench, Rows, Changes, [[]|Additions], [_-fit(_, Unmended, _)|Fits]),
    misfit_cost(Bench, Unmended, Before),
    findall(After-Cost-Net,
            ( member(Cost-fit([Fault|_], Misfit, _), Fits),
              Misfit \== Unmended,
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
            ( Ranked = [Least-_-_|_],
              limit(Most, nth0(Place, Ranked, Left-_-Site)),
              ( Place < Fewest -> true ; Left =< Least + Slack )
            ),
            Sites).
