/* A car is diagnosed by a mechanic and an electrician. Each knows the parts and the checks of one
   trade, and they reach a joint diagnosis by exchanging chromosomes. The priors are made up.

   Source: Lamma, Pereira and Riguzzi, "Belief Revision by Multi-Agent Genetic Search",
   section 6, suggests the setting.
*/

:- use_module(library(lamarck)).

revisable(electrical(Part), prior(Prior)) :-
    member(Part-Prior, [battery-0.05, starter-0.01, coil-0.02, pump_fuse-0.01, bulb-0.04]).
revisable(mechanical(Part), prior(Prior)) :-
    member(Part-Prior, [fuel_pump-0.02, fuel_filter-0.03, timing_belt-0.005]).

% A check is reported as passed or as failed, or was not made.
observable(passed(Check)) :- check(_, Check).
observable(failed(Check)) :- check(_, Check).

check(electrics, Check) :- member(Check, [lights, cranking, spark, pump_voltage]).
check(engine, Check) :- member(Check, [fuel_pressure, compression, running]).

works(lights)        :- not electrical(battery), not electrical(bulb).
works(cranking)      :- not electrical(battery), not electrical(starter).
works(spark)         :- not electrical(battery), not electrical(coil).
works(pump_voltage)  :- not electrical(battery), not electrical(pump_fuse).
works(fuel_pressure) :- works(pump_voltage), not mechanical(fuel_pump), not mechanical(fuel_filter).
works(compression)   :- not mechanical(timing_belt).
works(running)       :- works(cranking), works(spark), works(fuel_pressure), works(compression).

false(checked(Trade, Check)) :- check(Trade, Check), passed(Check), not works(Check).
false(checked(Trade, Check)) :- check(Trade, Check), failed(Check), works(Check).

specialists([ agent(mechanic, [constraints([checked(engine, _)]), revisables([mechanical(_)])]),
              agent(electrician, [constraints([checked(electrics, _)]), revisables([electrical(_)])])
            ]).

/** <examples>

% On the engine's symptoms alone, the likeliest cause is in the fuel line.
?- revise(Faults, [observe([failed(fuel_pressure), failed(running), passed(cranking)])]).
Faults = [mechanical(fuel_filter)].

% The electrician's finding explains the mechanic's symptom, and each adds a fault of their own.
?- specialists(_Agents),
   revise(Faults, [ agents(_Agents),
                    observe([ failed(fuel_pressure), failed(running), failed(compression),
                              passed(cranking), failed(pump_voltage), failed(lights) ])
                  ]).
Faults = [electrical(bulb), electrical(pump_fuse), mechanical(timing_belt)].

*/
