:- module(lamarck_ranges, [quantity_holds/3]).
:- use_module('../runtime/core', []).
:- use_module('../runtime/deadline').
:- use_module('../model/linear', [exact/2]).
:- use_module('../model/model').
:- use_module('../model/quantities', [scale_exact/3, scale_value/3]).
:- use_module('../search/task', [settings_request/3, model_problem/4]).
:- use_module(readings).
:- use_module(library(lists), [member/2]).

/** <module> Asking for the value of a quantity, or for its interval

A question is `Quantity = Number` or between(Low, High, Quantity). In C, c/exact/ranges.h answers it.
*/

%!  quantity_holds(+Module:atom, ?Question, +Settings:dict) is nondet.
%
%   As holds/2. A Quantity that is not ground ranges over those that the constraints reach.

quantity_holds(Module, Given, Settings) :-
    (   Given = (Quantity = Number)
    ->  Question = (Quantity = Value),
        bound(Number, Value)
    ;   Given = between(Low, High, Quantity),
        Question = between(Least, Greatest, Quantity),
        bound(Low, Least),
        bound(High, Greatest)
    ),
    settings_cases(Settings, Cases),
    settings_request(Settings, Cases, Plain),
    ( ground(Quantity) -> Query = '$quantity'(Quantity) ; Query = false ),
    put_dict(_{with_constraints: true, query: Query}, Plain, Request),
    with_model(Module, Request, Model,
               ( model_quantities(Model, Quantity, Quantities),
                 get_dict(in, Settings, Which),
                 answer(Which, Question, Quantities, Model, Request)
               )).

%!  bound(?Given, -Number) is det.

bound(Given, Number) :-
    (   ( var(Given) ; number(Given) )
    ->  Number = Given
    ;   ( Given == inf ; Given == -inf )
    ->  Number is Given
    ;   throw(error(type_error(number, Given), context(holds/2, _)))
    ).

%!  answer(+Which:oneof([none, every, some]), ?Question, +Quantities:list(pair), +Model, +Request:dict) is nondet.

answer(none, Question, Quantities, Model, Request) :-
    _{cases: [Observations], known: Known} :< Request,
    ( Known == none -> Chromosome = 0 ; model_chromosome(Model, Known, Chromosome) ),
    model_values(Model, Chromosome, Observations, Proved, _),
    member(_-Atom, Quantities),
    quantity_code(Model, Proved, Atom, Quantity, Scale, Code),
    covers(Question, Quantity, Scale, Code-Code).
answer(every, Question, Quantities, Model, Request) :-
    findall(Atom-0, member(_-Atom, Quantities), Asked),
    code_ranges(Model, Request, Asked, true, Ranges),
    member(Atom-Range, Ranges),
    quantity_parts(Model, Atom, Quantity, Scale, _),
    covers(Question, Quantity, Scale, Range).
answer(some, Question, Quantities, Model, Request) :-
    (   Question = between(Low, High, _),
        \+ ground(Low-High)
    ->  answer(every, between(Least, Greatest, Quantity), Quantities, Model, Request),
        Question = between(_, _, Quantity),
        ( var(Low) -> Low = Least ; Low =< Greatest ),
        ( var(High) -> High = Greatest ; High >= Least )
    ;   member(Quantity-Atom, Quantities),
        quantity_parts(Model, Atom, Quantity, Scale, _),
        possible(Question, Quantity-Atom, Scale, Model, Request)
    ).

%!  covers(?Question, +Quantity, +Scale, +Codes:pair) is semidet.
%
%   Question is true of all the Codes from the first to the second. An unbound bound is the tightest.

covers(Quantity = Number, Quantity, Scale, Code-Code) :-
    ( var(Number) -> scale_value(Scale, Code, Number) ; reading_code(Scale, Number, Code) ).
covers(between(Low, High, Quantity), Quantity, Scale, Least-Greatest) :-
    ( var(Low) -> scale_value(Scale, Least, Low) ; order(Scale, Least, Low, Below), Below \== (<) ),
    ( var(High) -> scale_value(Scale, Greatest, High) ; order(Scale, Greatest, High, Above), Above \== (>) ).

%!  reading_code(+Scale, +Number:number, ?Code:nonneg) is semidet.
%
%   Number is rounded to a step, as a reading is.

reading_code(scale(Grid, _), Number, Code) :-
    lamarck_core:reading_code(Grid, Number, Code).

%!  order(+Scale, +Code:nonneg, +Bound:number, -Order:atom) is det.

order(Scale, Code, Bound, Order) :-
    scale_exact(Scale, Code, Value),
    (   abs(Bound) =:= inf
    ->  ( Bound > 0 -> Order = (<) ; Order = (>) )
    ;   exact(Bound, Exact),
        compare(Order, Value, Exact)
    ).

%!  possible(?Question, +Quantity:pair, +Scale, +Model, +Request:dict) is nondet.
%
%   An unbound number takes each value that fits, from the least.

possible(Quantity = Number, Quantity-Atom, Scale, Model, Request) :-
    (   var(Number)
    ->  codes_from(0, Atom, Model, Request, Code),
        scale_value(Scale, Code, Number)
    ;   reading_code(Scale, Number, Code),
        code_ranges(Model, Request, [Atom-Code], false, [_-(Code-_)])
    ).
possible(between(Low, High, Quantity), Quantity-Atom, Scale, Model, Request) :-
    Scale = scale(grid(First, Last, Step, Denominator), _),
    (   order(Scale, 0, Low, (<))
    ->  Low * Denominator =< Last + 1,
        exact(Low, Exact),
        From is ceiling((Exact * Denominator - First) rdiv Step)
    ;   From = 0
    ),
    once(codes_from(From, Atom, Model, Request, Code)),
    \+ order(Scale, Code, High, (>)).

%!  codes_from(+From:nonneg, +Atom:nonneg, +Model, +Request:dict, -Code:nonneg) is nondet.

codes_from(From, Atom, Model, Request, Code) :-
    code_ranges(Model, Request, [Atom-From], false, [_-(Least-_)]),
    Least >= 0,
    (   Code = Least
    ;   Next is Least + 1,
        codes_from(Next, Atom, Model, Request, Code)
    ).

%!  code_ranges(+Model, +Request:dict, +Asked:list(pair), +BothEnds:boolean, -Ranges:list(pair)) is semidet.
%
%   Each Atom-From of Asked gives Atom-(Least-Greatest). Fails if there is no revision.

code_ranges(Model, Request, Asked, BothEnds, Ranges) :-
    _{minimal: Minimal, cases: Cases, deadline: Deadline} :< Request,
    model_problem(Model, Request, Cases, Problem),
    ( Minimal == cost -> CheapestOnly = true ; CheapestOnly = false ),
    seconds_left(Deadline, Seconds),
    lamarck_core:quantity_ranges(Problem, Asked, CheapestOnly, BothEnds, Seconds, Found),
    ( Found == unknown -> out_of_time ; Found \== none ),
    Ranges = Found.
