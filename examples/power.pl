/* A power system with fault modes, and faults that start at an unknown time. A battery feeds a fan and
   a pump, each through a relay. A relay can stick open or closed, and the battery can go flat. A log
   has the commands and some readings of four steps in time. The priors are made up.

   Which faults there are is the revision. When each starts is unobservable: it costs nothing, so the
   same fault at two different times is one diagnosis.
*/

:- use_module(library(lamarck)).

load(fan).
load(pump).

time(Time) :- between(1, 4, Time).

part(battery).
part(relay(Load)) :- load(Load).

mode(battery, flat, 0.01).
mode(relay(Load), stuck_open, 0.03) :- load(Load).
mode(relay(Load), stuck_closed, 0.02) :- load(Load).

revisable(fault(Part, Mode), prior(Prior)) :- mode(Part, Mode, Prior).
exclusive(fault(Part, _)) :- part(Part).

unobservable(onset(Part, Time)) :- part(Part), time(Time).
exclusive(onset(Part, _)) :- part(Part).

observable(switched_on(Load, Time)) :- load(Load), time(Time).
observable(seen(Load, Time, State)) :- load(Load), time(Time), member(State, [running, still]).

% A fault lasts from its onset.
acts(Part, Mode, Time) :- fault(Part, Mode), between(1, Time, Start), onset(Part, Start).

closed(Load, Time) :- switched_on(Load, Time), not acts(relay(Load), stuck_open, Time).
closed(Load, Time) :- acts(relay(Load), stuck_closed, Time).

runs(Load, Time) :- closed(Load, Time), not acts(battery, flat, Time).

false(reading(Load, Time)) :- seen(Load, Time, running), not runs(Load, Time).
false(reading(Load, Time)) :- seen(Load, Time, still), runs(Load, Time).

% The fan is switched on throughout, and found still at step 3. The pump is never switched on.
log([ switched_on(fan, 1), switched_on(fan, 2), switched_on(fan, 3), switched_on(fan, 4),
      seen(fan, 1, running), seen(fan, 3, still)
    ]).

/** <examples>

?- log(_Log), findall(Faults, revision(Faults, [observe(_Log)]), All).
All = [[fault(relay(fan), stuck_open)], [fault(battery, flat)]].

% When can the relay have stuck?
?- log(_Log),
   findall(Time, holds(onset(relay(fan), Time), [in(some), minimal(cost), observe(_Log)]), Times).
Times = [2, 3].

% Whichever part failed, and whenever it did, the fan is still at step 4.
?- log(_Log), holds(not runs(fan, 4), [in(every), observe(_Log)]).
true.

% The pump runs unbidden at step 4, which clears the battery.
?- log(_Log), findall(Faults, revision(Faults, [observe([seen(pump, 4, running)|_Log])]), All).
All = [[fault(relay(fan), stuck_open), fault(relay(pump), stuck_closed)]].

*/
