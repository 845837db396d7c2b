:- module(lamarck_costs,
          [ cost_weight/3,              % @Cost, -Number, -Prior
            revisable_weight/4,         % @Cost, -Start, -Number, -Prior
            negated_cost/2,             % ?Cost, ?Negated
            stated_cost/2,              % @Cost, -Stated
            starts_true/1               % @Cost
          ]).

/** <module> What a declaration says that a change costs

A cost is an arithmetic expression, or prior(Expression) for the chance of the change. It is read as
a _weight_: a Number, with the Prior, which is 0 if none is stated.

The declaration of `not L` is kept as one of L whose cost is _negated_.
*/

%!  cost_weight(@Cost, -Number:number, -Prior:number) is semidet.
%
%   Fails if Cost is none, as for a change that is likelier than not.

cost_weight(Cost, Number, Prior) :-
    (   chance(Cost, Prior)
    ->  Prior =< 0.5,
        log_odds(Prior, Number)
    ;   value(Cost, Number),
        Number >= 0,
        Number < inf,
        Prior = 0
    ).

%!  revisable_weight(@Cost, -Start:boolean, -Number:number, -Prior:number) is semidet.
%
%   A revisable has the value Start, which is the likelier one, and the weight is that of changing it.

revisable_weight(Cost, Start, Number, Prior) :-
    stated_cost(Cost, Stated),
    ( Stated == Cost -> Usual = false, Other = true ; Usual = true, Other = false ),
    (   chance(Stated, Chance)
    ->  ( Chance > 0.5 -> Start = Other, Prior is 1 - Chance ; Start = Usual, Prior = Chance ),
        log_odds(Prior, Number)
    ;   Start = Usual,
        cost_weight(Stated, Number, Prior)
    ).

%!  negated_cost(?Cost, ?Negated) is semidet.

negated_cost(Cost, '$not'(Cost)).

%!  stated_cost(@Cost, -Stated) is det.
%
%   Stated is Cost as the user wrote it.

stated_cost(Cost, Stated) :-
    (   nonvar(Cost),
        negated_cost(Inner, Cost)
    ->  Stated = Inner
    ;   Stated = Cost
    ).

%!  starts_true(@Cost) is semidet.
%
%   A revisable of this Cost holds until it is revised, as far as Cost is known.

starts_true(Cost) :-
    (   revisable_weight(Cost, Start, _, _)
    ->  Start == true
    ;   stated_cost(Cost, Stated),
        Stated \== Cost
    ).

%!  chance(@Cost, -Chance:number) is semidet.

chance(Cost, Chance) :-
    nonvar(Cost),
    Cost = prior(Expression),
    value(Expression, Chance),
    Chance > 0,
    Chance < 1.

%!  value(@Expression, -Number:number) is semidet.
%
%   Prolog would also evaluate a string or a list of one character.

value(Expression, Number) :-
    (   number(Expression)
    ->  Number = Expression
    ;   callable(Expression),
        Expression \= [_|_],
        Expression \= prior(_),
        catch(Number is Expression, error(_, _), fail)
    ).

%!  log_odds(+Prior:number, -Cost:float) is det.

log_odds(Prior, Cost) :-
    Cost is max(0.0, log(1 - Prior) - log(Prior)).
