/* Defaults with exceptions. Birds fly, unless they are penguins, which do not, unless they are
   carried. When what is seen contradicts a default, an assumption is withdrawn.

   Source: Tweety is the customary example of non-monotonic reasoning.
*/

:- use_module(library(lamarck)).

bird(tweety).
bird(polly).
bird(Bird) :- penguin(Bird).

penguin(pingu).

revisable(injured(Bird), 1) :- bird(Bird).
revisable(caged(Bird), 2) :- bird(Bird).
revisable(carried(Bird), 5) :- bird(Bird).

observable(seen(Bird, Place)) :- bird(Bird), member(Place, [aloft, grounded, running]).

% The default gives way to whatever denies its conclusion.
flies(Bird) :- bird(Bird), not -flies(Bird).

-flies(Bird) :- penguin(Bird), not carried(Bird).
-flies(Bird) :- bird(Bird), injured(Bird).
-flies(Bird) :- bird(Bird), caged(Bird).

false(aloft(Bird)) :- bird(Bird), seen(Bird, aloft), not flies(Bird).
false(grounded(Bird)) :- bird(Bird), seen(Bird, grounded), flies(Bird).
false(running(Bird)) :- bird(Bird), seen(Bird, running), injured(Bird).

/** <examples>

?- setof(Bird, holds(flies(Bird), []), Fliers).
Fliers = [polly, tweety].

?- holds(-flies(pingu), []).
true.

% A penguin on the ground needs no explanation. Another bird does.
?- revise(Exceptions, [observe([seen(pingu, grounded), seen(tweety, grounded)])]).
Exceptions = [injured(tweety)].

% More evidence withdraws that conclusion.
?- revise(Exceptions, [observe([seen(tweety, grounded), seen(tweety, running)])]).
Exceptions = [caged(tweety)].

% An exception to the exception.
?- revise(Exceptions, [observe([seen(pingu, aloft)])]).
Exceptions = [carried(pingu)].

*/
