/* Which routers or cables are down, given the hosts that answer a ping from the gateway?
   Reachability is recursive, and the network has rings, so one cut cable often goes unnoticed.

   Source: made up for this pack.

       gateway --- north --- east --- office
          |          |        |
        south ---- west -----+        depot --- store
          |                             |
          +-----------------------------+
*/

:- use_module(library(lamarck)).

cable(gateway, north).
cable(gateway, south).
cable(north, east).
cable(north, west).
cable(south, west).
cable(west, east).
cable(east, office).
cable(south, depot).
cable(depot, store).

router(Host) :- member(Host, [north, south, east, west, depot]).

host(Host) :- router(Host).
host(office).
host(store).

% A cable is cut more often than a router fails, so it costs less.
revisable(cut(One, Other), 2) :- cable(One, Other).
revisable(down(Router), 3) :- router(Router).

observable(answers(Host)) :- host(Host).
observable(silent(Host)) :- host(Host).

link(From, To) :- cable(From, To), not cut(From, To).
link(From, To) :- cable(To, From), not cut(To, From).

reachable(gateway).
reachable(To) :- reachable(From), link(From, To), up(To).

up(Host) :- router(Host), not down(Host).
up(Host) :- host(Host), not router(Host).

false(ping(Host)) :- host(Host), answers(Host), not reachable(Host).
false(ping(Host)) :- host(Host), silent(Host), reachable(Host).

/** <examples>

?- revise(Faults, [observe([silent(store), silent(depot), answers(south)])]).
Faults = [cut(south, depot)].

% Two cables lead to east, so its own failure is the cheaper story.
?- revision(Faults, [observe([silent(east), silent(office), answers(north), answers(west)])]).
Faults = [down(east)] ;
Faults = [cut(north, east), cut(west, east)] ;
...

% The rings carry the traffic around any one cable between routers.
?- holds(reachable(office), [revision([cut(gateway, north)])]).
true.

% No fault lets the office answer while the router before it is silent.
?- revise(Faults, [observe([silent(east), answers(office)])]).
false.

*/
