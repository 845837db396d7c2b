/* The likeliest ways for a system to fail. A cold store, which is made up, stays cold while two of its
   three compressors run and its controller can read the temperature.

   Each basic event of the fault tree is a revisable with its probability, each gate is a rule, and the
   constraint says that the top event has happened. The minimal revisions are then the tree's minimal
   cut sets, and revision/2 gives the likeliest first.
*/

:- use_module(library(lamarck)).

% fed_by(Compressor, Panel)
fed_by(1, east).
fed_by(2, east).
fed_by(3, west).

revisable(seized(1),      prior(0.03)).
revisable(seized(2),      prior(0.02)).
revisable(seized(3),      prior(0.05)).
revisable(tripped(east),  prior(0.002)).
revisable(tripped(west),  prior(0.004)).
revisable(grid_down,      prior(0.04)).
revisable(no_fuel,        prior(0.01)).
revisable(flat_battery,   prior(0.06)).
revisable(iced(Sensor),   prior(0.015)) :- member(Sensor, [door, ceiling]).

warm :- at_least(2, stopped(_)).
warm :- iced(door), iced(ceiling).

stopped(Compressor) :- fed_by(Compressor, Panel), ( seized(Compressor) ; dead(Panel) ).

dead(Panel) :- tripped(Panel).
dead(_)     :- grid_down, generator_fails.

generator_fails :- no_fuel.
generator_fails :- flat_battery.

false :- not warm.

/** <examples>

% One panel feeds two compressors, and so is a single point of failure. Yet it is not the likeliest.
?- forall(limit(4, revision(_CutSet)), writeln(_CutSet)).
[flat_battery,grid_down]
[tripped(east)]
[seized(1),seized(3)]
[seized(2),seized(3)]
true.

% Each event's share of all the cut sets, by their weights.
?- suspects(_Ranked, [slack(inf), report(Report)]),
   forall(limit(4, member(_Event-_Share, _Ranked)), format("~2f ~w~n", [_Share, _Event])).
0.35 grid_down
0.31 seized(3)
0.30 flat_battery
0.27 seized(1)
Report = report{method:exact, revisions:9}.

% The third compressor is out for repair.
?- once(revision(CutSet, [revision([seized(3)])])).
CutSet = [seized(1), seized(3)].

*/
