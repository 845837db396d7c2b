/* A power system with tolerances and drifting sensors. A feeder supplies a pump and a heater. Each has an
   ammeter, and so has the feeder. No current is known exactly: a sound load draws within 10% of its rating,
   and a sound meter is within 0.1 A. One that drifts may be off by a further 0.5 A for each hour. The
   priors are made up.
*/

:- use_module(library(lamarck)).

rating(pump, 6).
rating(heater, 10).

hour(Hour) :- between(1, 3, Hour).
line(Line) :- member(Line, [feeder, pump, heater]).

revisable(overloaded(Load), prior(0.01)) :- rating(Load, _).
revisable(drifts(Line), prior(0.03)) :- line(Line).

observable(on(_, _)).
observable(current(_, _), range(0, 50, 0.01)).
observable(meter(_, _), range(0, 50, 0.1)).

false(draws(Load, Hour)) :-
    rating(Load, Amps), hour(Hour), on(Load, Hour),
    (   overloaded(Load)
    ->  value(current(Load, Hour)) < 0.9 * Amps
    ;   abs(value(current(Load, Hour)) - Amps) > 0.1 * Amps
    ).
false(idle(Load, Hour)) :-
    rating(Load, _), hour(Hour), not on(Load, Hour),
    value(current(Load, Hour)) > 0.
false(adds_up(Hour)) :-
    hour(Hour),
    value(current(feeder, Hour)) =\= sum(value(current(Load, Hour)), rating(Load, _)).
false(reads(Line, Hour)) :-
    line(Line), hour(Hour),
    abs(value(meter(Line, Hour)) - value(current(Line, Hour))) > 0.1 + sum(0.5 * Hour, drifts(Line)).

% The pump runs throughout, and its meter creeps up.
log([ on(pump, 1), on(pump, 2), on(pump, 3), on(heater, 3),
      meter(pump, 1) = 6.3, meter(pump, 2) = 6.9, meter(pump, 3) = 7.4
    ]).

/** <examples>

?- log(_Log), suspects(Ranked, [observe(_Log)]).
Ranked = [drifts(pump)-0.75..., overloaded(pump)-0.24...].

% Which other meter should be read?
?- log(_Log), next_probe(_Probe, [observe(_Log), probes([meter(_, _) = _])]), get_dict(outcomes, _Probe, Outcomes).
Outcomes = [..., between(5.7, 6.6, meter(feeder, 2))-0.66..., between(6.8, 7.1, meter(feeder, 2))-0.19...].

% The feeder's meter does not see the rise.
?- log(_Log), revise(Revision, [observe([meter(feeder, 2) = 6.1|_Log])]).
Revision = [drifts(pump)].

% So what did the pump draw then?
?- log(_Log),
   holds(between(Low, High, current(pump, 2)), [in(every), minimal(cost), observe([meter(feeder, 2) = 6.1|_Log])]).
Low = 6.0,
High = 6.2.

*/
