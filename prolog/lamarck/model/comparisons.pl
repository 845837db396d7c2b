:- module(lamarck_comparisons,
          [ compared/6,                 % +Negated, +Goal, +Tabled, +Source, -Literals, ?Tail
            define_comparisons/0,
            check_sum_loops/0
          ]).
:- use_module('../runtime/core', []).
:- use_module(formulas).
:- use_module(linear).
:- use_module(numeric_goals).
:- use_module(quantities, [quantity_form/3, refuse_bare_quantity/2]).
:- use_module(reading).
:- use_module(tabling, [blame/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).

/** <module> Grounding comparisons of quantities and sums

A comparison leaves an atom of its own name in the rule. What that means is worked out at the end of the
grounding, when the tables of its sums are complete: it then gets one rule, for the atom
'$compared'(Comparison, Expanded). Expanded has the instances of each sum, as linear.pl takes them, and is
what explanations evaluate.

A sum that a clause shows has been given a table already, and is '$sum'(Expression, Key, Table). One that a
variable was bound to, or that stands in the expression of another, gets its table here.
*/

%!  compared(+Negated:between(0, 1), +Goal, +Tabled, +Source, -Literals:list, ?Tail) is semidet.
%
%   Literals say that the qualified Goal holds, or that it does not. Tabled is Goal with the tables of its
%   sums. It may turn out to be of plain numbers, and then leaves nothing.

compared(Negated, Module:Goal, Tabled, Source, Literals, Tail) :-
    (   plain_test(Goal, Test)
    ->  ( catch(Test, error(Formal, Place), blame(Formal, Place, Source)) -> Negated == 0 ; Negated == 1 ),
        Literals = Tail
    ;   term_attvars(Goal, [_|_])
    ->  copy_term_nat(Goal, Free),
        refuse(type_error(free_of_attvar, Free), Source)
    ;   ( ( model_module(Module) ; \+ numeric_part(Goal, sum(_, _)) ) -> Name = Goal ; Name = Module:Goal ),
        lamarck_core:subgoal_atom(Name, Atom, New),
        (   New == true
        ->  note_numbers,
            next_number(comparisons, Number),
            note(comparison(Number), pending(Atom, Module:Goal, Tabled, Source))
        ;   true
        ),
        Literal is Atom + Negated,
        Literals = [Literal|Tail]
    ).

%!  plain_test(+Goal, -Test) is semidet.
%
%   Prolog's Test decides Goal, which has none of the model's numbers or compares one with an infinity.

plain_test(Goal, Test) :-
    Goal =.. [Name, Left, Right],
    (   \+ mentions_numbers(Goal)
    ->  Test = Goal
    ;   is_infinite(Left)
    ->  Test =.. [Name, Left, 0]
    ;   is_infinite(Right),
        Test =.. [Name, 0, Right]
    ).

%!  is_infinite(@Side) is semidet.

is_infinite(Side) :-
    (   float(Side)
    ->  float_class(Side, infinite)
    ;   compound(Side)
    ->  Side = -Inner,
        is_infinite(Inner)
    ;   Side == inf
    ).

%!  define_comparisons is det.
%
%   Defining one may bring up more.

define_comparisons :-
    forall(( between(1, inf, Number),
             ( noted(comparison(Number), Pending) -> true ; !, fail )
           ),
           ( Pending = pending(Atom, Module:Goal, Tabled, Source),
             catch(define(Atom, Module:Goal, Tabled, Source), error(Formal, Place),
                   blame_comparison(Formal, Place, Goal, Source))
           )).

%!  blame_comparison(+Formal, ?Place, +Goal, +Source) is det.

blame_comparison(Formal, Place, Goal, Source) :-
    (   refused(Refusal)                % which has its place already
    ->  throw(Refusal)
    ;   Formal == instantiation_error
    ->  refuse(unbound(Goal), Source)
    ;   Formal = domain_error(exact_arithmetic, _)
    ->  refuse(domain_error(exact_arithmetic, Goal), Source)
    ;   blame(Formal, Place, Source)
    ).

%!  define(+Atom:integer, +Goal, +Tabled, +Source) is det.
%
%   An equation of nothing but literals is two inequalities, as exactly/2 is two counts.

define(Atom, Module:Goal, Tabled, Source) :-
    expanded(Module, Source, Tabled, Expanded),
    Expanded =.. [Name|Sides],
    maplist(linear_form(leaf(Source)), Sides, [Left, Right]),
    (   \+ ( member(form(_, Terms), [Left, Right]), member(Factor-_, Terms), Factor \= literal(_) ),
        inequalities(Name, Bodies)
    ->  true
    ;   Bodies = [[Name]]
    ),
    forall(member(Names, Bodies),
           ( maplist(relation_atom(Goal, Sides, Left-Right, Source), Names, Body),
             lamarck_core:subgoal_define(Atom, Source, Body)
           )).

%!  inequalities(?Name:atom, ?Bodies:list(list(atom))) is nondet.

inequalities(=:=, [[>=, =<]]).
inequalities(=\=, [[<], [>]]).

%!  relation_atom(+Goal, +Sides:list, +Forms:pair, +Source, +Name:atom, -Atom:integer) is det.
%
%   Atom is for the comparison Name of the two sides of Goal.

relation_atom(Goal, Sides, Left-Right, Source, Name, Atom) :-
    Goal =.. [_|Written],
    Shown =.. [Name|Written],
    lamarck_core:subgoal_atom('$compared'(Shown, Sides), Atom, New),
    ( New == true -> define_relation(Name, Left, Right, Atom, Source) ; true ).

%!  expanded(+Module:atom, +Source, +Term, -Expanded) is det.

expanded(Module, Source, Term, Expanded) :-
    (   ( \+ compound(Term) ; Term = value(_) )
    ->  Expanded = Term
    ;   sum_table(Term, Module, Source, Expression, Key, Table)
    ->  lamarck_core:subgoal_answers(Table, Answers, _),
        findall(Literal-Weight,
                ( member(Answer, Answers),
                  lamarck_core:subgoal_term(Answer, Key),
                  ( lamarck_core:subgoal_certain(Answer) -> Literal = true ; Literal = Answer ),
                  expanded(Module, Source, Expression, Weight)
                ),
                Instances),
        Expanded = '$total'(Instances)
    ;   compound_name_arguments(Term, Name, Arguments),
        maplist(expanded(Module, Source), Arguments, Parts),
        compound_name_arguments(Expanded, Name, Parts)
    ).

%!  sum_table(+Sum, +Module:atom, +Source, -Expression, -Key, -Table:integer) is semidet.

sum_table('$sum'(Expression, Key, Table), _, _, Expression, Key, Table).
sum_table(sum(Expression, Goal), Module, Source, Expression, Key, Table) :-
    scratch_module(Scratch),
    Scratch:late_table(Module:Goal, Source, Key, Table).

%!  leaf(+Source, +Leaf, -Form) is det.
%
%   For linear_form/3.

leaf(Source, Leaf, Form) :-
    (   Leaf = value(Quantity)
    ->  quantity_form(Quantity, Source, Form)
    ;   Leaf = holds(Literal)
    ->  ( Literal == true -> Form = form(1, []) ; Form = form(0, [literal(Literal)-1]) )
    ;   Leaf = other(Term),
        refuse_bare_quantity(Term, Source)
    ).

%!  check_sum_loops is det.
%
%   Of the finished grounding. The comparison has a second chance, in a dearer form that shows more monotony.

check_sum_loops :-
    (   lamarck_core:grounding_sum_loop(Atom, Source)
    ->  atom_comparison(Atom, Comparison),
        discover(recursive_sum(Source)),
        refuse(domain_error(monotone_sum, Comparison), Source)
    ;   true
    ).

%!  atom_comparison(+Atom:integer, -Comparison) is det.

atom_comparison(Atom, Comparison) :-
    lamarck_core:subgoal_term(Atom, Term),
    ( Term = '$place'(Whole, _) -> atom_comparison(Whole, Comparison) ; arg(1, Term, Comparison) ).
