% A battery feeds buses through breakers, and each bus feeds loads through relays. Each bus has a voltmeter and an
% ammeter, and each load an ammeter. A switch may stick and a load may fail, at a time that nobody knows, and a meter
% may drift.

time(Time) :- steps(Last), between(1, Last, Time).

breaks(breaker(Bus)) :- bus(Bus).
breaks(Part) :- load(Load, _, _), member(Part, [relay(Load), load(Load)]).

meter(Meter) :- bus(Bus), member(Meter, [volts(Bus), feed(Bus)]).
meter(amps(Load)) :- load(Load, _, _).

revisable(fails(Part), prior(0.01)) :- breaks(Part).
revisable(drifts(Meter), prior(0.02)) :- meter(Meter).
revisable(weak(battery), prior(0.005)).
unobservable(begun(_, _)).

observable(commanded(_, _)).
observable(reading(_, _), range(0, 100, 0.01)).

failed(Part, Time) :- fails(Part), begun(Part, Time).
false(lasts(Part, Time)) :- breaks(Part), time(Time), Time > 1, Before is Time - 1, failed(Part, Before), not begun(Part, Time).

live(Bus, Time) :- not failed(breaker(Bus), Time).
closed(Load, Time) :- ( failed(relay(Load), Time) -> true ; commanded(Load, Time) ).
runs(Load, Time) :- load(Load, Bus, _), live(Bus, Time), closed(Load, Time), not failed(load(Load), Time).

% How far a meter is from the truth, and how far it may be.
off(volts(Bus), Time, Limit) :-
    (   live(Bus, Time)
    ->  (   weak(battery)
        ->  abs(value(reading(volts(Bus), Time)) - 21) > 2 + Limit
        ;   abs(value(reading(volts(Bus), Time)) - 24) > Limit
        )
    ;   value(reading(volts(Bus), Time)) > Limit
    ).
off(feed(Bus), Time, Limit) :-
    abs(value(reading(feed(Bus), Time)) - sum(Amps, ( load(Load, Bus, Amps), runs(Load, Time) ))) > Limit.
off(amps(Load), Time, Limit) :-
    load(Load, _, Amps),
    abs(value(reading(amps(Load), Time)) - sum(Amps, runs(Load, Time))) > Limit.

false(reads(Meter, Time)) :-
    meter(Meter),
    time(Time),
    ( drifts(Meter) -> Limit is 0.2 + 0.05 * Time ; Limit = 0.2 ),
    off(Meter, Time, Limit).
