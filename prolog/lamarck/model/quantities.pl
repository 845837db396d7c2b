:- module(lamarck_quantities,
          [ quantity_atom/4,            % +Quantity, +Source, -Atom, -Scale
            quantity_form/3,            % +Quantity, +Source, -Form
            refuse_bare_quantity/2,     % @Term, +Source
            check_reading/3,            % +Declared, +Quantity, @Number
            undeclared_quantity/2,      % +Quantity, -Error
            scale_last/2,               % +Scale, -Last
            scale_value/3,              % +Scale, +Code, -Number
            scale_exact/3               % +Scale, +Code, -Rational
          ]).
:- use_module('../runtime/core', []).
:- use_module('../runtime/suggestions', [nearest/3]).
:- use_module('../runtime/terms', [shown/2]).
:- use_module(inputs, [declared/3]).
:- use_module(linear, [linear_form/3]).
:- use_module(predicates, [declaration_clause/5]).
:- use_module(reading).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).

/** <module> Quantities and their ranges

A _scale_ is scale(Grid, Type). Grid is grid(Low, High, Step, Denominator), as in c/network/formula.h, and
Type is `float` if the range was written with floats, and else `exact`. A value's _code_ is the number of steps
from Low.

A quantity is the atom '$quantity'(Quantity). The first literal of its rule is the observable
'$scale'(Quantity, Scale), which holds in the cases that have a reading.
*/

:- meta_predicate check_reading(3, +, +).

%!  quantity_atom(+Quantity, +Source, -Atom:integer, -Scale) is det.
%
%   The clause Source reads Quantity. Of several ranges the first counts.

quantity_atom(Quantity, Source, Atom, Scale) :-
    (   \+ ground(Quantity)
    ->  refuse(unbound(value(Quantity)), Source)
    ;   noted(quantity(Quantity), Known)
    ->  Known = Atom-Scale
    ;   declared(quantity, Quantity, Range)
    ->  catch(range_scale(Quantity, Range, Scale), error(Formal, _),
              ( once(declaration_clause(quantity, Quantity, _, _, Declaration)), refuse(Formal, Declaration) )),
        ( discovered(part(_)) -> check_parts_agree(Quantity, Scale) ; true ),
        lamarck_core:subgoal_atom('$quantity'(Quantity), Atom, _),
        arg(1, Scale, Grid),
        lamarck_core:subgoal_quantity(Atom, '$scale'(Quantity, Scale), Grid),
        note(quantity(Quantity), Atom-Scale)
    ;   undeclared_quantity(Quantity, error(Formal, context(_, Advice))),
        refuse(advised(Formal, Advice), Source)
    ).

%!  check_parts_agree(+Quantity, +Scale) is det.
%
%   A part's rules are written for the range that it declares.

check_parts_agree(Quantity, scale(Grid, _)) :-
    scratch_module(Scratch),
    findall(Home-Range, Scratch:declared(quantity, Quantity, Range, Home), All),
    sort(1, @<, All, Firsts),
    (   member(Home-Range, Firsts),
        \+ range_scale(Quantity, Range, scale(Grid, _))
    ->  once(declaration_clause(quantity, Quantity, _, Home:_, Source)),
        refuse(permission_error(share, range, Quantity), Source)
    ;   true
    ).

%!  undeclared_quantity(+Quantity, -Error) is det.

undeclared_quantity(Quantity, error(existence_error(quantity, Quantity), context(_, Advice))) :-
    catch(findall(Other, ( limit(10000, declared(quantity, Other, _)), ground(Other) ), Candidates),
          error(_, _), Candidates = []),
    (   Quantity = value(Inner)
    ->  shown(Inner, Shown),
        format(atom(Advice), 'value/1 is for comparisons; a reading is ~w = Number', [Shown])
    ;   nearest(Quantity, Candidates, Nearest)
    ->  shown(Nearest, Shown),
        format(atom(Advice), 'did you mean ~w?', [Shown])
    ;   shown(Quantity, Shown),
        format(atom(Advice), 'declare it with observable(~w, range(Low, High))', [Shown])
    ).

%!  range_scale(+Quantity, @Range, -Scale) is det.
%
%   The bounds and the step may be expressions.

range_scale(Quantity, Range, scale(grid(Low, High, Step, Denominator), Type)) :-
    (   ground(Range),
        ( Range = range(From, To), By = 1, catch(maplist(is_whole, [From, To]), error(_, _), fail) ; Range = range(From, To, By) ),
        catch(maplist(linear_form(no_leaf), [From, To, By], Forms), error(_, _), fail),
        Forms = [form(First, []), form(Last, []), form(Unit, [])],
        First =< Last,
        Unit > 0
    ->  Denominator is lcm(denominator(First), denominator(Unit)),
        Low is First * Denominator,
        High is floor(Last * Denominator),
        Step is Unit * Denominator,
        ( Denominator > 1, member(Written, [From, By]), Number is Written, float(Number) -> Type = float ; Type = exact )
    ;   throw(error(domain_error(quantity_range, observable(Quantity, Range)), _))
    ),
    (   max(max(abs(Low), abs(High)), max(Step, Denominator)) =< 1 << 60
    ->  true
    ;   throw(error(domain_error(range_of_60_bits, observable(Quantity, Range)), _))
    ).

%!  is_whole(+Bound) is semidet.
%
%   Who writes range(0.0, 1.0) does not mean its two integers.

is_whole(Bound) :-
    Number is Bound,
    integer(Number).

%!  no_leaf(+Leaf, -Form) is semidet.

no_leaf(other(_), _).

%!  quantity_form(+Quantity, +Source, -Form) is det.
%
%   Form is as in linear.pl.

quantity_form(Quantity, Source, form(Start, [quantity(Atom, Last)-Unit])) :-
    quantity_atom(Quantity, Source, Atom, Scale),
    Scale = scale(grid(Low, _, Step, Denominator), _),
    scale_last(Scale, Last),
    Start is Low rdiv Denominator,
    Unit is Step rdiv Denominator.

%!  refuse_bare_quantity(@Term, +Source) is det.
%
%   Term is about to be evaluated by Prolog.

refuse_bare_quantity(Term, Source) :-
    (   ground(Term),
        callable(Term),
        \+ current_arithmetic_function(Term),
        catch(declared(quantity, Term, _), error(_, _), fail)
    ->  refuse(type_error(value, Term), Source)
    ;   true
    ).

%!  scale_last(+Scale, -Last:nonneg) is det.
%!  scale_exact(+Scale, +Code:nonneg, -Rational:rational) is det.
%!  scale_value(+Scale, +Code:nonneg, -Number:number) is det.
%
%   The greatest code, the value of a code, and that value as the user would write it.

scale_last(scale(grid(Low, High, Step, _), _), Last) :-
    Last is (High - Low) // Step.

scale_exact(scale(grid(Low, _, Step, Denominator), _), Code, Rational) :-
    Rational is (Low + Code * Step) rdiv Denominator.

scale_value(Scale, Code, Number) :-
    scale_exact(Scale, Code, Rational),
    ( arg(2, Scale, float) -> Number is float(Rational) ; Number = Rational ).

%!  check_reading(:Declared, +Quantity, @Number) is semidet.
%
%   Throws unless Number is within the range of the ground Quantity, and fails if that is not declared.
%   call(Declared, Kind, Quantity, Range) asks the declarations.

check_reading(Declared, Quantity, Number) :-
    once(call(Declared, quantity, Quantity, Range)),
    range_scale(Quantity, Range, scale(Grid, _)),
    (   lamarck_core:reading_code(Grid, Number, _)
    ->  true
    ;   shown(Quantity = Number, Shown),
        format(atom(Place), 'in the reading ~w', [Shown]),
        (   var(Number)
        ->  Formal = instantiation_error
        ;   number(Number)
        ->  Formal = domain_error(Range, Number)
        ;   Formal = type_error(number, Number)
        ),
        throw(error(Formal, context(_, Place)))
    ).
