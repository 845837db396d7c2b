:- module(lamarck_residue,
          [ logic/5,                    % +Tree, +Context, -Code, -Literals, ?Tail
            table_for/4                 % +Tree, ?Term, +Context, -Description
          ]).
:- use_module(changes, [state_check/4]).
:- use_module(classes).
:- use_module(names).
:- use_module(numeric_goals, [written_sums/4]).
:- use_module(ordering, [site_number/3]).
:- use_module(predicates).
:- use_module(reading).
:- use_module(redirection).
:- use_module(tabling, []).
:- use_module(trees).
:- use_module(library(apply), [foldl/5, maplist/2, maplist/4]).
:- use_module(library(lists), [append/2, nth1/3, same_length/2]).

/** <module> Translating a body into the code that grounds it

Static goals are run, and leave nothing behind. What depends on an input, or may be undefined, leaves
literals in the ground rule: its _residue_. Where a negation or a count is over more than a literal,
that goal gets a table of its own, and stands for itself as an atom.

A Context is in(Class, Source): the class of the clause, as in classes.pl, and its source. The code
calls late_logic/4, late_condition/6, late_comparison/6 and replan/5 in the scratch module, which
translation.pl puts there.
*/

%!  logic(+Tree, +Context, -Code, -Literals:list, ?Tail) is det.
%
%   Each solution of Code binds Literals to the body of a ground rule.

logic(true, _, true, Literals, Literals) :-
    !.
logic(entry(Variables, Copies), _, copy_term(Variables, Copies), Literals, Literals) :-
    !.
logic(and(A, B), Context, (First, Second), Literals, Tail) :-
    !,
    logic(A, Context, First, Literals, Middle),
    logic(B, Context, Second, Middle, Tail).
logic(Tree, Context, Code, Literals, Tail) :-
    (   residual(Tree, Context)
    ->  residue(Tree, Context, Plain, Literals, Tail),
        (   tabled_part(Tree, Part, Term)
        ->  in_one_state(Part, Term, Context, Plain, Code)
        ;   Code = Plain
        )
    ;   Context = in(_, Source),
        Literals = Tail,
        redirected(Tree, Source, Prolog),
        blaming(Tree, Source, Prolog, Code)
    ).

%!  tabled_part(+Tree, -Part, -Term) is semidet.
%
%   The residue of Tree calls a table for Part, which is written Term.

tabled_part(call(Predicate, Goal), call(Predicate, Goal), _).
tabled_part(not(_, Tree, Term), Tree, Term).
tabled_part(count(_, Tree, Term), Tree, Term).
tabled_part(tally(Test, Items, Term), tally(Test, Items, Term), Term).
tabled_part(forall(Each, EachTerm, Tree, Term), and(Each, Tree), Module:forall(Premise, Conclusion)) :-
    residual(Each, in(dependent, none)),
    EachTerm = Module:Premise,
    goal_key(Term, Conclusion).

%!  in_one_state(+Tree, ?Term, +Context, +Plain, -Code) is det.
%
%   Code runs Plain, which calls the table of Tree, unless what that was filled from has changed. A
%   static recursion gets new tables instead.

in_one_state(Tree, Term, in(Class, Source), Plain, Code) :-
    (   Class == dependent,
        state_check(Tree, Key, Source, Check)
    ->  ( Tree = call(Predicate, Goal) -> predicate_literal(Predicate, Goal, Key) ; goal_key(Term, Key) ),
        Code = (Check, Plain)
    ;   Code = Plain
    ).

%!  blaming(+Tree, +Source, +Prolog, -Code) is det.
%
%   Code runs the code Prolog of Tree, and gives its errors the clause's place. A cut would not
%   reach through that.

blaming(Tree, Source, Prolog, Code) :-
    (   ( tree_has_trait(Tree, fallible) ; has_count(Tree) ),
        \+ tree_use(Tree, cut, _)
    ->  findall(Callee, ( tree_use(Tree, call(Callee, _), Place), Place \== prolog ), Callees),
        blamed(Source, Callees, Prolog, Code)
    ;   Code = Prolog
    ).

%!  has_count(+Tree) is semidet.

has_count(Tree) :-
    memberchk(Tree, [count(_, _, _), tally(_, _, _)]).

%!  blamed(+Source, +Callees:list, +Goal, -Code) is det.

blamed(Source, Callees, Prolog,
       ( Goal = Prolog, catch(Goal, error(Formal, Place), lamarck_tabling:blame(Formal, Place, Goal, Callees, Source)) )).

%!  residual(+Tree, +Context) is semidet.

residual(Tree, in(Class, _)) :-
    tree_use(Tree, Used, Place),
    Place \== prolog,
    (   Used = call(Predicate, _)
    ->  predicate_class(Predicate, Callee),
        ( Callee == dependent ; Callee = loose(_) ; Callee = tabled(_), Callee == Class )
    ;   Used = late(_)
    ->  Class == dependent
    ;   memberchk(Used, [undefined, numeric])
    ),
    !.

%!  residue(+Tree, +Context, -Code, -Literals:list, ?Tail) is det.

residue(or(A, B), Context, (First ; Second), Literals, Tail) :-
    branch(A, Context, First, Literals, Tail),
    branch(B, Context, Second, Literals, Tail).
residue(if(Arrow, If, _, Then, Else), Context, (Guarded ; Second), Literals, Tail) :-
    Context = in(_, Source),
    condition(Arrow, If, Source, Prolog),
    blaming(If, Source, Prolog, Condition),
    branch(Then, Context, First, Literals, Tail),
    branch(Else, Context, Second, Literals, Tail),
    Guarded =.. [Arrow, Condition, First].
residue(late_if(Arrow, Term, Then, Else), Context,
        ( late_condition(Arrow, Term, Source, Holds, Literals, Middle),
          ( Holds == true -> First ; Second )
        ),
        Literals, Tail) :-
    Context = in(_, Source),
    branch(Then, Context, First, Middle, Tail),
    branch(Else, Context, Second, Middle, Tail).
residue(guard(Unbound, Tree, Site), Context,
        ( ground(Unbound) -> Code ; replan(Number, Context, Variables, Literals, Tail) ),
        Literals, Tail) :-
    site_number(Site, Number, Variables),
    branch(Tree, Context, Code, Literals, Tail).
residue(opaque(Tree, Term), Context, Head, Literals, Tail) :-
    helper_head(Tree-Term, [Literals, Tail], Head),
    \+ \+ ( logic(Tree, Context, Code, Literals, Tail),
            add_code((Head :- Code))
          ).
residue(each(Lists, Elements, Closure, Tree), Context, Call, Literals, Tail) :-
    iteration(Lists, Elements, Closure, logic(Tree, Context), Call, Literals, Tail).
residue(late(Goal), in(_, Source), late_logic(Goal, Source, Literals, Tail), Literals, Tail).
residue(undefined, _, lamarck_tabling:undefined(Literal), [Literal|Tail], Tail).
residue(call(Predicate, Goal), Context, lamarck_tabling:positive(Mode, Key, Table, Rules, Literal),
        [Literal|Tail], Tail) :-
    table_for(call(Predicate, Goal), _, Context, table(Mode, Key, Table, Rules)).
residue(not(_, Tree, Term), Context, Code, Literals, Tail) :-
    (   Tree = tally(compare, _, _)
    ->  comparing(1, Tree, Context, Code, Literals, Tail)
    ;   Context = in(_, Source),
        table_for(Tree, Term, Context, table(Mode, Key, Table, Rules)),
        Code = lamarck_tabling:negative(Mode, Key, Table, Rules, Source, Literal),
        Literals = [Literal|Tail]
    ).
residue(first(choice(Taken, _, Open), Tree, Term), Context,
        ( (   ground(Open)
          ->  Earlier = []
          ;   lamarck_tabling:earlier(Mode, Key, Table, Rules, Source, Term = Taken, Earlier)
          ),
          lamarck_tabling:none_of(Earlier, Site, Taken, Source, Literals, Tail)
        ),
        Literals, Tail) :-
    Context = in(_, Source),
    next_number(choices, Site),
    table_for(Tree, Term, Context, table(Mode, Key, Table, Rules)).
residue(count(Test, Tree, Term), Context, (Checked, Code), Literals, Tail) :-
    Context = in(_, Source),
    Term = _:Goal,
    count_check(Test, Tree, Goal, Check),
    blamed(Source, [], Check, Checked),
    table_for(Tree, Term, Context, Description),
    counting(Test, Description, Source, Count, Literals, Tail),
    Count = (Reach, Compare),
    answer_check(Tree, Description, Source, Expect),
    Code = (Reach, Expect, Compare).
residue(tally(compare, Items, Term), Context, Code, Literals, Tail) :-
    !,
    comparing(0, tally(compare, Items, Term), Context, Code, Literals, Tail).
residue(tally(Test, Items, Term), Context, Code, Literals, Tail) :-
    Context = in(_, Source),
    goal_key(Term, List),
    new_table(tally(Test, Items, Term), '$list'(_, List), Context, Head, Description),
    arg(3, Description, Table),
    forall(nth1(Place, Items, Tree-Item),
           ( goal_key(Item, Named),
             some(Tree, Item, Context, Some, Body, []),
             add_rule(Head, Some, Table, '$item'(Place, Named), Source, Body)
           )),
    counting(Test, Description, Source, Code, Literals, Tail).
residue(forall(Each, EachTerm, Tree, Term), Context, Code, Literals, Tail) :-
    (   residual(Each, Context)
    ->  Literals = [Literal|Tail],
        implications(forall(Each, EachTerm, Tree, Term), Context, Code, Literal)
    ;   logic(Each, Context, Generator, [], []),
        term_variables(Term, Variables),
        iteration([Instances], [Variables], [], some(Tree, Term, Context), Call, Literals, Tail),
        Code = (findall(Variables, Generator, Instances), Call)
    ).

%!  branch(+Tree, +Context, -Code, ?Literals:list, ?Tail) is det.

branch(Tree, Context, (Code, Literals = Own), Literals, Tail) :-
    logic(Tree, Context, Code, Own, Tail).

%!  counting(+Test, +Description, +Source, -Code, -Literals:list, ?Tail) is det.

counting(Test, table(Mode, Key, Table, Rules), Source,
         ( lamarck_tabling:reach(Mode, Key, Table, Rules, Source),
           lamarck_tabling:count(Test, Table, Source, Literals, Tail)
         ),
         Literals, Tail).

%!  answer_check(+Tree, +Description, +Source, -Code) is det.
%
%   Code sees to it that the answers of Tree, which are counted, will be checked for being ground.

answer_check(Tree, table(_, _, Table, _), Source, Code) :-
    (   Tree = call(Predicate, _),
        has_rules(Predicate)
    ->  Code = lamarck_tabling:expect_ground_answers(Table, Source)
    ;   Code = true
    ).

%!  comparing(+Negated:between(0, 1), +Tree, +Context, -Code, -Literals:list, ?Tail) is det.

comparing(Negated, tally(compare, [_|Items], Module:Goal), Context, Code, Literals, Tail) :-
    Context = in(_, Source),
    written_sums(Goal, Tabled, Sums, []),
    foldl(summing(Context), Items, Sums, Code,
          late_comparison(Negated, Module:Goal, Tabled, Source, Literals, Tail)).

%!  summing(+Context, +Item:pair, +Sum:pair, -Code, ?Rest) is det.
%
%   Code gives a sum its table, as comparisons.pl wants it, and goes on with Rest.

summing(Context, Tree-Term, '$sum'(Expression, Key, Table)-sum(Expression, _),
        ( lamarck_tabling:reach(Mode, Key, Table, Rules, Source), Expect, Rest ), Rest) :-
    Context = in(_, Source),
    Description = table(Mode, Key, Table, Rules),
    table_for(Tree, Term, Context, Description),
    answer_check(Tree, Description, Source, Expect).

%!  some(+Tree, +Term, +Context, -Code, -Literals:list, ?Tail) is det.
%
%   Code succeeds at most once and binds nothing but Literals, which say that an instance holds.

some(Tree, Term, Context, Code, Literals, Tail) :-
    (   memberchk(Tree, [not(_, _, _), count(_, _, _), tally(_, _, _), forall(_, _, _, _)])
    ->  logic(Tree, Context, Code, Literals, Tail)
    ;   residual(Tree, Context)
    ->  Context = in(_, Source),
        table_for(Tree, Term, Context, table(Mode, Key, Table, Rules)),
        in_one_state(Tree, Term, Context, lamarck_tabling:some(Mode, Key, Table, Rules, Source, Literal), Code),
        Literals = [Literal|Tail]
    ;   logic(not(always, not(always, Tree, Term), Term), Context, Code, Literals, Tail)
    ).

%!  iteration(?Lists:list, +Elements:list, @Shared, +Translation, -Call, -Literals:list, ?Tail) is det.
%
%   Call walks the Lists together, and for each of their Elements runs the code that
%   call(Translation, Code, Literals, Tail) gives. The variables of Shared stay the same throughout.

iteration(Lists, Elements, Shared, Translation, Call, Literals, Tail) :-
    helper_head([], [], Name),
    term_variables(Shared, Kept),
    same_length(Lists, Empty),
    maplist(=([]), Empty),
    maplist(list_cell, Elements, Rests, Cells),
    helper_call(Name, [Empty, Kept, [End, End]], Last),
    helper_call(Name, [Cells, Kept, [Own, End]], Head),
    helper_call(Name, [Rests, Kept, [Later, End]], Next),
    helper_call(Name, [Lists, Kept, [Literals, Tail]], Call),
    call(Translation, Code, Own, Later),
    add_code((Last :- true)),
    add_code((Head :- Code, Next)).

%!  list_cell(?Element, ?Rest, ?List) is det.

list_cell(Element, Rest, [Element|Rest]).

%!  helper_call(+Name:atom, +Groups:list(list), -Call) is det.

helper_call(Name, Groups, Call) :-
    append(Groups, Arguments),
    Call =.. [Name|Arguments].

%!  implications(+Forall, +Context, -Code, -Literal:integer) is det.
%
%   forall(A, B), where the instances of A are not known for sure, is the conjunction of
%   `not A ; B` over those that may hold. So B counts as positive here too.

implications(Forall, Context, Code, Literal) :-
    Forall = forall(Each, EachTerm, Tree, Term),
    Context = in(_, Source),
    goal_key(EachTerm, Premise),
    goal_key(Term, Conclusion),
    Goal = forall(Premise, Conclusion),
    new_table(Forall, '$list'(_, Goal), Context, Head, table(Mode, Key, Table, Rules)),
    table_for(Each, EachTerm, Context, table(EachMode, EachKey, EachTable, EachRules)),
    some(Tree, Term, Context, Some, Holds, []),
    add_rule(Head,
             ( lamarck_tabling:positive(EachMode, EachKey, EachTable, EachRules, Instance),
               ( Negation is Instance + 1, Body = [Negation] ; Some, Body = Holds )
             ),
             Table, '$item'(0, (not(Premise) ; Conclusion)), Source, Body),
    Code = ( lamarck_tabling:reach(Mode, Key, Table, Rules, Source),
             lamarck_tabling:every(Table, Goal, Literal)
           ).

%!  table_for(+Tree, ?Term, +Context, -Description) is det.
%
%   Description is table(Mode, Key, Table, Rules): Rules fills the Table of the goal Key.

table_for(call(Predicate, Goal), _, in(Class, Source), table(Mode, Key, Table, Rules)) :-
    predicate_class(Predicate, Callee),
    ( Callee == dependent ; compound(Callee) ),
    !,
    (   Callee == dependent
    ->  Mode = dependent
    ;   Callee == Class
    ->  Mode = fixed
    ;   Mode = fixed_at_once
    ),
    predicate_literal(Predicate, Goal, Key),
    rules_goal(Predicate, Goal, Table, Source, Rules).
table_for(Tree, Term, Context, Description) :-
    Context = in(_, Source),
    goal_key(Term, Named),
    (   memberchk(Tree, [ late(_), count(_, _, _), tally(_, _, _), guard(_, count(_, _, _), _),
                          guard(_, call(_, _), _)
                        ])
    ->  Key = call(Named)               % or it could be taken for a literal or a count
    ;   Key = Named
    ),
    new_table(Tree, Key, Context, Head, Description),
    arg(3, Description, Table),
    logic(Tree, Context, Code, Literals, []),
    add_rule(Head, Code, Table, Key, Source, Literals).

%!  new_table(+Tree, +Key, +Context, -Head, -Description) is det.
%
%   Description is of a table for the goal Tree, which the clauses for Head are to fill.

new_table(Tree, Key, in(Class, _), Head, table(Mode, Key, Table, Scratch:Head)) :-
    (   tree_use(Tree, Used, Place),
        (   Used = call(Predicate, _),
            predicate_class(Predicate, Class)
        ;   Used == numeric
        ;   Used = late(_),
            Place \== prolog,
            Class == dependent
        )
    ->  ( Class == dependent -> Mode = dependent ; Mode = fixed )
    ;   Mode = fixed_at_once
    ),
    scratch_module(Scratch),
    helper_head(Key, [Table], Head).

%!  add_rule(+Head, +Code, ?Table, ?Atom, +Source, ?Literals:list) is det.

add_rule(Head, Code, Table, Atom, Source, Literals) :-
    add_code((Head :- Code, lamarck_tabling:rule(Table, Atom, Source, Literals), fail)).

%!  goal_key(+Term, -Key) is det.
%
%   Key is the qualified Term, without the model's own module.

goal_key(Module:Goal, Key) :-
    (   model_module(Model),
        Model == Module
    ->  Key = Goal
    ;   Key = Module:Goal
    ).
